"""What a mistake is called when a class's answers are counted: "18 gave the log-odds"."""

from oddsmith.basics.limits import MAX_MISTAKE_NAME_LENGTH
from oddsmith.course.fields import Fields

# Only ids that mean the same under any question. The past tense suits one student or many.
USUAL_NAMES = {
    "accuracy": "gave the accuracy",
    "base_ten": "used logs to base 10",
    "log_odds": "gave the log-odds",
    "no_intercept": "left out the intercept",
    "odds": "gave the odds",
    "odds_ratio": "gave the odds ratio",
    "other_class": "answered for the other class",
    "p_value": "gave the p-value",
    "precision": "gave the precision",
    "probability": "gave a probability",
    "sensitivity": "gave the sensitivity",
    "sign": "got a sign wrong",
    "specificity": "gave the specificity",
}


def mistake_name(mistake_id: str) -> str:
    """The name of a mistake whose author gave it none."""
    words = mistake_id.replace("-", "_")
    return USUAL_NAMES.get(words, f"made the “{words.replace('_', ' ')}” mistake")


def read_mistake_name(mistake: Fields, mistake_id: str) -> str:
    """Plain text with no expressions, so that it is the same in every variant."""
    name = " ".join(mistake.get("name", str, "").split())
    if len(name) > MAX_MISTAKE_NAME_LENGTH or "{{" in name:
        raise mistake.fail(
            "name",
            f"name is plain text of at most {MAX_MISTAKE_NAME_LENGTH} characters that can follow "
            "a count, such as “gave the log-odds”.",
        )
    return name or mistake_name(mistake_id)

"""One colour per idea. Each keeps 3:1 contrast on both themes and is never the only cue."""

LINEAR = "#D26A0C"
LOGISTIC = "#2B7FD0"
POSITIVE = "#9466D6"
NEGATIVE = "#7D8A90"
DATA = NEGATIVE
WARNING = "#D64560"

MODEL_COLOUR = {"linear": LINEAR, "logistic": LOGISTIC}
MODEL_DASH = {"linear": "dash", "logistic": "solid"}
MODEL_SYMBOL = {"linear": "diamond", "logistic": "circle"}


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"

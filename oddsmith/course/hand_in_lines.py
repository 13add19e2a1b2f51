"""The lines that Oddsmith adds to a hand-in, each written and read here. To R they are comments.

Students keep these files, so whatever is written under a format number must always be readable.
Format 2 added checks, un-numbered steps, set-up lines and the note on simulated data.
"""

import json
import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from oddsmith.basics.limits import MAX_REPLY_LENGTH
from oddsmith.course.code_checks import Check

FORMAT = 2
FIRST_LINE = "rm(list = ls())"
SET_UP, SET_UP_ENDS = "#: Set-up by Oddsmith", "#: End of Oddsmith's set-up"

# Characters that some editor takes for the end of a line, or that are not text at all.
UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
OUR_LINE = re.compile(
    r"\s*#: (?:Oddsmith hand-in|Name:|Asked:|Try \d|Check \d+: (?:not )?passed|Not graded:"
    r"|Simulated:|Set-up by Oddsmith|End of Oddsmith's set-up)"
)
STAMP = re.compile(r"\s*#: Oddsmith hand-in, format (\d{1,9}), lesson (\S+)")
NAME = re.compile(r"\s*#: Name:(.*)")
_TEXT = r'("(?:[^"\\]|\\.)*+")'
_TRY = re.compile(
    rf"\s*#: Try \d+: {_TEXT}.*"
    r" \[step=(\S*) question=(\S*) variant=(\d{1,9}) basis=(\S*)\]\s*$"
)
_CHECK = re.compile(
    rf"\s*#: Check \d+: (not )?passed {_TEXT}\s+\[step=(\S*) mistake=(\S*) code=(\S*)\]\s*$"
)
_UNNUMBERED = re.compile(r"\s*#: Not graded:.* \[step=([^\s\[]*)\]\s*$")


@dataclass(frozen=True)
class Try:
    step: str
    question: str
    variant: int
    basis: str
    entry: str


def one_line(text: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", text).split())


def try_line(count: int, one: Try, choice: str) -> str:
    """`choice` is the text of the option picked, if any."""
    facts = _facts(step=one.step, question=one.question, variant=one.variant, basis=one.basis)
    return f"#: Try {count}: {_quoted(one.entry)}{f' = {one_line(choice)}' * bool(choice)}  {facts}"


def read_try(line: str) -> Try | None:
    if not (parts := _TRY.match(line)) or (entry := _unquoted(parts[1])) is None:
        return None
    return Try(unquote(parts[2]), unquote(parts[3]), int(parts[4]), unquote(parts[5]), entry)


def check_line(count: int, step: str, check: Check) -> str:
    facts = _facts(step=step, mistake=check.mistake, code=check.digest)
    return f"#: Check {count}: {'not ' * (not check.right)}passed {_quoted(check.say)}  {facts}"


def read_check(line: str) -> tuple[str, Check] | None:
    """The step's id and the check."""
    if not (parts := _CHECK.match(line)) or (say := _unquoted(parts[2])) is None:
        return None
    step, mistake, digest = map(unquote, parts.groups()[2:])
    return step, Check(digest, not parts[1], mistake, say[:MAX_REPLY_LENGTH])


def unnumbered_heading(step: str, title: str) -> str:
    return f"#: Not graded: {one_line(title)}  {_facts(step=step)}"


def read_unnumbered_heading(line: str) -> str:
    """The step's id, or nothing if this is another kind of line."""
    return unquote(found[1]) if (found := _UNNUMBERED.match(line)) else ""


def _facts(**facts: object) -> str:
    pairs = (f"{name}={quote(str(fact), safe='')}" for name, fact in facts.items())
    return f"[{' '.join(pairs)}]"


def _quoted(text: str) -> str:
    spelled = json.dumps(text, ensure_ascii=False)
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", spelled)


def _unquoted(spelled: str) -> str | None:
    try:
        # Half a character cannot be sent to a browser.
        return json.loads(spelled).encode(errors="replace").decode()
    except ValueError:
        return None

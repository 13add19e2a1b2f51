"""Who handed a file in, going by its name: Canvas's name for it, or the student's own."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

# No Canvas id starts with 0, which tells one from the module in firstname_lastname_03.
_AFTER_NAME = (
    r"(?P<late>[_-]late)?_(?P<user>[1-9]\d{0,19})_"
    r"(?:(?P<attachment>[1-9]\d{0,19})_(?P<own>.+)|(?:text|link)\.html)"
)
_NAMED = re.compile(rf"(?P<name>.+?){_AFTER_NAME}", re.I)
# Canvas takes the underscores from around a number inside a name, but not from one that ends it.
_NUMBERED_NAME = re.compile(rf"(?P<name>.+?_\d+){_AFTER_NAME}", re.I)
_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon_\w{5})_(?P<attachment>\d{1,20})_(?P<own>.+)"
)
# Canvas adds -1 to a name that it has seen before, and a browser adds (1).
_COPY = r"(?:-\d{1,2}| ?\(\d+\))*"
LONGEST_FILE_NAME = 400
# Groups, modules, months and days are numbered below this, and Canvas's ids seldom are.
_SMALL = 100


@dataclass(frozen=True)
class Sender:
    """`stem` is the student's own name for the file. `attachment` is 0 outside Canvas.

    `is_unsure` means that the numbers in the file's name can be read in another way.
    """

    name: str
    stem: str
    late: bool = False
    canvas_id: str = ""
    attachment: int = 0
    is_unsure: bool = False

    @property
    def is_from_canvas(self) -> bool:
        return bool(self.canvas_id or self.attachment)

    @property
    def is_anonymous(self) -> bool:
        return self.is_from_canvas and not self.canvas_id

    @property
    def module(self) -> str:
        """The number that ends firstname_lastname_03, if there is one."""
        found = re.search(rf"_(0\d|1\d){_COPY}$", self.stem)
        return found[1] if found else ""


def sender_of(path: str, module: str = "") -> Sender:
    """`module` is the ending to take off a student's own file name."""
    file = unicodedata.normalize("NFC", PurePosixPath(path).name[:LONGEST_FILE_NAME])
    if found := _ANONYMOUS.fullmatch(file):
        return _sender(found)
    if sender := _named(file):
        return sender
    stem = re.sub(r"(?:\.(?:txt|r))+$", "", PurePosixPath(file).stem, flags=re.I)
    words = re.sub(rf"(?:[_ ](?:{re.escape(module)}|\d\d?))?{_COPY}$", "", stem).split("_")
    name = " ".join(word for word in words if word != "LATE").strip()
    return Sender(name or file, stem, "LATE" in words[1:])


def _named(file: str) -> Sender | None:
    """Canvas's name for a file holds two ids. Other numbers beside them have to be told apart."""
    if not (found := _NAMED.fullmatch(file)):
        return None
    sender = _sender(found)
    # LATE stands between the name and the ids, which leaves no doubt where they start.
    if sender.late:
        return sender
    user, shifted = int(sender.canvas_id), _NUMBERED_NAME.fullmatch(file)
    if shifted and shifted.end("name") == found.end("user"):
        # The first of three numbers may end a group's name, or the last may start the student's.
        other = _sender(shifted)
        if user < _SMALL:
            return replace(other, is_unsure=True)
        sender = replace(sender, is_unsure=other.attachment > int(other.canvas_id))
    if 0 < sender.attachment < _SMALL <= user:
        # More like a date or a course number than two ids, above all after first_last.
        return None if "_" in sender.name else replace(sender, is_unsure=True)
    return sender


def _sender(found: re.Match[str]) -> Sender:
    stem = PurePosixPath(found["own"] or "").stem
    user = found.groupdict().get("user", "")
    return Sender(found["name"], stem, bool(found["late"]), user, int(found["attachment"] or 0))

"""One student's mark: the share of questions that earn credit, less a penalty when late."""

from dataclasses import dataclass
from typing import Any

from oddsmith.gradebook.canvas import Sender
from oddsmith.gradebook.doubts import questions
from oddsmith.gradebook.submissions import Submission


@dataclass(frozen=True)
class Override:
    """A final grade from 0 to 1. `digest` is that of the file which was graded at the time."""

    grade: float
    digest: str = ""
    note: str = ""

    @classmethod
    def from_json(cls, stored: Any) -> "Override | None":
        match stored:
            case {"grade": int() | float() as grade, "digest": str(digest)} if 0 <= grade <= 1:
                return cls(grade, digest)
        return None


@dataclass(frozen=True)
class Mark:
    """`missing` has the numbers of the questions that earn nothing. `real_name` is the roster's or
    the hand-in's, if either has one. `tag` tells the student from others of the same name.

    `late` is about the graded file. `has_late_file` is about any of the student's files, and
    `named_late` is the same before the instructor's corrections.
    """

    sender: Sender
    submission: Submission
    total: int
    missing: tuple[int, ...]
    late: bool = False
    has_late_file: bool = False
    named_late: bool = False
    real_name: str = ""
    tag: str = ""
    override: Override | None = None

    @property
    def key(self) -> str:
        """Who this is. It rests on this file alone, so adding others never changes it."""
        if self.sender.canvas_id:
            return f"id:{self.sender.canvas_id}"
        if self.sender.is_anonymous:
            return f"code:{self.sender.name}"
        # Without Canvas's id, a shared name is one student only if the files are the same too.
        return f"file:{self.sender.name.casefold()}:{self.submission.digest.hex()[:16]}"

    @property
    def student(self) -> str:
        """As the file's name has it. Different for everyone in the class."""
        return self.sender.name + self.tag

    @property
    def name(self) -> str:
        return (self.real_name or self.sender.name) + self.tag

    @property
    def has_script(self) -> bool:
        return bool(self.submission.digest)

    @property
    def answered(self) -> int:
        return self.total - len(self.missing)

    @property
    def unanswered(self) -> str:
        return questions(self.missing) if self.answered else "any question"

    def earned(self, late_penalty: float) -> float:
        """By the rules alone."""
        return self.answered / self.total * (1 - late_penalty * self.late)

    def grade(self, late_penalty: float) -> float:
        return self.override.grade if self.override else self.earned(late_penalty)

"""The one rule for which questions were attempted, shared by My work and the gradebook.

An answer or a line of code is an attempt. So is a comment, unless it is filler, which says nothing
about the question that it stands under: it signs off, or it stands under most of the others too.

Credit for code is stricter, since a word or a number typed into the editor is not R.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

# What a hand-in puts before a student's comment that would be read as one of its own lines.
COMMENT_MARK = "# (comment) "

_WORD = re.compile(r"[^\W_]+")
_BOILERPLATE = re.compile(r"\s*(?:```|rm\(list ?= ?ls\(\)\)\s*$)")
_HOUSEKEEPING = re.compile(
    r"\s*(?:(?:library|require|install\.packages|setwd|rm)|[\w.]+\s*(?:<-|=)\s*read[._]csv)\("
)
# A call, an assignment, a part of an object, a formula or a sum.
_R = re.compile(r"[\w.`][(\[$]|\w \(\S*\)|<-|->|~|[\w)\]]\s*=\s*\S|[\d)]\s*[-+*/^]\s*[\w(.-]")
_BLANK = "___"
_QUESTION_NUMBER = re.compile(r"\bq(?:uestion)? ?\d+[a-z]?\b")
_ENDINGS = frozenset(["end", "ends", "eof", "fin", "done", "finished"])
_SIGN_OFF = _ENDINGS | {
    "of", "the", "my", "this", "is", "all", "here", "r", "script", "file", "code", "document",
    "assignment", "homework", "hw", "submission", "pre", "class", "preclass", "module", "lesson",
    "question", "questions", "answer", "answers", "work",
}  # fmt: skip


@dataclass
class Block:
    """All that stands under the heading for these question numbers."""

    numbers: tuple[int, ...]
    lines: list[str] = field(default_factory=list)
    has_answer: bool = False


@dataclass(frozen=True)
class Attempts:
    """`by_comment` were attempted in comments alone. `filler` were not, though they have some."""

    attempted: frozenset[int]
    by_comment: frozenset[int]
    filler: frozenset[int]
    with_code: frozenset[int]


def attempts(blocks: Sequence[Block]) -> Attempts:
    worked = _numbers(b for b in blocks if b.has_answer or any(map(_is_written, b.lines)))
    commented = [(b, said) for b in blocks if not worked >= set(b.numbers) and (said := _said(b))]
    repeated = _repeated(blocks) if commented else set()
    meant = _numbers(
        block for block, said in commented if not all(map(_signs_off, said - repeated))
    )
    filler = _numbers(block for block, _ in commented) - meant - worked
    with_code = _numbers(block for block in blocks if has_code(block.lines))
    return Attempts(worked | meant, meant - worked, filler, with_code & worked)


def has_code(lines: Iterable[str]) -> bool:
    """Whether a line has the form of R, and does more than set up. It need not be right."""
    statements = (part for line in lines for part in line.partition("#")[0].split(";"))
    return any(
        _R.search(code) and _BLANK not in code and not _HOUSEKEEPING.match(code)
        for code in statements
    )


def _numbers(blocks: Iterable[Block]) -> frozenset[int]:
    return frozenset(number for block in blocks for number in block.numbers)


def _is_written(line: str) -> bool:
    code = line.partition("#")[0]
    return bool(_WORD.search(code)) and not _BOILERPLATE.match(code)


def _said(block: Block) -> set[str]:
    """The words of each comment, less the question numbers, in which copies of a prompt differ."""
    comments = (line.removeprefix(COMMENT_MARK).partition("#")[2] for line in block.lines)
    words = (_WORD.findall(_QUESTION_NUMBER.sub("", text.casefold())) for text in comments)
    return {" ".join(found) for found in words if found}


def _repeated(blocks: Sequence[Block]) -> set[str]:
    counts = Counter(comment for block in blocks for comment in _said(block))
    return {comment for comment, count in counts.items() if count > max(1, len(blocks) / 2)}


def _signs_off(comment: str) -> bool:
    words = {word for word in comment.split() if not word.isdigit()}
    return bool(words & _ENDINGS) and words <= _SIGN_OFF

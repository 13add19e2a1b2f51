"""Finds the Canvas students whom a file from outside Canvas may belong to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from oddsmith.gradebook.canvas import Sender

# A name has no more words than this. Any others say what the file is.
_MOST_WORDS = 5


class CanvasRoll:
    """Made from each file's student, sender and real name."""

    def __init__(self, files: Iterable[tuple[str, Sender, str]]) -> None:
        self._names: list[tuple[str, str]] = []
        self._by_spelling: dict[str, set[str]] = defaultdict(set)
        for student, sender, real_name in files:
            name = "".join(_words(sender.name))
            self._names.append((name, student))
            for spelling in {name, *_spellings(sender.stem), *_spellings(real_name)} - {""}:
                self._by_spelling[spelling].add(student)

    def matching(self, name: str) -> set[str]:
        """Students with this name, or whose own file had this name."""
        spellings = _spellings(name)
        found = {student for one in spellings for student in self._by_spelling.get(one, ())}
        # Canvas runs a name together, last name first, and may go on to a middle name.
        starts = tuple(spellings) if len(_words(name)) > 1 else ()
        return found | {student for known, student in self._names if known.startswith(starts)}


def could_be(typed: str, in_canvas: str) -> bool:
    """Whether any word of a typed name is in Canvas's, which may be run together."""
    theirs, words = "".join(_words(in_canvas)), _words(typed)
    return any(word in theirs for word in [w for w in words if len(w) > 1] or words)


def is_same_name(one: str, other: str) -> bool:
    return sorted(_words(one)) == sorted(_words(other))


def _words(name: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+", re.sub("['’]", "", "".join(letters).casefold()))


def _spellings(name: str) -> set[str]:
    """The name run together, from each of its words in turn, with or without words at its end."""
    words = _words(name)[:_MOST_WORDS]
    kept = [words[:count] for count in range(2, len(words))] + [words]
    return {"".join(some[turn:] + some[:turn]) for some in kept for turn in range(len(some))}

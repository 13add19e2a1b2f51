"""What can be done to a number before it is fitted."""

import math
from dataclasses import dataclass

from oddsmith.basics.errors import InputError


@dataclass(frozen=True)
class Transform:
    """log(x), log(1 + x), whether x is above a point (split), or x held at a ceiling (cap)."""

    kind: str
    at: float = 0.0

    @classmethod
    def parse(cls, given: object) -> "Transform":
        match given:
            case Transform():
                return given
            case "log" | "log1p":
                return cls(str(given))
            case ["split" | "cap" as kind, int() | float() as at] if math.isfinite(at):
                return cls(kind, float(at))
        raise InputError(
            f"{given!r} is not a transform. Use 'log', 'log1p', ('split', point) or ('cap', point)."
        )

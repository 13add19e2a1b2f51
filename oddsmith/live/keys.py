"""All that follows from the instructor's secret: the room's code, and the seal on its facts."""

import hashlib
import hmac
import re
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import orjson
from cryptography.fernet import Fernet, InvalidToken

from oddsmith.basics.limits import MAX_ROOM_BYTES
from oddsmith.live.facts import STAMP_DIGITS, Facts, newer, size_of, value_of

# No vowels, so no words, and nothing that passes for another sign from the back of a room.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ234679"
CODE_LENGTH = 6
# A browser's random id: an instructor's secret, or a student's device.
RANDOM_ID = re.compile(r"[0-9a-f]{32}")
# Every receipt for a vote comes to the same length, which so says nothing of a verdict.
PADDING = 256


def code_of(secret: str) -> str:
    """Slow on purpose: whoever finds another secret with this code could claim it in a restart."""
    digest = hashlib.scrypt(secret.encode(), salt=b"oddsmith room", n=2**14, r=8, p=1, dklen=8)
    number, base = int.from_bytes(digest), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


def typed_code(text: str) -> str:
    """Empty if no room could have it."""
    code = re.sub(r"[\W_]", "", text[:40]).upper()
    return code if re.fullmatch(f"[{ALPHABET}]{{{CODE_LENGTH}}}", code) else ""


@dataclass(frozen=True)
class Seal:
    """Browsers keep a room's facts sealed, so a student can neither read nor invent one."""

    key: str

    @classmethod
    def of(cls, secret: str) -> "Seal":
        return cls(urlsafe_b64encode(hashlib.sha256(f"seal {secret}".encode()).digest()).decode())

    def matches(self, other: "Seal") -> bool:
        return hmac.compare_digest(self.key, other.key)

    def voter(self, device: str) -> str:
        """A device's name in this room, which cannot be linked to its name in any other."""
        return hmac.digest(self.key.encode(), f"voter {device}".encode(), "sha256").hex()[:12]

    def sealed(self, facts: Facts) -> str:
        packed = zlib.compress(orjson.dumps(facts), 1)
        return Fernet(self.key).encrypt(packed + bytes(-len(packed) % PADDING)).decode()

    def opened(self, tokens: Iterable[object]) -> Facts:
        """The latest facts in those tokens that this seal made, up to a room's size."""
        found: dict[str, str] = {}
        budget = 2 * MAX_ROOM_BYTES
        for token in tokens:
            with suppress(InvalidToken, ValueError, TypeError, AttributeError, zlib.error):
                packed = Fernet(self.key).decrypt(str(token))
                text = zlib.decompressobj().decompress(packed, budget)
                if (budget := budget - len(text)) <= 0:
                    break
                found |= newer(_checked(orjson.loads(text)), found)
        return found if size_of(found) <= MAX_ROOM_BYTES else {}


def _checked(facts: Facts) -> Facts:
    """An instructor can seal what she likes, and it must not trouble the rooms beside hers."""
    for name, fact in facts.items():
        if "|" not in name or not re.match(f"[0-9]{{{STAMP_DIGITS}}}", fact):
            raise ValueError("not a fact")
        value_of(fact)
    return facts

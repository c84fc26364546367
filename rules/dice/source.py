"""Where the faces come from."""

import random
import struct
from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")
_WORDS = 2**32


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One face, from 1 to `sides`."""

    def many(self, count: int, sides: int) -> list[int]:
        """`count` faces, each from 1 to `sides`."""


class UnreadDice:
    """Dice whose faces nobody will read, so that they can be asked for only what matters."""

    def total(self, expression: str) -> int:
        raise NotImplementedError

    def judged(self, sides: int, judge: Callable[[int, int], T], needed: int) -> T:
        """What `judge` makes of one face and of what was needed."""
        raise NotImplementedError


class RandomDice:
    """Exactly fair: the few 32-bit words that would not divide evenly among the faces are drawn again."""

    def __init__(self, source: random.Random) -> None:
        self._source = source

    def roll(self, sides: int) -> int:
        word = self._source.getrandbits(32)
        return word % sides + 1 if word >= _WORDS % sides else self.roll(sides)

    def many(self, count: int, sides: int) -> list[int]:
        if count == 1:
            return [self.roll(sides)]
        # One draw for the whole handful, because each draw from the OS is a system call.
        words = struct.unpack(f"<{count}I", self._source.randbytes(4 * count))
        uneven = _WORDS % sides
        return [word % sides + 1 if word >= uneven else self.roll(sides) for word in words]

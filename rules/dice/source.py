"""Where the faces come from."""

import random
import struct
from collections import deque
from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")
_WORDS = 2**32
_STOCK = 64
"""Words are drawn at least so many at a time, because each draw from the OS is a system call."""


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
        self._stock: deque[int] = deque()

    def roll(self, sides: int) -> int:
        try:
            word = self._stock.popleft()  # Asking first would let another thread take the last one.
        except IndexError:
            self._stock.extend(self._words(_STOCK))
            return self.roll(sides)
        return word % sides + 1 if word >= _WORDS % sides else self.roll(sides)

    def many(self, count: int, sides: int) -> list[int]:
        if count < _STOCK:
            return [self.roll(sides) for _ in range(count)]
        uneven = _WORDS % sides
        return [word % sides + 1 if word >= uneven else self.roll(sides) for word in self._words(count)]

    def _words(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}I", self._source.randbytes(4 * count))

"""The end of every button's id: when it was drawn, and for which table. A link changes the table that a channel has."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import NamedTuple

_TIME_BYTES, _MARK_BYTES = 6, 2


class Stamp(NamedTuple):
    drawn: int
    """In milliseconds."""
    mark: bytes | None
    """Of its table. Buttons from before version 0.3.0 have none."""

    def is_for(self, table: int) -> bool:
        return self.mark in (None, _mark(table))


@lru_cache(maxsize=4)  # A message's buttons share one.
def write(drawn: int, table: int) -> str:
    """Eleven characters, of which the first is `A` until the year 2109."""
    return urlsafe_b64encode(drawn.to_bytes(_TIME_BYTES) + _mark(table)).decode().rstrip("=")


def read(text: str) -> Stamp:
    """Older ones are the time alone, in hexadecimal. Those of 0.1.0 are a digit shorter, and so read as long ago."""
    if not text.startswith("A"):
        return Stamp(int(text, 16), None)
    data = urlsafe_b64decode(f"{text}=")
    return Stamp(int.from_bytes(data[:_TIME_BYTES]), data[_TIME_BYTES:])


def _mark(table: int) -> bytes:
    return zlib.crc32(str(table).encode()).to_bytes(4)[:_MARK_BYTES]

"""Buttons in rows that a phone shows unbroken. It wraps each row by itself, so rows of five leave ragged gaps."""

from collections.abc import Sequence
from functools import lru_cache

ROW = 5
_MOST_ROWS = 4
"""Each row is one of a card's components, so more buttons than these hold go five to a row."""
_PHONE, _LETTER, _AROUND = 310, 7.5, 35
"""In pixels, on a screen 390 wide: a row, a letter of a label, and a button's padding with the gap after it."""


@lru_cache(maxsize=1024)
def lengths(labels: tuple[str, ...]) -> Sequence[int]:
    """How many buttons each row has."""
    rows: list[list[str]] = []
    for label in labels:
        if rows and _fits([*rows[-1], label]):
            rows[-1].append(label)
        else:
            rows.append([label])
    if len(rows) > _MOST_ROWS:
        return [len(labels[start : start + ROW]) for start in range(0, len(labels), ROW)]
    if len(rows) > 1 and len(rows[-1]) == 1 and len(rows[-2]) > 2 and _fits([rows[-2][-1], *rows[-1]]):
        rows[-1].insert(0, rows[-2].pop())  # So that the last is not alone.
    return [len(row) for row in rows]


def _fits(labels: list[str]) -> bool:
    return len(labels) <= ROW and sum(_LETTER * len(label) + _AROUND for label in labels) <= _PHONE

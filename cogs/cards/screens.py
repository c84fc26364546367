"""A long text as several screens of a phone."""

import textwrap
from collections.abc import Iterable, Sequence

from cogs.cards.card import OPTIONS, Button, Option, Select
from cogs.cards.verbs import Verb

_LETTERS = 33
"""On a line inside a frame, at a width of 390 pixels."""


def height(text: str) -> int:
    """About how many lines it wraps to. The marks around bold text and code stand for their extra width."""
    return sum(len(textwrap.wrap(line, _LETTERS)) for line in text.splitlines())


def split(paragraphs: Iterable[str], lines: int) -> list[str]:
    """No paragraph is broken."""
    screens: list[list[str]] = []
    room = 0
    for paragraph in paragraphs:
        needed = height(paragraph)
        if not screens or needed > room:
            screens.append([])
            room = lines
        screens[-1].append(paragraph)
        room -= needed
    return ["\n".join(screen).strip() for screen in screens]


def index(verb: Verb, options: Sequence[Option]) -> list[Select]:
    """As many menus as they need, in alphabetical order, each labelled with its first and last."""
    ordered = sorted(options, key=lambda option: option.label.casefold())
    parts = [ordered[start : start + OPTIONS] for start in range(0, len(ordered), OPTIONS)]
    return [Select(Button(f"{part[0].label} to {part[-1].label}", verb), part) for part in parts]

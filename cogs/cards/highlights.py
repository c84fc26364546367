"""Choosing what to tell of a stretch of play that is too long to tell in full."""

from dataclasses import replace

from bot.digest import Digest
from cogs.cards.events import line
from rules.state.events import Began, BlownOut, Died, Event, Moved, Noted, Rolled, Struck


def highlights(digest: Digest, room: int) -> Digest:
    """With only the notable events that fit in `room`: the weightiest, and of those the latest. They stay in order."""
    ranked = sorted(enumerate(digest.notable), key=lambda pair: (_weight(pair[1]), pair[0]), reverse=True)
    kept = set()
    for index, event in ranked:
        room -= len(line(event)) + 1
        if room < 0:
            break
        kept.add(index)
    return replace(digest, notable=[event for index, event in enumerate(digest.notable) if index in kept])


def _weight(event: Event) -> int:
    match event:
        case Began() | Died() | Struck():
            return 3
        case Noted(grave=True) | BlownOut():
            return 2
        case Moved() | Rolled():
            return 0
        case _:
            return 1

"""Dice and checks, as plain messages."""

from bot.sitting import Sitting
from cogs.cards import tracker
from cogs.cards.card import CONTENT, Button, Card, File, Verb
from cogs.cards.digest import happenings
from cogs.cards.events import verdict
from cogs.cards.text import bold, clip, dice, fit
from rules.secrecy import public_events
from rules.state.events import Rolled

_ROOM = CONTENT - 200


def roll_card(sitting: Sitting, expression: str) -> Card:
    rolls = [event for event in sitting.events if isinstance(event, Rolled)]
    heading = [bold(rolls[0].label)] if rolls[0].label else []
    card = Card("\n".join([*heading, *(_roll(roll, dice(roll.detail)) for roll in rolls)]))
    if len(card.text) > _ROOM:
        totals = ", ".join(f"**{roll.total}**" for roll in rolls)
        summary = _roll(rolls[0], dice(expression)) if len(rolls) == 1 else f"{dice(clip(expression, 100))} = {totals}"
        card.text = fit([*heading, summary], _ROOM)
        card.file = File("roll.txt", "\n".join(f"{roll.detail} = {roll.total}" for roll in rolls).encode())
    return _hushed(sitting, card)


def _roll(roll: Rolled, detail: str) -> str:
    if roll.dc is None:
        return f"{detail} = **{roll.total}**"
    passed = roll.total >= roll.dc
    return f"{'✅' if passed else '❌'} {verdict(passed, roll.total - roll.dc, roll.dc)}: {detail} = **{roll.total}**"


def check_card(sitting: Sitting) -> Card:
    """Only a check that sets something off brings up the tracker."""
    if sitting.table.waiting and sitting.undoable and not sitting.secret:
        return tracker.card(sitting)
    text, abridged = happenings(sitting.events if sitting.secret else public_events(sitting.events), _ROOM)
    return _hushed(sitting, Card(text, buttons=[Button("Log", Verb.ENTRY, sitting.entry)] if abridged else []))


def _hushed(sitting: Sitting, card: Card) -> Card:
    if sitting.secret:
        card.private = True
        card.buttons.append(Button("Reveal", Verb.REPOST, sitting.entry))
    return card

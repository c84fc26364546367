"""Dice and checks, as plain messages."""

from bot.tables.transaction import Transaction
from cogs.cards import roll_again, tracker
from cogs.cards.card import CONTENT, Button, Card, File
from cogs.cards.digest import happenings
from cogs.cards.events import verdict
from cogs.cards.roll_again import TypedRoll
from cogs.cards.text import bold, clip, dice, escape, fit
from cogs.cards.verbs import Verb
from rules.dice.detail import draw
from rules.engine.visibility import public_events, public_table
from rules.state.events import Rolled

_ROOM = CONTENT - 200


def roll_card(transaction: Transaction, typed: TypedRoll, *, again: bool = False) -> Card:
    rolls = [event for event in transaction.events if isinstance(event, Rolled)]
    # Discord says who used a command, but not who pressed a button.
    heading = [f"<@{transaction.caller.user}> rolls again"] if again else []
    one_label = all(roll.label == rolls[0].label for roll in rolls)
    if one_label and rolls[0].label:
        heading.append(bold(rolls[0].label))
    lines = [_roll(roll, dice(roll.detail)) if one_label else _labelled(roll) for roll in rolls]
    button, footnote = roll_again.offer(typed)
    room = _ROOM - len(footnote)
    card = Card("\n".join([*heading, *lines]), buttons=[button])
    if len(card.text) > room:
        card.text = fit([*heading, _totals(rolls, escape(clip(typed.expression, 100)))], room)
        card.file = File("roll.txt", "\n".join(f"{draw(roll.detail)} = {roll.total}" for roll in rolls).encode())
    card.text += footnote
    return _hushed(transaction, card)


def _labelled(roll: Rolled) -> str:
    line = _roll(roll, dice(roll.detail))
    return f"{bold(roll.label)} {line}" if roll.label else line


def _totals(rolls: list[Rolled], expression: str) -> str:
    if len(rolls) == 1:
        return _roll(rolls[0], expression)
    totals = ", ".join(f"**{roll.total}**" for roll in rolls)
    return f"{expression} = {totals}"


def _roll(roll: Rolled, detail: str) -> str:
    if roll.dc is None:
        return f"{detail} = **{roll.total}**"
    passed = roll.total >= roll.dc
    return f"{'✅' if passed else '❌'} {verdict(passed, roll.total - roll.dc, roll.dc)}: {detail} = **{roll.total}**"


def check_card(transaction: Transaction) -> Card:
    """Only a check that sets something off brings up the tracker."""
    if public_table(transaction.table).waiting and transaction.undoable and not transaction.secret:
        return tracker.card(transaction)
    text, abridged = happenings(transaction.events if transaction.secret else public_events(transaction.events), _ROOM)
    return _hushed(transaction, Card(text, buttons=[Button("Log", Verb.ENTRY, transaction.entry)] if abridged else []))


def _hushed(transaction: Transaction, card: Card) -> Card:
    if transaction.secret:
        card.private = True
        card.buttons.append(Button("Reveal", Verb.REPOST, transaction.entry))
    return card

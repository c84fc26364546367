"""The private card that tells a GM what an action's public card left out."""

from bot.tables.transaction import Transaction
from cogs.cards import story
from cogs.cards.card import BODY, Button, Card, Colour
from cogs.cards.digest import happenings
from cogs.cards.text import clip, escape
from cogs.cards.verbs import Verb
from rules import limits
from rules.engine.visibility import concealed, disclosed, public_events
from rules.state.events import Audience, Briefed, Check, Event, Noted

_BESIDE_A_BRIEFING = BODY - 2 * limits.BRIEFING_LENGTH
"""Escaping can double a briefing's length."""


def aside(transaction: Transaction) -> Card | None:
    events = _withheld(transaction)
    if briefing := next((event for event in events if isinstance(event, Briefed)), None):
        return _briefing(briefing, [event for event in events if event is not briefing])
    return Card(body=_figures(events), colour=Colour.SECRET, private=True) if events else None


def _figures(events: list[Event]) -> str:
    """A roll with no DC, such as initiative, is nothing without its number, so a crowd's are not added up."""
    rolls = [event for event in events if _has_no_dc(event)]
    others = [event for event in events if not _has_no_dc(event)]
    numbers = clip("\n".join(story.lines(rolls, timed=False)), BODY // 2)
    news = happenings(others, BODY - len(numbers) - 1)[0]
    return f"{news}\n{numbers}".strip()


def _has_no_dc(event: Event) -> bool:
    return isinstance(event, Check) and event.dc is None


def _withheld(transaction: Transaction) -> list[Event]:
    """As time passes, a hidden creature's routine rolls stay behind the Log button."""
    events = concealed(transaction.events)
    if transaction.table.now != transaction.before.now:
        return [event for event in events if event.audience is Audience.GM]
    return [event for event in events if public_events([event]) != disclosed([event])]


def _briefing(briefing: Briefed, others: list[Event]) -> Card:
    """Small remarks on its NPCs are left to the log."""
    paragraphs = [escape(line) for line in briefing.text.splitlines() if line.strip()]
    if news := [event for event in others if not (isinstance(event, Noted) and event.who and not event.grave)]:
        paragraphs.append(happenings(news, _BESIDE_A_BRIEFING)[0])
    return Card(
        title=f"Briefing: {escape(briefing.scenario)}",
        body="\n\n".join(paragraphs),
        footer="To read it again, name it in /scenario list.",
        buttons=[Button("Secrets", Verb.SECRETS)],
        colour=Colour.SECRET,
        private=True,
    )

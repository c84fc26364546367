"""The pages of `/rule`. A rule comes first, and its figures and our rulings are each a press away."""

from cogs.cards import screens
from cogs.cards.card import Button, Card, Option
from cogs.cards.text import code, escape
from cogs.cards.verbs import Verb
from rules import rulebook
from rules.parsing.text import tidy

_LINES = 23


def index() -> Card:
    options = [Option(name, name, topic.title) for name, topic in rulebook.TOPICS.items()]
    body = "Pick a rule, or give `/rule` any name that it goes by."
    return Card(title="The rulebook", body=body, blocks=[*screens.index(Verb.RULE, options)], private=True)


def page(topic: rulebook.Topic, label: str = "", asked: str = "") -> Card:
    """The one with that label, or the one with an entry for what was `asked`, or else the first."""
    pages = _pages(topic)
    entry = f"• {tidy(asked).casefold()}:"
    defining = [each for each, text in pages.items() if entry in text.casefold()]
    shown = label if label in pages else [*defining, *pages][0]
    return Card(
        title=topic.title,
        body=pages[shown],
        footer=f"Source: {topic.source}",
        buttons=[Button(other, Verb.RULE, topic.name, other) for other in pages if other != shown],
        private=True,
        in_place=bool(label),
    )


def _pages(topic: rulebook.Topic) -> dict[str, str]:
    """By the labels of their buttons."""
    rule = escape(topic.text)
    examples = "\n".join(["**Try**", *map(code, topic.examples)])
    together = f"{rule}\n\n{examples}"
    pages = {"The rule": together} if screens.height(together) <= _LINES else {"The rule": rule, "Examples": examples}
    for heading, items in (("Figures", topic.figures), ("Our rulings", topic.rulings)):
        parts = screens.split((f"• {escape(item)}" for item in items), _LINES - 2)
        for number, part in enumerate(parts, 1):
            label = heading if number == 1 else f"{heading} {number}"
            count = f" ({number} of {len(parts)})" if len(parts) > 1 else ""
            pages[label] = f"**{heading}**{count}\n{part}"
    return pages

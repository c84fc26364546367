"""A server's own named hazards and rolls."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from discord import app_commands

from bot.sitting import Sitting
from bot.storage.homebrew import Book
from cogs import path, suggest
from cogs.cards.card import BODY, Card, File
from cogs.cards.text import bold, clip, code, escape
from cogs.reply import Interaction
from rules.dice import parse
from rules.errors import RuleError
from rules.hazards import reader
from rules.reading.names import choose, label
from rules.reading.text import tidy
from rules.state.table import Table

homebrew = app_commands.Group(name="homebrew", description="GM: this server's own hazards and rolls")


async def _privately(interaction: Interaction, work: Callable[[Sitting], Awaitable[Card]]) -> None:
    """Homebrew may be a surprise, so its replies are for the GM alone."""
    cards: list[Card] = []

    async def keep(sitting: Sitting) -> None:
        cards.append(await work(sitting))

    await path.amend(interaction, keep, lambda _: replace(cards[-1], private=True), private=True)


def _is_taken(name: str) -> bool:
    for read in (parse, lambda text: reader.read(text, Table())):
        with suppress(RuleError):
            return bool(read(name))
    return False


@homebrew.command()
async def save(interaction: Interaction, name: str, expression: suggest.Hazard) -> None:
    """GM: keep a hazard or a roll under a name

    Args:
        name: What to type in /hazard or /roll
        expression: Such as fort dc 15+1 every 10min: fail 1d6 cold, or 8d6
    """

    async def work(sitting: Sitting) -> Card:
        store, scope = interaction.client.homebrew, sitting.caller.scope
        key, text, book = label(name).casefold(), tidy(expression), await store.book(scope)
        if _is_taken(key):
            raise RuleError(f"“{key}” already means something. Choose another name.")
        is_roll = suggest.looks_like_dice(text, Book())
        reading = parse(text).text if is_roll else reader.read(text, sitting.table).detail
        await store.save(sitting.caller, key, text, is_roll=is_roll)
        read = f"\n*{clip(escape(reading), 600)}*" if reading else ""
        was = f"\nIt was {code(old)}" if (old := book.entries.get(key)) else ""
        return Card(f"Saved {bold(key)} for `/{'roll' if is_roll else 'hazard'}`: {code(text)}{read}{was}")

    await _privately(interaction, work)


@homebrew.command(name="list")
async def list_entries(interaction: Interaction) -> None:
    """GM: show this server's homebrew"""

    async def work(sitting: Sitting) -> Card:
        entries = sorted((await interaction.client.homebrew.book(sitting.caller.scope)).entries.items())
        body = "\n".join(f"{bold(name)} {code(text)}" for name, text in entries) or "Nothing yet: `/homebrew save`."
        if len(body) <= BODY:
            return Card(title="Homebrew", body=body)
        whole = File("homebrew.txt", "\n".join(f"{name}: {text}" for name, text in entries).encode())
        return Card(title="Homebrew", body=clip(", ".join(bold(name) for name, _ in entries), BODY), file=whole)

    await _privately(interaction, work)


@homebrew.command()
async def delete(interaction: Interaction, name: suggest.Homebrew) -> None:
    """GM: delete a homebrew entry. Whoever it already afflicts keeps it

    Args:
        name: Which entry
    """

    async def work(sitting: Sitting) -> Card:
        store, scope = interaction.client.homebrew, sitting.caller.scope
        entries = (await store.book(scope)).entries
        key = choose(name, entries, "homebrew entry")
        await store.delete(sitting.caller, key)
        return Card(f"Deleted {bold(key)}. It was {code(entries[key])}")

    await _privately(interaction, work)

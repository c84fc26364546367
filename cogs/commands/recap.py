"""Catching up: what a player has missed, and what a GM is keeping back."""

from collections.abc import Iterator

from discord import app_commands
from discord.ext import commands

from bot.records import Entry
from bot.storage import log
from bot.storage.packing import Preview
from bot.tables.transaction import Transaction
from cogs.cards.card import Card
from cogs.cards.recap import recap_card
from cogs.cards.secrets import secrets_card
from cogs.cards.verbs import Verb
from cogs.interactions import run
from cogs.interactions.respond import Interaction
from cogs.interactions.route import button
from rules.actions import secrets
from rules.engine import naming
from rules.engine.scene import Scene
from rules.state.table import Table

_Logged = tuple[Entry, Preview]
_MOST_ENTRIES = 100
_AWAY, _CLAIM = "/character away", "/character claim"


class RecapCommands(commands.Cog):
    @app_commands.command()
    async def recap(self, interaction: Interaction) -> None:
        """What has happened since you last acted, and what you can do now"""
        await _show_recap(interaction)

    @app_commands.command(name="secrets")
    async def show_secrets(self, interaction: Interaction) -> None:
        """GM: everything that players cannot see, in private"""
        await list_secrets(interaction)


@button(Verb.SECRETS)
async def list_secrets(interaction: Interaction) -> None:
    def answer(transaction: Transaction) -> Card:
        transaction.need_gm()
        return secrets_card(transaction.table)

    await run.show(interaction, answer, with_plan=True)


async def _show_recap(interaction: Interaction) -> None:
    async def answer(transaction: Transaction) -> Card:
        bot, user = interaction.client, transaction.caller.user
        newest = await log.page(bot.database, transaction.record.id, gm=False, count=_MOST_ENTRIES)
        since = list(_since_they_acted(newest, transaction.table, user))
        missed = [(entry, seen) for entry, seen in reversed(since) if not entry.undone]
        cut_short = len(since) == _MOST_ENTRIES
        return await bot.tables.threads.run(
            transaction.caller,
            lambda: recap_card(transaction.table, user, missed, transaction.metadata.gms, cut_short=cut_short),
        )

    await run.show(interaction, answer)


def _since_they_acted(newest: list[_Logged], table: Table, user: int | None) -> Iterator[_Logged]:
    """To go away is to act. Whoever has only just come back, or joined, has yet to catch up."""
    was_away = {creature.id: creature.away for creature in table.creatures}
    for entry, seen in newest:
        arrived = entry.title == _CLAIM
        if entry.title == _AWAY and isinstance(seen, list) and seen:
            arrived = entry.undone or not was_away.get(seen[0].creature)
            if not entry.undone:
                was_away[seen[0].creature] = arrived
        if entry.actor == user and not arrived:
            return
        yield entry, seen


@button(Verb.REVEAL_ONE, "/reveal")
async def reveal_one(interaction: Interaction, number: int) -> None:
    """A creature or a place, by its id."""

    def rule(scene: Scene) -> None:
        place = scene.table.place(number)
        if place.id:
            secrets.reveal_place(scene, place)
        else:
            secrets.reveal(scene, naming.by_id(scene.table, number).name)

    await run.action(interaction, rule, gm=True)


@button(Verb.REVEAL_COUNTDOWN, "/reveal")
async def reveal_countdown(interaction: Interaction, name: str) -> None:
    await run.action(interaction, lambda scene: secrets.reveal_countdown(scene, name), gm=True)

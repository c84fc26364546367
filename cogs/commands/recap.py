"""Catching up: what a player has missed, and what a GM is keeping back."""

from itertools import takewhile

from discord import app_commands
from discord.ext import commands

from bot.storage import log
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

_MOST_ENTRIES = 100
_ARRIVALS = ("/character away", "/character claim")
"""Whoever has only just come back, or joined, has yet to catch up."""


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
        since = list(takewhile(lambda found: found[0].actor != user or found[0].title in _ARRIVALS, newest))
        missed = [(entry, seen) for entry, seen in reversed(since) if not entry.undone]
        cut_short = len(since) == _MOST_ENTRIES
        return await bot.tables.threads.run(
            transaction.caller,
            lambda: recap_card(transaction.table, user, missed, transaction.metadata.gms, cut_short=cut_short),
        )

    await run.show(interaction, answer)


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

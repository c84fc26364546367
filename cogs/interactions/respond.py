"""Answering an interaction: in time, in public or in private, and even when something has gone wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from types import TracebackType
from typing import Any, Self

import aiohttp
import discord

from bot.client import Hullbreach
from bot.storage.database import Gone, StorageError
from bot.tables.transaction import Outdated
from cogs.cards import refusals
from cogs.cards.card import Button, Card, Choices, Form, Preview
from cogs.cards.verbs import Verb
from cogs.interactions import messages
from rules.errors import RuleError, Unclaimed, Waiting

Interaction = discord.Interaction[Hullbreach]
Receipt = discord.InteractionCallbackResponse[Hullbreach]
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_PATIENCE = 1.5
"""Seconds of work before Discord, which allows three, is told to wait."""
_ALREADY_ACKNOWLEDGED = 40060
ASIDE = "-# 🔒 Only you see this, and what you typed."
"""Heads the private answer that comes before a public card."""

log = logging.getLogger(__name__)


class Reply:
    """Work done inside `async with Reply(...)` is deferred if it runs long, and its errors are answered.

    The first response shows the command's options to all who can see it. So it is public only once the outcome is
    known, and a public card that may not be first comes as a follow-up.
    """

    def __init__(self, interaction: Interaction) -> None:
        self.saved = False
        self.posted = 0
        """The id of the public message that was sent, if that is known."""
        self._interaction = interaction
        self._table = table_of(interaction)
        self._deferral: asyncio.Task[None] | None = None
        self._deferred_privately = False
        self._answered = False
        self._expired = False

    async def __aenter__(self) -> Self:
        self._interaction.client.finish_before_closing()
        self._alarm = asyncio.get_running_loop().call_later(_PATIENCE, self.defer)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        await self._settle()
        if isinstance(error, Exception):
            await self.send(self._explain(error))
        return isinstance(error, Exception)

    def defer(self, *, private: bool = True) -> None:
        if not (self._deferral or self._answered):
            self._deferred_privately = private
            self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        response, thinking = self._interaction.response, not self._interaction.message
        try:
            await _acknowledge(partial(response.defer, ephemeral=self._deferred_privately, thinking=thinking))
        except UNDELIVERED as error:
            self._expired = isinstance(error, discord.NotFound)

    async def confirm(self) -> None:
        """Raise if Discord has given up on this interaction. Its sender was told that it failed, and will try again."""
        if asyncio.get_running_loop().time() >= self._alarm.when():
            self.defer()
        if self._deferral:
            await self._deferral
        if self._expired:
            raise RuleError("I was too slow for Discord, so nothing was changed. Try again.")

    async def _settle(self) -> None:
        """An interaction takes one first response, so none may be on its way when the next is chosen."""
        self._alarm.cancel()
        if self._deferral:
            await self._deferral

    def _explain(self, error: Exception) -> Card:
        match error:
            case Preview():
                return error.card
            case Choices():
                return refusals.refusal(error, error.buttons)
            case Waiting():
                return refusals.refusal(error, [Button("GM: roll the rest", Verb.ROLL_REST)])
            case Unclaimed():
                return refusals.refusal(
                    error, [Button("Claim a character", Verb.CLAIM, style=discord.ButtonStyle.primary)]
                )
            case Outdated():
                return refusals.refusal(error, [Button("Show the table", Verb.STATUS)])
            case RuleError():
                return refusals.refusal(error, [])
            case Gone() if not self.saved:
                return refusals.refusal(RuleError("That table has just been deleted, so nothing was changed."), [])
            case StorageError() if not self.saved:
                log.error("The database failed: %s", error)
                return refusals.unsaved()
            case _:
                log.error("An interaction failed", exc_info=error)
                return refusals.apology(saved=self.saved)

    async def open(self, form: Form) -> None:
        await self._settle()
        if self._deferral:
            raise RuleError("I was too slow for Discord to open that form. Try again.")
        await _acknowledge(partial(self._interaction.response.send_modal, messages.modal(form, self._table)))

    async def send(self, card: Card, *, aside: Card | None = None, secret_options: bool = False) -> bool:
        """Whether the card got there. `aside` is a private card to go with a public one."""
        # An edit notifies nobody, so a card that pings cannot fill in a deferral.
        follows = secret_options or bool(card.pings and (card.files or self._deferral))
        if card.files:
            self.defer(private=card.private or follows)  # An upload can outlast the three seconds.
        await self._settle()
        first = not (self._answered or self._interaction.message)
        if first and not card.private and (follows or self._deferred_privately):
            lead = replace(aside or Card(), text=ASIDE, private=True)
            return await self._deliver(lead) and await self._deliver(card)
        delivered = await self._deliver(card)
        if delivered and aside and not card.private:
            await self._deliver(aside)
        return delivered

    async def _deliver(self, card: Card) -> bool:
        """A card that cannot be edited, being deleted or archived, is sent anew."""
        source = self._interaction.message
        # An edit notifies nobody, and cannot change who sees a message.
        editable = card.in_place and source and source.flags.ephemeral == card.private and not card.pings
        for deliver in [self._edit, self._post] if editable and not self._answered else [self._post]:
            try:
                await deliver(card)
            except UNDELIVERED as error:
                log.warning("A reply was not delivered: %s", error)
            else:
                self._answered = True
                return True
        return False

    async def _edit(self, card: Card) -> None:
        interaction = self._interaction
        if interaction.message and interaction.message.flags.components_v2:
            card = replace(card, was_laid_out=True)
        self._note(card, await self._update(self._message(card, edit=True)))

    async def _update(self, arguments: dict[str, Any]) -> int:
        """Change the message that was clicked, or else the one that says "thinking". Returns its id."""
        interaction = self._interaction
        if self._deferral:
            return (await interaction.edit_original_response(**arguments)).id
        return await _acknowledge(partial(interaction.response.edit_message, **arguments))

    async def retire_source(self, remains: Card | None) -> bool:
        """Spend the first response on the clicked card, so that the news follows at the foot of the channel.

        With no `remains`, it only loses its buttons.
        """
        await self._settle()
        arguments = self._message(remains, edit=True) if remains else {"view": None}
        try:
            await self._update(arguments)
        except UNDELIVERED as error:
            log.warning("A clicked card was left as it is: %s", error)
            return False
        self._answered = True
        return True

    def _message(self, card: Card, *, edit: bool = False) -> dict[str, Any]:
        return messages.message(card, self._table, self._interaction.filesize_limit, edit=edit)

    def _note(self, card: Card, message: int) -> None:
        if not card.private:
            self.posted = message

    async def _post(self, card: Card) -> None:
        interaction = self._interaction
        if not (self._deferral or self._answered):
            arguments = self._message(card)
            send = partial(interaction.response.send_message, **arguments, ephemeral=card.private)
            self._note(card, await _acknowledge(send))
        elif self._answered or interaction.message:
            await self._follow_up(card)
        elif card.private == self._deferred_privately:
            await self._edit(card)
        else:
            # The first follow-up would only fill in the "thinking" message, with the privacy that it was given.
            await interaction.edit_original_response(content="…")
            await self._follow_up(card)
            with suppress(*UNDELIVERED):
                await interaction.delete_original_response()

    async def _follow_up(self, card: Card) -> None:
        arguments = self._message(card)
        sent = await self._interaction.followup.send(**arguments, ephemeral=card.private, wait=True)
        self._note(card, sent.id)


def table_of(interaction: Interaction) -> int:
    return interaction.client.tables.home(interaction.channel_id or 0)


async def _acknowledge(respond: Callable[[], Awaitable[Receipt | None]], *, retry: bool = True) -> int:
    """Make the first response, and return its message's id, if that is known.

    Discord takes only one, so it is safe to repeat a request whose fate is unknown.
    """
    try:
        receipt = await respond()
    except UNDELIVERED as error:
        if isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED:
            return 0  # An earlier try took effect, though its answer was a fault.
        refused = isinstance(error, discord.HTTPException) and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        if refused or not retry:
            raise
        return await _acknowledge(respond, retry=False)
    return (receipt and receipt.message_id) or 0

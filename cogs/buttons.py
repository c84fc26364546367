"""Routing a click to its handler. A button's id says everything, so it works after any restart."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.sitting import Sitting
from cogs import path
from cogs.cards.card import BUTTONS, SEPARATOR, Button, Card, Verb
from cogs.reply import Interaction, Reply
from rules.errors import RuleError

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
_HANDLERS: dict[str, tuple[str, Callable[..., Awaitable[None]]]] = {}
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def button(verb: Verb, title: str = "") -> Callable[[Handler], Handler]:
    """The handler gets the button's arguments as text, and a form's answers by keyword. `title` is for the log."""

    def register(handler: Handler) -> Handler:
        _HANDLERS[verb] = (title, handler)
        return handler

    return register


async def route(interaction: Interaction) -> None:
    if interaction.type not in _PRESSES:
        return
    data: Any = interaction.data
    verb, *arguments = data["custom_id"].split(SEPARATOR)[:-1] or [""]
    if verb not in _HANDLERS:
        async with Reply(interaction):
            raise RuleError("This release does not know that button.", "/status")
        return
    title, handler = _HANDLERS[verb]
    interaction.extras.update(title=title, custom_id=data["custom_id"])
    answers = {row["component"]["custom_id"]: row["component"]["value"] for row in data.get("components", ())}
    await handler(interaction, *arguments, **answers)


async def whom(
    interaction: Interaction, question: str, choices: Callable[[Sitting], dict[str, int]], verb: Verb, *arguments: str
) -> int | None:
    """For a button that names nobody: the only creature that it could mean, or None after asking in private."""
    async with Reply(interaction, private=True) as reply:
        found = choices(await interaction.client.tables.look(path.caller(interaction)))
        if not found:
            raise RuleError("There is nobody that you can do that for now.")
        if len(found) == 1:
            return found.popitem()[1]
        more = " For anyone not listed, use the slash command." if len(found) > BUTTONS else ""
        buttons = [Button(name, verb, *arguments, number) for name, number in found.items()]
        await reply.send(Card(question + more, buttons=buttons, private=True))
    return None

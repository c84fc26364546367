"""Rolling dice and checks, and who rolls the saves."""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.sitting import Sitting
from bot.storage import log
from cogs import path, suggest
from cogs.buttons import button
from cogs.cards.card import CONTENT, Button, Card, File, Form, Question, Verb
from cogs.cards.rolls import check_card, roll_card
from cogs.cards.text import clip
from cogs.reply import Interaction, Reply
from rules.play import rolls
from rules.secrecy import disclosed
from rules.units import listed

anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
installable = app_commands.allowed_installs(guilds=True, users=True)


@app_commands.command()
@anywhere
@installable
async def roll(
    interaction: Interaction, expression: suggest.Dice, label: Range[str, 1, 200] | None = None, secret: bool = False
) -> None:
    """Roll dice

    Args:
        expression: Such as 1d20+5 dc 15, 4d6kh3 or 6#3d6
        label: What the roll is for
        secret: Only you see it, and the GM in the log
    """
    async with Reply(interaction, private=secret) as reply:
        bot, caller = interaction.client, path.caller(interaction)
        saved = (await bot.homebrew.book(caller.scope)).rolls.get(expression.casefold())
        text, name = saved or expression, " ".join((label or (expression if saved else "")).split())
        terms = replace(path.terms(interaction, secret=secret), founds=False)
        sitting = await bot.tables.play(caller, terms, lambda scene: rolls.roll_dice(scene, text, name))
        await path.report(interaction, reply, sitting, lambda sitting: roll_card(sitting, text))


@app_commands.command()
async def check(
    interaction: Interaction, what: suggest.Check, who: suggest.Who | None = None, secret: bool = False
) -> None:
    """Roll a save, skill, ability or attack from the sheet, with every modifier

    Args:
        what: Such as athletics dc 15, fort, lift or attack +2
        who: Whose check it is (default: your character)
        secret: Only you see it, and the GM in the log
    """
    await path.play(interaction, lambda scene: rolls.make_check(scene, what, who), secret=secret, draw=check_card)


@app_commands.command(name="rolls")
async def who_rolls(interaction: Interaction, by: Literal["players", "bot"], who: suggest.Who | None = None) -> None:
    """Choose who rolls the saves: for your characters or, as GM, for the table

    Args:
        by: Players are pinged and roll for themselves; the bot never waits
        who: Only these characters
    """
    await path.play(interaction, lambda scene: rolls.choose_roller(scene, who, ask=by == "players"))


@button(Verb.ROLL, "Roll")
async def roll_mine(interaction: Interaction, serial: str) -> None:
    await path.play(interaction, lambda scene: rolls.answer(scene, int(serial)))


@button(Verb.OWN_DIE, "I rolled")
async def own_die(interaction: Interaction, serial: str, faces: str | None = None) -> None:
    def form(sitting: Sitting) -> Form:
        owed = rolls.owed(sitting.scene(interaction.client.tables.dice), int(serial))
        label = f"The d20 for {listed([creature.name for creature in owed])}"
        return Form(Button("I rolled…", Verb.OWN_DIE, serial), (Question("faces", label, "Just the die, such as 14"),))

    if faces is None:
        await path.show(interaction, form)
    else:
        await path.play(interaction, lambda scene: rolls.answer(scene, int(serial), faces))


@button(Verb.ROLL_REST, "Roll the rest")
async def roll_the_rest(interaction: Interaction, serial: str = "") -> None:
    await path.play(interaction, lambda scene: rolls.roll_the_rest(scene, int(serial) if serial else None), gm=True)


@button(Verb.REPOST, "Reveal")
async def reveal_roll(interaction: Interaction, number: str) -> None:
    """Only its roller can see the private message, so it is theirs to publish, even where there is no table."""
    secret = interaction.message
    text = f"{interaction.user.mention} reveals:\n{secret.content.replace('🔒 ', '') if secret else ''}"
    card = Card(clip(text, CONTENT - 100))

    async def work(sitting: Sitting) -> None:
        for file in secret.attachments if secret else ():
            card.file = File(file.filename, await path.download(file))
        if entry := await log.entry(interaction.client.database, sitting.record.id, int(number)):
            sitting.events += disclosed(entry.events)

    await path.amend(interaction, work, lambda _: card, gm=False, founds=False)

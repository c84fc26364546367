"""Rolling dice and checks, and who rolls the saves."""

from functools import partial
from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.sitting import Sitting
from bot.storage import log
from bot.storage.homebrew import Book
from cogs import path, suggest
from cogs.buttons import button
from cogs.cards.card import Button, Card, File, Form, Question, Verb
from cogs.cards.rolls import check_card, roll_card
from cogs.reply import Interaction
from rules.play import rolls
from rules.scene import Scene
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

    def rule(scene: Scene, book: Book) -> None:
        saved = book.rolls.get(expression.casefold())
        rolls.roll_dice(scene, saved or expression, " ".join((label or (expression if saved else "")).split()))

    draw = partial(roll_card, expression=expression)
    await path.play(interaction, path.with_homebrew(interaction, rule), secret=secret, founds=False, draw=draw)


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
        by: Players are pinged for their saves, except in long skips, rests and journeys
        who: Only these characters
    """
    await path.play(interaction, lambda scene: rolls.choose_roller(scene, who, ask=by == "players"))


@button(Verb.ROLL, "Roll")
async def roll_mine(interaction: Interaction, serial: int) -> None:
    await path.play(interaction, lambda scene: rolls.answer(scene, serial))


@button(Verb.OWN_DIE, "I rolled")
async def own_die(interaction: Interaction, serial: int, faces: str | None = None) -> None:
    def form(sitting: Sitting) -> Form:
        owed = rolls.owed(sitting.scene(interaction.client.tables.dice), serial)
        label = f"The d20 for {listed([creature.name for creature in owed])}"
        return Form(Button("I rolled…", Verb.OWN_DIE, serial), (Question("faces", label, "Just the die, such as 14"),))

    if faces is None:
        await path.show(interaction, form)
    else:
        await path.play(interaction, lambda scene: rolls.answer(scene, serial, faces))


@button(Verb.ROLL_REST, "Roll the rest")
async def roll_the_rest(interaction: Interaction, serial: int = 0) -> None:
    await path.play(interaction, lambda scene: rolls.roll_the_rest(scene, serial or None), gm=True)


@button(Verb.REPOST, "Reveal")
async def reveal_roll(interaction: Interaction, number: int) -> None:
    """Only its roller can see the private message, so it is theirs to publish, even where there is no table."""
    secret = interaction.message
    text = f"{interaction.user.mention} reveals:\n{secret.content.replace('🔒 ', '') if secret else ''}"
    card = Card(text)

    async def work(sitting: Sitting) -> None:
        for file in secret.attachments if secret else ():
            card.file = File(file.filename, await path.download(file))
        if entry := await log.entry(interaction.client.database, sitting.record.id, number):
            sitting.events += disclosed(entry.events)

    await path.amend(interaction, work, lambda _: card, gm=False, founds=False)

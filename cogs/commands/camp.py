"""Rest, light and supplies."""

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.sitting import Sitting
from cogs import path, suggest
from cogs.buttons import button
from cogs.cards.card import Button, Card, Form, Question, Verb
from cogs.cards.text import escape
from cogs.reply import Interaction
from rules.adventuring import light as lighting
from rules.adventuring import supplies as stores
from rules.play import camp
from rules.play.camp import Camp
from rules.reading.line import whole_number
from rules.scene import Scene

rest = app_commands.Group(name="rest", description="GM: short and extended rests")


@rest.command()
async def short(interaction: Interaction, time: str | None = None) -> None:
    """GM: a short rest: encounter powers come back, and surges may be spent

    Args:
        time: Longer than the usual 5 minutes
    """
    await make_camp(interaction, "", "0", "0", time or "", "", "", "0")


@rest.command()
async def extended(
    interaction: Interaction,
    time: str | None = None,
    watch: suggest.Targets | None = None,
    awake: suggest.Targets | None = None,
    hold: bool = False,
) -> None:
    """GM: an extended rest: hit points, surges and powers come back

    Args:
        time: Longer than the usual 6 hours. Fatigue needs 8h
        watch: Who keeps watch, in order, or all
        awake: Who rests without sleeping
        hold: Set it up without starting it, so that you can interrupt it
    """
    await make_camp(interaction, "", "0", "1", time or "", watch or "", awake or "", str(int(hold)))


@button(Verb.CAMP, "/rest")
async def make_camp(interaction: Interaction, moment: str, insist: str, *asked: str) -> None:
    long, time, watch, awake, hold = asked

    def rule(scene: Scene) -> None:
        camp.make(scene, Camp(long == "1", time, watch, awake, hold == "1"), insist=insist == "1")

    anyway = Button("Rest anyway", Verb.CAMP, moment, 1, *asked, style=ButtonStyle.danger)
    await path.play(interaction, path.at(moment, rule) if moment else rule, gm=True, slow=True, offers=[anyway])


@button(Verb.RESUME, "Rest")
async def resume(interaction: Interaction, moment: str, insist: str) -> None:
    anyway = Button("Rest anyway", Verb.RESUME, moment, 1, style=ButtonStyle.danger)
    rule = path.at(moment, lambda scene: camp.resume(scene, insist=insist == "1"))
    await path.play(interaction, rule, gm=True, slow=True, offers=[anyway])


@rest.command()
async def interrupt(
    interaction: Interaction, after: str | None = None, stealth: Range[int, -99, 198] | None = None
) -> None:
    """GM: interrupt the rest that is set up or under way

    Args:
        after: How far into the rest, such as 4h (default: now)
        stealth: The intruder's Stealth, against the watch and the sleepers
    """
    await path.play(interaction, lambda scene: camp.interrupt(scene, after, stealth), gm=True, slow=True)


@button(Verb.INTERRUPT, "/rest interrupt")
async def interrupt_button(interaction: Interaction, moment: str, **answers: str) -> None:
    def rule(scene: Scene) -> None:
        after, stealth = answers["after"].strip(), answers["stealth"].strip()
        camp.interrupt(scene, after, whole_number(stealth, "Stealth", -99, 198) if stealth else None)

    questions = (
        Question("after", "How far into the rest", "4h", required=False),
        Question("stealth", "The intruder's Stealth", "15", required=False),
    )
    form = Form(Button("Interrupt the rest", Verb.INTERRUPT, moment), questions)
    await path.ask(interaction, form, answers, path.at(moment, rule), slow=True)


@rest.command()
async def stop(interaction: Interaction) -> None:
    """GM: give up an unfinished rest"""
    await path.play(interaction, camp.give_up, gm=True)


@button(Verb.SHOUT, "Shout")
async def shout(interaction: Interaction, moment: str) -> None:
    await path.play(interaction, path.at(moment, camp.shout))


@app_commands.command()
async def light(
    interaction: Interaction, source: suggest.Light = "torch", who: suggest.Creature | None = None, off: bool = False
) -> None:
    """Light a torch or lantern, or as GM, set how bright the place is

    Args:
        source: Such as torch, candle or flashlight; or bright, dim or dark (default: torch)
        who: Who carries it (default: your character)
        off: Put it out, keeping what is left
    """
    await path.play(interaction, lambda scene: lighting.use(scene, source, who, off=off))


@button(Verb.LIGHT, "/light")
async def new_torch(interaction: Interaction, moment: str) -> None:
    await path.play(interaction, path.at(moment, lambda scene: lighting.use(scene, "torch", None)))


@app_commands.command()
async def supplies(interaction: Interaction, water: str | None = None, food: str | None = None) -> None:
    """See the party's water and food, or as GM, set them

    Args:
        water: Such as 9 gal, +2, 3 days, or off to stop tracking it
        food: Such as 10 lb, -1, 3 days, or off to stop tracking it
    """

    def answer(sitting: Sitting) -> Card:
        tracked = [store for store in stores.STORES if stores.stock(sitting.table, store) is not None]
        lines = [f"🎒 {escape(stores.describe(sitting.table, store))}" for store in tracked]
        return Card("\n".join(lines) or "🎒 Supplies are not tracked, so the party has enough.")

    def rule(scene: Scene) -> None:
        for store, text in (("water", water), ("food", food)):
            if text:
                stores.restock(scene, store, text)

    await (path.play(interaction, rule, gm=True) if water or food else path.show(interaction, answer))

"""The table itself: who runs it, its settings, and moving it about."""

import asyncio

import discord
from discord import ButtonStyle, app_commands
from msgspec.structs import asdict

from bot import exports
from bot.records import MOST_GMS
from bot.sitting import Sitting
from bot.storage import log
from cogs import path
from cogs.buttons import button
from cogs.cards import tracker
from cogs.cards.card import Button, Card, File, Verb
from cogs.reply import Interaction, Reply
from rules import clock, limits
from rules.errors import RuleError
from rules.play import house
from rules.reading.quantities import duration
from rules.state.events import Noted
from rules.units import DAY, MINUTE, span

campaign = app_commands.Group(name="campaign", description="This table: its GM, its settings and its data")
_WHOLE = "`/campaign import` restores this in any channel. It holds the GM's secrets too."
_REDACTED = "This holds only what players can see. To restore the table, use the GM's export."
_HOUSE_RULES = {
    "modern_vacuum": "Breath in vacuum lasts as it does under water",
    "steady_hp": "Con damage leaves hit points alone",
    "long_marches": "A day on foot is ten full hours at the hourly pace",
    "sticky_steep": "A steep reentry stays steep until a success",
    "gravity_dice": "Falls use d4s in low gravity and d8s in high",
}


@campaign.command()
async def gm(
    interaction: Interaction,
    user: discord.User | None = None,
    add: discord.User | None = None,
    role: discord.Role | None = None,
) -> None:
    """See who runs this table, or as its GM or a server manager, change that

    Args:
        user: Make them the only GM
        add: Add a co-GM
        role: Everyone with this role is a GM here too
    """

    def work(sitting: Sitting) -> None:
        desk = sitting.desk
        if not (user or add or role):
            return
        if not sitting.caller.manager and not (sitting.vacant and user):
            sitting.need_gm()
        if any(person and person.bot for person in (user, add)) or (role and role.is_default()):
            raise RuleError("A GM has to be a person, or a role that not everyone has.")
        if user:
            desk.gms, desk.role = [user.id], None
        desk.gms = list(dict.fromkeys([*desk.gms, *([add.id] if add else [])]))[:MOST_GMS]
        desk.role = role.id if role else desk.role
        sitting.events.append(Noted("The table's GMs have changed", at=sitting.now))

    await path.amend(interaction, work, lambda sitting: Card(_seats(sitting)), gm=False)


def _seats(sitting: Sitting) -> str:
    seats = [f"<@{gm}>" for gm in sitting.desk.gms] + ([f"<@&{sitting.desk.role}>"] if sitting.desk.role else [])
    vacancy = "This table has no GM. The first person to use a GM's command becomes it."
    return f"🎩 GM: {', '.join(seats)}" if seats else vacancy


@campaign.command()
@app_commands.describe(deadline="How long a player's roll may wait, such as 24h, or off", **_HOUSE_RULES)
async def settings(
    interaction: Interaction,
    deadline: str | None = None,
    modern_vacuum: bool | None = None,
    steady_hp: bool | None = None,
    long_marches: bool | None = None,
    sticky_steep: bool | None = None,
    gravity_dice: bool | None = None,
) -> None:
    """See the table's settings and house rules, or as GM, change them"""
    values = (modern_vacuum, steady_hp, long_marches, sticky_steep, gravity_dice)
    changes = {name: value for name, value in zip(_HOUSE_RULES, values, strict=True) if value is not None}

    def work(sitting: Sitting) -> None:
        if deadline:
            sitting.desk.patience = _patience(deadline)
        if changes:
            scene = sitting.scene(interaction.client.tables.dice)
            house.adopt(scene, changes)
            clock.settle(scene)

    await path.amend(interaction, work, _settings_card, gm=bool(deadline or changes))


def _patience(text: str) -> int:
    if text.strip().casefold() in ("off", "none", "never", "0"):
        return 0
    time = duration(text)
    if time.rolled or not 1 <= time.fixed <= 90 * DAY:
        raise RuleError("A deadline is a fixed time of up to 90 days.", "24h")
    return round(time.fixed)


def _settings_card(sitting: Sitting) -> Card:
    table, patience = sitting.table, sitting.desk.patience
    waits = (span(patience) if patience >= MINUTE else f"{patience} seconds") if patience else "none"
    lines = [
        f"**Saves are rolled by** {'the players' if table.asks else 'the bot'} (`/rolls`)",
        f"**Deadline** {waits}",
        "",
    ]
    lines += [f"{'✅' if on else '▫️'} `{name}` {_HOUSE_RULES[name]}" for name, on in asdict(table.house).items()]
    return Card(title="Settings", body="\n".join(lines), buttons=[Button("Rule", Verb.RULE, "house rules")])


@campaign.command()
async def link(
    interaction: Interaction, channel: app_commands.AppCommandChannel | app_commands.AppCommandThread | None = None
) -> None:
    """GM: make this channel or thread share another's table

    Args:
        channel: Where the table is (leave it out to unlink)
    """
    async with Reply(interaction) as reply:
        tables, caller = interaction.client.tables, path.caller(interaction)
        await tables.link(caller, channel.id if channel else None)
        await reply.send(Card(f"🔗 This channel shares the table in <#{channel.id}>." if channel else "🔗 Unlinked."))


@campaign.command()
async def export(interaction: Interaction) -> None:
    """Get the table and its log as a file. A player's copy holds no secrets"""

    async with Reply(interaction, private=True) as reply:
        bot, caller = interaction.client, path.caller(interaction)
        async with bot.tables.lock(caller.channel):
            sitting = await bot.tables.look(caller)
            entries = await log.whole(bot.database, sitting.record.id)
        whole = sitting.is_gm or sitting.vacant
        data = await asyncio.to_thread(exports.write, sitting.table, sitting.desk, entries, gm=whole)
        # A boosted server takes larger files than an import does.
        room = min(interaction.filesize_limit, limits.IMPORT_BYTES)
        file = await asyncio.to_thread(File("hullbreach.json", data).packed, room)
        await reply.send(Card(_WHOLE if whole else _REDACTED, file=file, private=True))


@campaign.command(name="import")
async def import_table(interaction: Interaction, file: discord.Attachment) -> None:
    """GM: restore an export here. Undo brings back what it replaces

    Args:
        file: From /campaign export
    """

    async def work(sitting: Sitting) -> None:
        exports.restore(sitting, await asyncio.to_thread(exports.read, await path.download(file)))

    def draw(sitting: Sitting) -> Card:
        card = tracker.card(sitting)
        card.text = f"{_seats(sitting)}\n{card.text}".strip()
        return card

    await path.amend(interaction, work, draw)


@campaign.command()
async def delete(interaction: Interaction) -> None:
    """GM: delete this table and its log for good. It asks first"""
    async with Reply(interaction, private=True) as reply:
        home = await interaction.client.tables.deletable(path.caller(interaction))
        confirm = Button("Delete for good", Verb.DELETE, home.id, home.revision, style=ButtonStyle.danger)
        text = f"This deletes the table in <#{home.id}> and its log, for good. `/campaign export` saves a copy."
        await reply.send(Card(text, buttons=[confirm], private=True))


@button(Verb.DELETE)
async def confirm_delete(interaction: Interaction, table: int, revision: int) -> None:
    async with Reply(interaction) as reply:
        await interaction.client.tables.delete(path.caller(interaction), table, revision)
        interaction.client.homebrew.cache.drop(table)
        await reply.send(Card("🗑️ This table and its log have been deleted."))

"""The table itself: who runs it, its settings, and moving it about."""

import asyncio

import discord
from discord import ButtonStyle, app_commands
from msgspec.structs import asdict, replace

from bot import exports
from bot.records import MOST_GMS, Record
from bot.sitting import Sitting
from bot.storage import log
from cogs import path
from cogs.buttons import button
from cogs.cards.card import Button, Card, File, Verb
from cogs.reply import Interaction, Reply
from rules import clock, limits
from rules.creatures import vitals
from rules.errors import GmOnly, RuleError
from rules.reading.quantities import duration
from rules.state.events import Noted
from rules.units import DAY, MINUTE, span

campaign = app_commands.Group(name="campaign", description="This table: its GM, its settings and its data")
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

    def draw(sitting: Sitting) -> Card:
        seats = [f"<@{gm}>" for gm in sitting.desk.gms] + ([f"<@&{sitting.desk.role}>"] if sitting.desk.role else [])
        vacancy = "This table has no GM. The first person to use a GM's command becomes it."
        return Card(f"🎩 GM: {', '.join(seats)}" if seats else vacancy)

    await path.amend(interaction, work, draw, gm=False)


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
            scene.table.house = replace(scene.table.house, **changes)
            scene.note(None, "The house rules have changed")
            for creature in scene.table.living:
                vitals.refit(scene, creature)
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
        reply.saved = True
        await reply.send(Card(f"🔗 This channel shares the table in <#{channel.id}>." if channel else "🔗 Unlinked."))


@campaign.command()
async def export(interaction: Interaction) -> None:
    """Get the table and its log as a file. A player's copy holds no secrets"""

    async with Reply(interaction, private=True) as reply:
        bot, caller = interaction.client, path.caller(interaction)
        async with bot.tables.lock(caller.channel):
            sitting = await bot.tables.look(caller)
            entries = await log.whole(bot.database, sitting.record.id)
        data = await asyncio.to_thread(exports.write, sitting.table, sitting.desk, entries, gm=sitting.is_gm)
        # A boosted server takes larger files than an import does.
        room = min(interaction.filesize_limit, limits.IMPORT_BYTES)
        file = await asyncio.to_thread(File("hullbreach.json", data).packed, room)
        holds = "It holds your secrets too." if sitting.is_gm else "It holds only what players can see."
        await reply.send(Card(f"`/campaign import` restores this in any channel. {holds}", file=file, private=True))


@campaign.command(name="import")
async def import_table(interaction: Interaction, file: discord.Attachment) -> None:
    """GM: restore an export here. Undo brings back what it replaces

    Args:
        file: From /campaign export
    """

    async def work(sitting: Sitting) -> None:
        exports.restore(sitting, await asyncio.to_thread(exports.read, await path.download(file)))

    await path.amend(interaction, work)


@campaign.command()
async def delete(interaction: Interaction) -> None:
    """GM: delete this table and its log for good. It asks first"""
    async with Reply(interaction, private=True) as reply:
        home = await _deletable(interaction)
        confirm = Button("Delete for good", Verb.DELETE, home.id, home.revision, style=ButtonStyle.danger)
        text = f"This deletes the table in <#{home.id}> and its log, for good. `/campaign export` saves a copy."
        await reply.send(Card(text, buttons=[confirm], private=True))


@button(Verb.DELETE)
async def confirm_delete(interaction: Interaction, table: str, revision: str) -> None:
    async with Reply(interaction) as reply:
        home = await _deletable(interaction)
        if (home.id, home.revision) != (int(table), int(revision)):
            raise RuleError("The table has changed since you asked, so I have left it.", "/campaign delete")
        await interaction.client.tables.delete(home.id)
        interaction.client.homebrew.cache.drop(home.id)
        reply.saved = True
        await reply.send(Card("🗑️ This table and its log have been deleted."))


async def _deletable(interaction: Interaction) -> Record:
    caller = path.caller(interaction)
    record = await interaction.client.tables.record(caller)
    if not record.revision:
        raise RuleError("There is no table here.")
    if not (caller.manager or Sitting.begin(caller, record).is_gm):
        raise GmOnly("Only the GM or a server manager can delete a table.")
    return record

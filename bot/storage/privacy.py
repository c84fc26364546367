"""Forgetting: one person on request, and a whole server some time after the bot has left it."""

from collections.abc import Callable, Collection

import msgspec

from bot.records import decode_desk, decode_table, encode
from bot.storage.database import Connection, Database

GRACE_DAYS = 30


async def forget(database: Database, user: int) -> list[int]:
    """Delete their DM table and take their id out of every other. Returns the tables that changed."""
    changed = []
    async with database.transaction() as connection:
        rows = await connection.run("SELECT id, guild, desk FROM tables WHERE instr(desk, ?)", str(user).encode())
        for table, guild, saved in rows:
            desk = decode_desk(saved)
            if user not in desk.people:
                continue
            changed.append(table)
            if guild is None and user in desk.gms[:1]:
                await connection.run("DELETE FROM tables WHERE id = ?", table)
                await connection.run("DELETE FROM homebrew WHERE scope = ?", table)
                continue
            desk.people.remove(user)
            desk.gms = [gm for gm in desk.gms if gm != user]
            await connection.run(
                "UPDATE tables SET desk = ?, revision = revision + 1 WHERE id = ?", encode(desk), table
            )
            await connection.run("UPDATE log SET actor = NULL WHERE table_id = ? AND actor = ?", table, user)
            await _disown(connection, table, user)
    return changed


async def _disown(connection: Connection, table: int, user: int) -> None:
    """Their characters pass to the GM, in the undo history too."""
    for row, state in await connection.run("SELECT rowid, state FROM snapshots WHERE table_id = ?", table):
        try:
            game = decode_table(state)
        except msgspec.DecodeError:
            await connection.run("DELETE FROM snapshots WHERE rowid = ?", row)
            continue
        for creature in game.creatures:
            if creature.owner == user:
                creature.owner = None
        await connection.run("UPDATE snapshots SET state = ? WHERE rowid = ?", encode(game), row)


async def departed(database: Database, guild: int, now: float) -> None:
    await database.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild, now)


async def returned(database: Database, guild: int) -> None:
    await database.run("DELETE FROM departures WHERE guild = ?", guild)


async def purge(database: Database, present: Collection[int], ours: Callable[[int], bool], now: float) -> list[int]:
    """Catch up with comings and goings that were missed while offline, then delete what has waited long enough."""
    stored = await database.run("SELECT DISTINCT guild FROM tables WHERE guild IS NOT NULL")
    departures = dict(await database.run("SELECT guild, at FROM departures"))
    purged = []
    for guild in filter(ours, {guild for (guild,) in stored} | departures.keys()):
        if guild in present:
            if guild in departures:
                await returned(database, guild)
        elif guild not in departures:
            await departed(database, guild, now)
        elif now - departures[guild] >= GRACE_DAYS * 24 * 3600:
            async with database.transaction() as connection:
                await connection.run("DELETE FROM tables WHERE guild = ?", guild)
                await connection.run("DELETE FROM homebrew WHERE scope = ?", guild)
                await connection.run("DELETE FROM departures WHERE guild = ?", guild)
            purged.append(guild)
    return purged

"""Each person's scenarios. They are private to their author, on every server."""

from typing import NamedTuple

from bot.storage.database import Database
from rules import limits
from rules.errors import RuleError
from rules.state import FORMAT


class Listing(NamedTuple):
    name: str
    contents: str


async def listed(database: Database, author: int) -> list[Listing]:
    rows = await database.run("SELECT name, contents FROM scenarios WHERE author = ? ORDER BY key", author)
    return [Listing(*row) for row in rows]


async def load(database: Database, author: int, name: str) -> bytes | None:
    rows = await database.run("SELECT file FROM scenarios WHERE author = ? AND key = ?", author, name.casefold())
    return bytes(rows[0][0]) if rows else None


async def save(database: Database, author: int, listing: Listing, file: bytes, *, replace: bool) -> None:
    key = listing.name.casefold()
    async with database.transaction() as connection:
        keys = [old for (old,) in await connection.run("SELECT key FROM scenarios WHERE author = ?", author)]
        if key in keys and not replace:
            raise RuleError(f"You already have a scenario called {listing.name}.", "replace:True")
        if key not in keys and len(keys) >= limits.SCENARIOS:
            raise RuleError(f"The limit is {limits.SCENARIOS} scenarios for one person.", "/scenario delete")
        await connection.run(
            "INSERT OR REPLACE INTO scenarios VALUES (?, ?, ?, ?, ?, ?)", author, key, *listing, FORMAT, file
        )


async def delete(database: Database, author: int, name: str) -> None:
    await database.erase("DELETE FROM scenarios WHERE author = ? AND key = ?", author, name.casefold())

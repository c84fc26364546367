"""A server's own named hazards and rolls."""

from dataclasses import dataclass, field

from bot.cache import Recent
from bot.storage.database import Database
from rules import limits
from rules.errors import RuleError


@dataclass(slots=True)
class Book:
    """Expressions by name, in lower case."""

    hazards: dict[str, str] = field(default_factory=dict)
    rolls: dict[str, str] = field(default_factory=dict)

    @property
    def entries(self) -> dict[str, str]:
        return self.hazards | self.rolls


class Homebrew:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.cache: Recent[int, Book] = Recent(2000)

    async def book(self, scope: int) -> Book:
        if (book := self.cache.get(scope)) is None:
            book = Book()
            rows = await self._database.run("SELECT name, expression, is_roll FROM homebrew WHERE scope = ?", scope)
            for name, expression, is_roll in rows:
                (book.rolls if is_roll else book.hazards)[name] = expression
            self.cache.put(scope, book)
        return book

    async def save(self, scope: int, name: str, expression: str, *, is_roll: bool) -> None:
        saved = await self._database.run(
            """INSERT OR REPLACE INTO homebrew SELECT ?1, ?2, ?3, ?4
               WHERE (SELECT count(*) FROM homebrew WHERE scope = ?1 AND name != ?2) < ?5 RETURNING 1""",
            *(scope, name, expression, is_roll, limits.HOMEBREW),
        )
        self.cache.drop(scope)
        if not saved:
            raise RuleError(f"The limit is {limits.HOMEBREW} homebrew entries in a server.", "/homebrew delete")

    async def delete(self, scope: int, name: str) -> None:
        await self._database.run("DELETE FROM homebrew WHERE scope = ? AND name = ?", scope, name)
        self.cache.drop(scope)

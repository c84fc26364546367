"""A server's own named hazards and rolls. Each is shared with the server, or private to its author."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.storage.database import Database
from rules import limits
from rules.actions.homebrew import PREFIX, is_built_in
from rules.errors import RuleError

_EVERYONE = 0


@dataclass(frozen=True, slots=True)
class Brew:
    name: str
    expression: str
    is_roll: bool
    author: int | None
    shared: bool
    table: int | None = None
    """Where a private one was saved. The author's co-GMs there can use it."""

    @property
    def owner(self) -> int | None:
        """With the name, its key: each author has their own names, and so does the server."""
        return _EVERYONE if self.shared else self.author


@dataclass(slots=True)
class Book:
    """What one person can use, by the name that reaches it, in lower case."""

    entries: dict[str, Brew] = field(default_factory=dict)

    @property
    def hazards(self) -> dict[str, str]:
        return {name: brew.expression for name, brew in self.entries.items() if not brew.is_roll}

    @property
    def rolls(self) -> dict[str, str]:
        return {name: brew.expression for name, brew in self.entries.items() if brew.is_roll}


@dataclass(frozen=True, slots=True)
class _Shelf:
    brews: list[Brew]
    built_in: set[str]
    """Those of their names that mean something else, perhaps only since a later release."""


class Homebrew:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.cache: LRUCache[int, _Shelf] = LRUCache(2000)

    async def book(self, scope: int, user: int | None, may_use: Callable[[Brew], bool]) -> Book:
        """Where names clash, their own comes first, then a co-GM's, then the server's."""
        async with self._lock(scope):
            shelf = await self._shelf(scope)
        brews = sorted(filter(may_use, shelf.brews), key=lambda brew: (not brew.shared, brew.author == user))
        named = {brew.name: brew for brew in brews}
        entries = {name: brew for name, brew in named.items() if name not in shelf.built_in}
        for taken in sorted(named.keys() & shelf.built_in):
            name = PREFIX + taken
            while name in entries:
                name = PREFIX + name
            entries[name] = named[taken]
        return Book(entries)

    async def save(self, scope: int, brew: Brew, *, manager: bool) -> None:
        """It replaces the author's own of that name, whether that was shared or not."""
        async with self._lock(scope):
            others = []
            for old in (await self._shelf(scope)).brews:
                if (old.name, old.owner) == (brew.name, brew.owner):
                    _need_author(old, brew.author, manager=manager)
                elif (old.name, old.author) != (brew.name, brew.author):
                    others.append(old)
            _need_room(brew, others)
            async with self._database.transaction() as connection:
                await connection.run(
                    "DELETE FROM homebrew WHERE scope = ? AND name = ? AND author = ?", scope, brew.name, brew.author
                )
                await connection.run(
                    "INSERT OR REPLACE INTO homebrew VALUES (?, ?, ?, ?, ?, ?, ?)",
                    *(scope, brew.name, brew.owner, brew.expression, brew.is_roll, brew.author, brew.table),
                )
            self.cache.pop(scope, None)

    async def delete(self, scope: int, brew: Brew, user: int | None, *, manager: bool) -> None:
        _need_author(brew, user, manager=manager)
        async with self._lock(scope):
            await self._database.erase(
                "DELETE FROM homebrew WHERE scope = ? AND name = ? AND owner = ?", scope, brew.name, brew.owner
            )
            self.cache.pop(scope, None)

    def _lock(self, scope: int) -> asyncio.Lock:
        return self._locks.setdefault(scope, asyncio.Lock())

    async def _shelf(self, scope: int) -> _Shelf:
        if (shelf := self.cache.get(scope)) is None:
            query = "SELECT name, expression, is_roll, author, owner, table_id FROM homebrew WHERE scope = ?"
            brews = [
                Brew(name, expression, bool(is_roll), author, owner == _EVERYONE, table)
                for name, expression, is_roll, author, owner, table in await self._database.run(query, scope)
            ]
            shelf = _Shelf(brews, await asyncio.to_thread(_built_in, brews) if brews else set())
            self.cache[scope] = shelf
        return shelf


def _built_in(brews: list[Brew]) -> set[str]:
    return {brew.name for brew in brews if is_built_in(brew.name)}


def _need_author(brew: Brew, user: int | None, *, manager: bool) -> None:
    """Anyone can be the GM of some empty channel, so being one is no licence to destroy another's work."""
    if brew.author not in (None, user) and not manager:
        raise RuleError(f"“{brew.name}” is another GM's. Only they or a server manager can change it.")


def _need_room(brew: Brew, others: list[Brew]) -> None:
    """Another's private entries are not counted, so the refusal says nothing of them."""
    if sum(other.author == brew.author for other in others) >= limits.HOMEBREW:
        raise RuleError(f"The limit is {limits.HOMEBREW} homebrew entries for one author.", "/homebrew delete")
    if brew.shared and sum(other.shared for other in others) >= limits.HOMEBREW:
        raise RuleError(f"The limit is {limits.HOMEBREW} shared homebrew entries in a server.", "/homebrew delete")

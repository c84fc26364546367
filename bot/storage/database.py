"""Opening, migrating and copying the database."""

import asyncio
import gzip
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

from bot.config import NoDatabase, SetupError, UnusableDatabase
from bot.storage.upgrade import upgrade_rows
from rules.state import FORMAT

APPLICATION_ID = int.from_bytes(b"HULL")
MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda script: script.name)
]
_BUSY_SECONDS = 3

Rows = list[Any]


class StorageError(Exception):
    """The database could not be read or written. Nothing was changed."""


class Stale(StorageError):
    """The table was changed from elsewhere after it was read."""


class Locked(StorageError):
    """Another connection has been writing for too long."""


class Gone(StorageError):
    """The table was deleted while something was being added to it."""


_KINDS = {"stale": Stale, "database is locked": Locked, "FOREIGN KEY constraint failed": Gone}


class Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object) -> Rows:
        try:
            return list(await self._connection.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise _KINDS.get(str(error), StorageError)(str(error)) from error

    async def roll_back(self) -> None:
        await self._connection.rollback()


class Database:
    """Play uses single statements on one connection. Longer work takes turns on a second, out of play's way."""

    def __init__(self, path: Path, quick: Connection, slow: Connection) -> None:
        self._path = path
        self._quick, self._slow = quick, slow
        self._turn = asyncio.Lock()
        self._may_hold_erased = True
        self._ended = 0
        """How many long transactions are over."""

    async def run(self, sql: str, *values: object) -> Rows:
        """A lock held by this process's own long transaction is no fault, so that one is waited out."""
        ended = self._ended
        try:
            return await self._quick.run(sql, *values)
        except Locked:
            if not self._turn.locked() and ended == self._ended:
                raise
        async with self._turn:
            return await self._quick.run(sql, *values)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """For a thread: a connection that sees one moment throughout, and keeps no writer waiting."""
        try:
            with closing(sqlite3.connect(self._path, isolation_level=None, timeout=_BUSY_SECONDS)) as connection:
                connection.execute("BEGIN")
                yield connection
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self._turn:
            try:
                await self._slow.run("BEGIN IMMEDIATE")
                yield self._slow
                await self._slow.run("COMMIT")
                self._may_hold_erased = True
            except BaseException:
                await self._slow.roll_back()
                raise
            finally:
                self._ended += 1

    async def erase(self, sql: str, *values: object) -> None:
        """Run a statement that removes what people wrote. It is `scrub` that clears it from the files."""
        async with self.transaction() as connection:
            await connection.run(sql, *values)

    async def scrub(self) -> None:
        """Empty the -wal file, which keeps old copies of what was erased. If it is in use, a later call does it."""
        async with self._turn:
            if self._may_hold_erased:
                await self._slow.run("PRAGMA busy_timeout = 0")  # Waiting here would hold up every save.
                try:
                    [(busy, _, _)] = await self._slow.run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await self._slow.run(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")
                self._may_hold_erased = bool(busy)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    await asyncio.to_thread(_prepare, path)
    async with AsyncExitStack() as stack:
        connections = []
        for _ in range(2):
            opened = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
            )
            await opened.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            connections.append(Connection(opened))
        yield Database(path, *connections)


def _prepare(path: Path) -> None:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)) as connection:
            _version(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA secure_delete = ON")
            if _version(connection, path) == 0:
                _upgrade(connection, path)
            elif _is_older(connection, path):
                _upgrade_or_explain(connection, path)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(path, error) from None


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version, owner, things = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if things and owner != APPLICATION_ID:
        raise SetupError(f"{path} is some other program's database. Choose another path.")
    if version > len(MIGRATIONS):
        raise _from_the_future(path)
    return int(version)


def stored_format(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("SELECT version FROM stored_format")
    return int(version)


def _format(connection: sqlite3.Connection, path: Path) -> int:
    version = stored_format(connection)
    if version > FORMAT:
        raise _from_the_future(path)
    return version


def _is_older(connection: sqlite3.Connection, path: Path) -> bool:
    return _version(connection, path) < len(MIGRATIONS) or _format(connection, path) < FORMAT


def _from_the_future(path: Path) -> SetupError:
    return SetupError(f"{path} was written by a newer Hullbreach, and has been left untouched. Upgrade to open it.")


def _upgrade_or_explain(connection: sqlite3.Connection, path: Path) -> None:
    try:
        _upgrade(connection, path)
    except sqlite3.Error as error:
        raise SetupError(
            f"Cannot upgrade the database {path}: {error}. It has been left as it was, and the release that wrote it "
            "still opens it. An upgrade needs free space of twice its size, and no other process writing to it."
        ) from None


def _upgrade(connection: sqlite3.Connection, path: Path) -> None:
    """The schema, the rows and their numbers commit together, so an upgrade that fails or is killed changes nothing."""
    version = _version(connection, path)
    stamps = [f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {len(MIGRATIONS)}"]
    connection.create_function("gzip", 1, lambda data: gzip.compress(data, 1))
    try:
        connection.executescript(";\n".join(["BEGIN IMMEDIATE", *MIGRATIONS[version:], *stamps]))
    except sqlite3.Error:
        connection.rollback()
        if _is_older(connection, path):
            raise
        return  # Another process got there first.
    upgrade_rows(connection, _format(connection, path))
    connection.commit()


def back_up(source: Path, target: Path) -> None:
    """A consistent copy, even while the bot is writing. It never replaces a file."""
    if not source.is_file():
        raise NoDatabase(source)
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise SetupError(f"Cannot create {target}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(source, timeout=_BUSY_SECONDS)) as connection:
            connection.execute("VACUUM INTO ?", (str(target),))
    except sqlite3.Error as error:
        target.unlink()
        raise SetupError(f"The backup failed: {error}.") from None

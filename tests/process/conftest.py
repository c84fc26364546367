"""One bot serves every test that does not need a process of its own. Each test gets a fresh channel of it."""

import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from tests.process.saved import Saved
from tests.standin import GUILD, StandIn

CHANNELS = range(1000, 1200)


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    return Saved(tmp_path_factory.mktemp("bot") / "data" / "hullbreach.db")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def running(saved):
    async with StandIn(env={"HULLBREACH_DATABASE": saved.path}, guilds={GUILD: CHANNELS}) as discord:
        yield discord


@pytest.fixture
def discord(running):
    """The stand-in. Whatever a test does, the bot must keep to Discord's rules and meet no bug."""
    start = len(running.bot.output)
    yield running
    violations, running.violations[:] = list(running.violations), []
    running.mend()
    assert not violations
    assert "Traceback" not in running.bot.output[start:]


@pytest.fixture(scope="session")
def channels():
    return iter(CHANNELS)


@pytest.fixture
def new_table(discord, channels):
    """Returns the GM of a new table, where Bo has 100 hit points."""

    async def found(user=11, **where):
        gm = discord.person(user, **where or {"channel": next(channels)})
        await gm.slash("character add", name="Bo", sheet="hp 100 con 10 fort +50")
        await gm.slash("encounter start")
        return gm

    return found


@pytest_asyncio.fixture(loop_scope="session")
async def gm(new_table):
    return await new_table()


@pytest.fixture
def lock(saved):
    """Another program's write lock on the database, taken and given up by `BEGIN IMMEDIATE` and `ROLLBACK`."""
    with closing(sqlite3.connect(saved.path, isolation_level=None)) as connection:
        yield connection


@pytest.fixture
def own(tmp_path):
    """A database for a test that starts its own bot."""
    return Saved(tmp_path / "hullbreach.db")

import time

import pytest

from bot.storage.privacy import GRACE_DAYS
from rules.units import DAY
from tests.process.saved import eventually
from tests.standin import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def forget(person):
    assert (await person.click((await person.slash("privacy")).message, "Forget me")).private


def mentions(saved, user):
    """The SQL tables that hold this id anywhere."""
    names = [name for (name,) in saved.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return [name for name in names if str(user) in repr(saved.sql(f"SELECT * FROM {name}"))]


async def test_forget_me_leaves_no_id_even_in_the_undo_history(discord, gm, new_table, saved):
    user = 712_345_678_901_234_567
    player = discord.person(user, channel=gm.channel)
    await player.slash("character add", name="Kira")
    await player.slash("roll", expression="1d20")
    await gm.slash("campaign gm", add=user)
    await gm.slash("next")
    in_private = await new_table(user, guild=None, channel=31)
    await in_private.slash("homebrew save", name="zap", expression="8d6")
    assert mentions(saved, user) == ["tables", "snapshots", "log", "homebrew"]

    await forget(player)
    assert not mentions(saved, user)
    assert not saved.exists(31)
    assert not saved.sql("SELECT * FROM homebrew WHERE scope = 31")
    assert (await player.slash("damage", amount="1", who="Kira")).private
    await gm.slash("undo")
    assert [creature.name for creature in saved.table(gm.channel).creatures] == ["Bo", "Kira"]
    assert not mentions(saved, user)


async def test_a_dm_table_goes_with_its_founder_and_nobody_else(discord, saved):
    founder = discord.person(41, guild=None, channel=32)
    await founder.slash("character add", name="Bo")
    await founder.slash("campaign gm", user=42)
    await forget(discord.person(42))
    assert saved.exists(32)
    await forget(founder)
    assert not saved.exists(32)


async def test_a_server_is_purged_thirty_days_after_the_bot_leaves_and_no_sooner(own):
    gone, recent, back, outage, botless, missed = servers = [number << 22 for number in range(1, 7)]
    guilds = {guild: [100 + index] for index, guild in enumerate(servers)}

    def departures():
        return {guild for (guild,) in own.sql("SELECT guild FROM departures")}

    def age(guild, days):
        then = time.time() - days * DAY
        own.sql("UPDATE departures SET at = ? WHERE guild = ?", then, guild)
        own.sql("UPDATE tables SET revision = ? WHERE guild = ?", int(then * 1000), guild)

    async with StandIn(env={"HULLBREACH_DATABASE": own.path}, guilds=guilds) as discord:
        for guild in servers:
            await discord.person(11, guild=guild).slash("homebrew save", name="zap", expression="8d6")
            await discord.person(11, guild=guild).slash("character add", name="Bo")
        await discord.remove_guild(outage, unavailable=True)
        for guild in (gone, recent, back, botless):
            await discord.remove_guild(guild)
        await eventually(lambda: departures() == {gone, recent, back, botless})

        await discord.kill()
        for guild in (gone, back, outage):
            age(guild, GRACE_DAYS + 1)
        age(recent, GRACE_DAYS - 1)
        own.sql("UPDATE departures SET at = 0 WHERE guild = ?", botless)
        await discord.add_guild(back)
        await discord.remove_guild(missed)
        await discord.restart()
        await eventually(lambda: departures() == {recent, botless, missed})
        kept = [(guild,) for guild in servers[1:]]
        assert own.sql("SELECT guild FROM tables ORDER BY 1") == own.sql("SELECT scope FROM homebrew") == kept
        assert own.sound()

        await discord.add_guild(recent)
        await eventually(lambda: recent not in departures())
        await discord.person(11, guild=recent).slash("damage", amount="3", who="Bo")
        assert own.hp(guilds[recent][0]) == 7

"""The worker's limits, and how it comes back from every way of going wrong."""

import asyncio
import multiprocessing
import os
import subprocess
import sys
import time

import discord
import pytest
import simcord
from discord.ext import commands

from bot.worker import Worker
from rules.dice import parse
from rules.errors import ExpressionError, RuleError
from tests.odds import chores


@pytest.fixture
async def hire():
    workers = []
    yield lambda **limits: workers.append(Worker(**limits)) or workers[-1]
    for worker in workers:
        await worker.close()


def running(pid):
    return pid in [child.pid for child in multiprocessing.active_children()]


async def test_one_process_starts_when_first_needed_and_serves_until_closed(hire):
    before, worker = multiprocessing.active_children(), hire()
    assert multiprocessing.active_children() == before
    pid = await worker.run(os.getpid)
    assert pid == await worker.run(os.getpid) != os.getpid()
    await worker.close()
    assert not running(pid)
    with pytest.raises(RuleError, match="shutting down"):
        await worker.run(os.getpid)


async def test_a_mistake_arrives_intact_and_a_bug_with_its_traceback(hire):
    worker = hire()
    with pytest.raises(ExpressionError) as here:
        parse("1d6 + fish")
    with pytest.raises(ExpressionError) as there:
        await worker.run(parse, "1d6 + fish")
    assert vars(there.value) == vars(here.value)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await worker.run(divmod, 1, 0)


async def test_a_worker_that_dies_is_replaced(hire):
    worker = hire()
    with pytest.raises(RuleError, match="cut short"):
        await worker.run(os._exit, 1)
    assert await worker.run(abs, -3) == 3


async def test_a_worker_that_overruns_is_replaced(hire, monkeypatch):
    worker = hire()
    pid = await worker.run(os.getpid)
    with monkeypatch.context() as patch, pytest.raises(RuleError, match=r"the limit is 0\.05 seconds"):
        patch.setattr(worker, "_limit", 0.05)
        await worker.run(time.sleep, 30)
    assert await worker.run(os.getpid) != pid
    assert not running(pid)


async def test_a_full_queue_refuses_while_the_loop_stays_free(hire, tmp_path):
    worker, flag = hire(queue=2), tmp_path / "go"
    jobs = [asyncio.create_task(worker.run(chores.wait_for, flag)) for _ in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(RuleError, match="Try again in a moment"):
        await worker.run(abs, -3)
    flag.touch()
    await asyncio.gather(*jobs)
    assert await worker.run(abs, -3) == 3


async def test_an_idle_worker_is_let_go(hire):
    worker = hire(idle=0.01)
    pid = await worker.run(os.getpid)
    for _ in range(1000):
        await asyncio.sleep(0.01 * running(pid))
    assert not running(pid)
    assert await worker.run(abs, -3) == 3


async def test_warming_loads_the_heavy_modules(hire):
    worker = hire()
    worker.warm()
    assert await worker.run(chores.loaded, "matplotlib")


def test_the_worker_exits_when_the_bot_is_killed():
    code = "from tests.odds.chores import busy_bot; busy_bot()"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as bot:
        assert bot.stdout.readline() == "working\n"
        bot.kill()
        # The worker shares this pipe, so it closes only once both have gone.
        bot.communicate(timeout=20)


async def test_a_command_can_await_it_under_simcord(hire):
    worker, bot = hire(), commands.Bot("!", intents=discord.Intents(guilds=True, messages=True, message_content=True))

    @bot.command()
    async def power(context):
        await context.send(await worker.run(pow, 2, 10))

    async with simcord.run(bot, settle_timeout=30) as env:
        guild = env.create_guild()
        channel, member = guild.create_text_channel("table"), guild.add_member(env.create_user("gm"))
        await member.send(channel, "!power")
        assert channel.last_message.content == "1024"

"""`/next` for six characters in a breach, beside a bare discord.py bot. The target is 80% of its rate. Linux only.

The bare bot makes one durable write and the same calls with the same cards: the new tracker, the edit that retires the
old one and, where there are places, the edit that adds the deck plan. Both are real processes on a real socket. They
take turns, a round at every table, and the median lap counts. Give a word to run only the trials that hold it.
"""

import asyncio
import sys
import time
from statistics import median
from typing import NamedTuple

import msgspec

from benchmarks.bare_bot import Round
from benchmarks.timing import cpu_time, duration, print_table
from bot.client import Hullbreach
from tests.standin import GUILD, StandIn

SHEETS = {
    "Bo": "hp 24 con 14 fort +4 ref +2",
    "Kira": "hp 20 con 12 ref +8 pilot +12 zero-g-trained",
    "Vex": "hp 22 fort +3 ref +6 athletics +9 computer +8 suited",
    "Ana": "hp 32 con 12 fort +8 ref +4 survival +6",
    "Dorn": "hp 60 con 16 fort +9 ref +1 size large heavy",
    "Isa": "hp 30 fort +5 ref +5 size small darkvision",
}
PARTY = ("party.csv", "\n".join(["name,sheet", *map(",".join, SHEETS.items())]).encode())
OTHER_ROOMS = "Spine 40x10x10 - Galley 20x20x10 - Lab 20x20x10 - Bridge 20x15x10"
TABLES, LAPS, SITTINGS = 16, 5, 4
"""Rounds 3 to 7 are timed: the air is venting, and whoever was blown out is holding their breath or dying."""


class Cost(NamedTuple):
    """The seconds that one round took."""

    elapsed: float
    cpu: float


async def in_one_room(gm):
    await gm.slash("character import", file=PARTY)
    return await gm.slash("hazard", expression="breach medium 30x20x10")


async def on_a_ship(gm, hazard="breach medium"):
    """No two tables have the same plan, so that none is spared its drawing by another."""
    await gm.slash("place add", plan=f"Hold {gm.channel} 30x20x10 - {OTHER_ROOMS}")
    await gm.slash("character import", file=PARTY)
    return await gm.slash("hazard", expression=hazard)


async def settled(discord):
    """Return once the bot has made no call for as long as it pauses between edits."""
    seen = None
    while seen != len(discord.requests):
        seen = len(discord.requests)
        await asyncio.sleep(1.1 * Hullbreach.courtesy_pause)


async def lap(discord, people, calls):
    """A round at every table at once. It ends when the last of each round's `calls` has arrived."""
    expected = len(discord.requests) + calls * len(people)
    start, start_cpu = time.perf_counter(), cpu_time(discord.bot.pid)
    trackers = await asyncio.gather(*(person.slash("next") for person in people))
    async with asyncio.timeout(30):
        while len(discord.requests) < expected:  # noqa: ASYNC110  The stand-in has no event for it.
            await asyncio.sleep(0.001)
    elapsed = time.perf_counter() - start
    await asyncio.sleep(0.05)  # For the bot to read the last answers.
    assert len(discord.requests) == expected, f"More than {calls} calls a round: {discord.requests[-9:]}"
    assert not discord.violations
    cpu = cpu_time(discord.bot.pid) - start_cpu
    return Cost(elapsed / len(people), cpu / len(people)), trackers


def as_played(old, new):
    parts = (reply.message["components"] for reply in (new, old.now, new.now))
    return Round(*parts, new.now.files)


async def compare(name, seat, calls):
    channels, laps = list(range(1000, 1000 + TABLES * SITTINGS)), []
    async with (
        StandIn(guilds={GUILD: channels}) as ours,
        StandIn(guilds={GUILD: channels}, module="benchmarks.bare_bot", args=()) as bare,
    ):
        for first in range(0, len(channels), TABLES):
            laps += await sitting(ours, bare, channels[first : first + TABLES], seat, calls)
    return [name, *summary(laps)]


async def sitting(ours, bare, channels, seat, calls):
    gms = [ours.person(channel, channel=channel) for channel in channels]
    writers = [bare.person(channel, channel=channel) for channel in channels]
    old = [await seat(gm) for gm in gms]
    laps = []
    for number in range(1 + LAPS):
        await settled(ours)
        mine, new = await lap(ours, gms, calls)
        played = dict(zip(channels, map(as_played, old, new), strict=True))
        await writers[0].slash("load", file=("rounds", msgspec.msgpack.encode(played)))
        peer, _ = await lap(bare, writers, calls if number else calls - 1)  # At first it has none to retire.
        laps.append((mine, peer))
        old = new
    return laps[1:]


def summary(laps):
    for costs in zip(*laps, strict=True):
        yield f"{1 / median(cost.elapsed for cost in costs):,.0f}/s, {duration(median(cost.cpu for cost in costs))}"
    yield f"{median(peer.elapsed / mine.elapsed for mine, peer in laps):.0%}"
    yield f"{median(peer.cpu / mine.cpu for mine, peer in laps):.0%}"


TRIALS = [
    ("No places", in_one_room, 2),
    ("Five places, and the plan is as it was", lambda gm: on_a_ship(gm, "fort dc 5 every round: fail 1"), 3),
    ("Five places, and the plan is drawn anew", on_a_ship, 3),
]

if __name__ == "__main__":
    headings = ["Table", "`/next`: rate, CPU", "Bare bot: rate, CPU", "Of its rate", "By CPU"]
    chosen = [trial for trial in TRIALS if " ".join(sys.argv[1:]) in trial[0]]
    print_table(headings, (asyncio.run(compare(*trial)) for trial in chosen))

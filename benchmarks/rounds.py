"""`/next` for six characters in a breach, beside a bare discord.py command that makes one durable write.

Both are real processes on a real socket. They take turns, and the median lap counts.
"""

import asyncio
import time
from statistics import median

from benchmarks.timing import print_table
from tests.standin import GUILD, StandIn

SHEETS = {
    "Bo": "hp 24 con 14 fort +4 ref +2",
    "Kira": "hp 20 con 12 ref +8 pilot +12 zero-g-trained",
    "Vex": "hp 22 fort +3 ref +6 athletics +9 computer +8 suited",
    "Ana": "hp 32 con 12 fort +8 ref +4 survival +6",
    "Dorn": "hp 60 con 16 fort +9 ref +1 size large heavy",
    "Isa": "hp 30 fort +5 ref +5 size small darkvision",
}
TABLES, ROUNDS, LAPS = 32, 5, 15
"""Rounds 2 to 6 are timed: the air is venting, and whoever was blown out is holding their breath or dying."""


async def seat(gm):
    for name, sheet in SHEETS.items():
        await gm.slash("character add", name=name, sheet=sheet)
    await gm.slash("hazard", expression="breach medium 30x20x10")


async def lap(people, command, *, together):
    async def play(person):
        for _ in range(ROUNDS):
            await person.slash(command)

    start = time.perf_counter()
    if together:
        await asyncio.gather(*map(play, people))
    else:
        for person in people:
            await play(person)
    return len(people) * ROUNDS / (time.perf_counter() - start)


async def compare(*, together):
    channels = list(range(1000, 1000 + TABLES * LAPS))
    async with (
        StandIn(guilds={GUILD: channels}) as ours,
        StandIn(guilds={GUILD: channels}, module="benchmarks.bare_bot", args=()) as bare,
    ):
        laps = []
        for first in range(0, len(channels), TABLES):
            gms = [ours.person(1, channel=channel) for channel in channels[first : first + TABLES]]
            writers = [bare.person(1, channel=channel) for channel in channels[first : first + TABLES]]
            await asyncio.gather(*map(seat, gms))
            laps.append((await lap(gms, "next", together=together), await lap(writers, "write", together=together)))
    rates = [f"{median(rates):,.0f}/s" for rates in zip(*laps, strict=True)]
    load = f"{TABLES} tables at once" if together else "One at a time"
    return [load, *rates, f"{median(mine / peer for mine, peer in laps):.0%}"]


if __name__ == "__main__":
    rows = (asyncio.run(compare(together=together)) for together in (False, True))
    print_table(["Load", "`/next`", "Bare write", "Ratio"], rows)

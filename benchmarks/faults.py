"""Kill a busy bot with -9, again and again, and audit its database after each restart.

python -m benchmarks.faults [KILLS]
"""

import asyncio
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import print_table
from tests.process.load import Load
from tests.process.saved import Saved
from tests.standin import GUILD, StandIn

CHANNELS = range(100, 110)
LONGEST_LIFE = 0.5


async def main(kills: int, database: Path) -> None:
    async with StandIn(env={"HULLBREACH_DATABASE": database}, guilds={GUILD: CHANNELS}) as discord:
        load = Load(discord, Saved(database), CHANNELS)
        await load.set_up()
        for _ in range(kills):
            await load.until(random.uniform(0, LONGEST_LIFE), discord.kill)
            await discord.restart()
            load.audit()
        assert not discord.violations
    print_table(
        ["Kills", "Actions acknowledged", "Saved, but killed before the reply", "Audits passed"],
        [[f"{count:,}" for count in (kills, load.acknowledged, load.unacknowledged, kills)]],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(folder) / "hullbreach.db"))

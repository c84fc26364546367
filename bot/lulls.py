"""Holding back work that nobody is waiting for, such as a deck plan, until the replies in hand have gone."""

import asyncio
from time import perf_counter

_QUIET = 0.0002
"""A turn of the event loop this short did nothing else."""
_LONGEST_WAIT = 0.05
"""So that a process that is never idle still gets such work done."""


class Lulls:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        """Return when the event loop has nothing else to do. Those who wait go in order, one to a lull."""
        async with self._queue:
            began = perf_counter()
            while await _turn() > _QUIET and perf_counter() - began < _LONGEST_WAIT:
                pass


async def _turn() -> float:
    """How long everything else that was ready took to run."""
    start = perf_counter()
    await asyncio.sleep(0)
    await asyncio.sleep(0)  # What had arrived on a socket is read in one turn, and handled in the next.
    return perf_counter() - start

"""Holding back work that nobody is waiting for, such as a deck plan, until the replies in hand have gone."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import thread_time

_QUIET = 0.0002
"""A turn of the event loop this short did nothing else."""
_LONGEST_WAIT = 0.25
"""So that a process that is never idle still gets such work done. Both are of the loop's own CPU time."""


class Lulls:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """Begin when the event loop has nothing else to do. Those who wait go in order, one at a time."""
        async with self._queue:
            waited = 0.0
            while waited < _LONGEST_WAIT and (busy := await _turn()) > _QUIET:
                waited += busy
            yield


async def _turn() -> float:
    """How long everything else that was ready took to run."""
    start = thread_time()
    await asyncio.sleep(0)
    await asyncio.sleep(0)  # What had arrived on a socket is read in one turn, and handled in the next.
    return thread_time() - start

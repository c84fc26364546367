"""A second process for heavy work, so that a forecast never holds up another table."""

import asyncio
import gc
import importlib
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar, TypeVarTuple, cast

from rules.errors import RuleError

T = TypeVar("T")
Args = TypeVarTuple("Args")

_HEAVY_MODULES = ("cogs.odds.reports", "cogs.odds.charts")
_NICENESS = 5


class Worker:
    """Runs module-level functions one at a time, in a process that exists only while it is wanted.

    A single thread does all the talking to the process, so the event loop never waits on it and nothing needs a lock.
    `limit` and `idle` are in seconds, and `queue` counts the job in hand.
    """

    def __init__(self, *, limit: float = 30, idle: float = 300, queue: int = 8) -> None:
        self._limit, self._idle, self._queue = limit, idle, queue
        self._thread = ThreadPoolExecutor(1, "worker")
        self._child: _Child | None = None
        self._retirement: threading.Timer | None = None
        self._jobs = 0
        self._closed = False

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        self._refuse_if_closed()
        if self._jobs >= self._queue:
            raise RuleError(f"The bot is already working out {self._queue} sets of odds. Try again in a moment.")
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._call, function, args)
        finally:
            self._jobs -= 1

    def warm(self) -> None:
        """Get ready in the background. It returns at once, and is cheap enough to call on every keystroke."""
        if not (self._child or self._jobs or self._closed):
            self._thread.submit(lambda: self._child or self._call(_import_heavy_modules, ()))

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if child := self._child:
            child.kill()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._retire)
        self._thread.shutdown(wait=False)

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise RuleError("The bot is shutting down. Try again when it is back.")

    def _call(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        self._refuse_if_closed()
        if self._child and not self._child.alive:
            self._retire()
        self._keep()
        child = self._child = self._child or _Child()
        try:
            return child.call(function, args, self._limit)
        finally:
            self._retirement = _after(self._idle, lambda: self._thread.submit(self._retire))

    def _keep(self) -> None:
        if self._retirement:
            self._retirement.cancel()

    def _retire(self) -> None:
        self._keep()
        child, self._child = self._child, None
        if child:
            child.close()


class _Child:
    """The process, and the pipe to it. Every method but `kill` blocks."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), name="hullbreach worker", daemon=True)
        self._process.start()
        far_end.close()
        self._killed = False

    @property
    def alive(self) -> bool:
        return not self._killed and self._process.is_alive()

    def call(self, function: Callable[..., T], args: tuple[object, ...], limit: float) -> T:
        deadline = _after(limit, self.kill)
        try:
            self._pipe.send((function, args))
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            overran = self._killed
            self.kill()
            if overran:
                raise RuleError(f"That was stopped unfinished: the limit is {limit:g} seconds. Ask for less.") from None
            raise RuleError("Working that out was cut short. Try again.") from None
        finally:
            deadline.cancel()
        if error:
            raise error
        return cast(T, result)

    def kill(self) -> None:
        self._killed = True
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()


def _after(seconds: float, action: Callable[[], object]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _serve(pipe: "Connection[Any, Any]") -> None:
    # Ctrl-C reaches every process in the terminal, and it is for the bot to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # NumPy would otherwise start a thread for every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Simulations make many short-lived objects and few cycles, and looking for those took a tenth of the time.
    gc.set_threshold(100_000)
    with suppress(AttributeError, OSError):
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            _answer(pipe, *pipe.recv())


def _answer(pipe: "Connection[Any, Any]", function: Callable[..., object], args: tuple[object, ...]) -> None:
    try:
        pipe.send((function(*args), None))
    except RuleError as error:
        pipe.send((None, error))
    except Exception:
        # A traceback does not survive pickling, so a bug travels as text.
        pipe.send((None, RuntimeError(f"In the worker:\n{traceback.format_exc()}")))


def _import_heavy_modules() -> None:
    for name in _HEAVY_MODULES:
        importlib.import_module(name)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

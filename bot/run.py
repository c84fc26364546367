"""`hullbreach run`: the bot, from login to a clean stop."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
from pathlib import Path

import aiohttp
import discord

from bot.client import Hullbreach
from bot.config import Config, SetupError
from bot.storage import locks
from bot.storage.database import open_database
from bot.storage.restore import set_aside_stray_log

_TOKEN_HELP = (
    "Copy it from the Bot page of your application at https://discord.com/developers/applications, "
    "and put it in config.toml or in DISCORD_TOKEN."
)
_COLLECTOR_THRESHOLDS = (3000, 2, 200)
"""A collection every dozen commands, of a few milliseconds. The walk over all that tables keep is longer, and rare."""
_M_ARENA_MAX = -8
_REFUSED = f"Discord refused the bot token. {_TOKEN_HELP}"
_CLOSE_CODES = {
    4004: _REFUSED,
    4010: "Discord refused this process's shards. Check shard_count and shard_range.",
    4011: "Discord requires more shards. Raise shard_count, or leave it out.",
}
"""The gateway's reasons for hanging up that no restart can cure."""
_SECOND_PROCESS = "Stop it first, or give the two the same shard_count and a shard_range each, with no shard in both."

log = logging.getLogger(__name__)


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


async def run(config: Config) -> None:
    if not config.token:
        raise SetupError(f"There is no bot token. {_TOKEN_HELP} To try the bot without one, run: hullbreach demo")
    if not (config.token.isascii() and config.token.isprintable()):
        raise SetupError(f"The bot token holds characters that no token has. {_TOKEN_HELP}")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(formatter=_Redacting(config.token), level=logging.INFO)
    sys.setswitchinterval(0.001)  # A long skip runs on a thread, and this is how long other tables wait for it.
    _share_one_heap()
    path = Path(config.database)
    shards = locks.Shards(*config.shard_range, config.shard_count or 1) if config.shard_range else locks.Shards()
    with locks.hold(path, shards, _SECOND_PROCESS):
        if folder := set_aside_stray_log(path):
            log.warning("The -wal file beside %s was another database's, and is now in %s", path, folder)
        await _serve_until_stopped(path, config)


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each keeps what its last deck plan freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def _serve_until_stopped(path: Path, config: Config) -> None:
    async with open_database(path) as database, Hullbreach(database, config) as bot:
        serving = asyncio.create_task(_serve(bot, config))
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(serving.cancel))
        await asyncio.wait([serving])
        if not serving.cancelled():
            serving.result()


async def _settle_in() -> None:
    """The code and the servers are here for good, so the collector need not stop everything to walk them."""
    gc.unfreeze()  # After a new session with Discord, the last one's servers are garbage.
    gc.collect()
    gc.freeze()


async def _serve(bot: Hullbreach, config: Config) -> None:
    try:
        await bot.login(config.token)
        print(f"Tables are saved in {config.database}\nInvite the bot to a server: {bot.invite}", flush=True)
        gc.set_threshold(*_COLLECTOR_THRESHOLDS)
        bot.add_listener(_settle_in, "on_ready")
        await bot.connect()
    except discord.LoginFailure:
        raise SetupError(_REFUSED) from None
    except discord.ConnectionClosed as error:
        if advice := _CLOSE_CODES.get(error.code):
            raise SetupError(advice) from None
        raise ConnectionError(f"Discord hung up: {error}") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise ConnectionError(f"Cannot reach Discord: {error}") from None

"""The peer for benchmarks: the least that a discord.py bot can do to answer, with and without a durable write."""

import asyncio
import os

import aiosqlite
import discord
from discord.ext import commands

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS writes (channel INTEGER PRIMARY KEY, count INTEGER NOT NULL);
"""
WRITE = "INSERT INTO writes VALUES (?, 1) ON CONFLICT (channel) DO UPDATE SET count = count + 1"


def create_bot(database):
    bot = commands.AutoShardedBot(commands.when_mentioned, intents=discord.Intents(guilds=True))

    @bot.tree.command(description="Reply, and do nothing else")
    async def echo(interaction: discord.Interaction, text: str = "Echo."):
        await interaction.response.send_message(text)

    @bot.tree.command(description="Make one durable write, then reply")
    async def write(interaction: discord.Interaction):
        await database.execute(WRITE, (interaction.channel_id,))
        await interaction.response.send_message("Written.")

    return bot


async def main():
    async with aiosqlite.connect(os.environ["HULLBREACH_DATABASE"], isolation_level=None) as database:
        await database.executescript(SCHEMA)
        async with create_bot(database) as bot:
            await bot.login(os.environ["DISCORD_TOKEN"])
            await bot.tree.sync()
            await bot.connect()


if __name__ == "__main__":
    asyncio.run(main())

"""Whether the bot could post in a channel unasked. Replies need no permission, so play alone never shows it."""

import discord

from cogs.interactions.respond import Interaction


def obstacle(interaction: Interaction) -> str | None:
    """What would stop a post in the interaction's channel, and how to remove it."""
    bot, channel, granted = interaction.client, interaction.channel, interaction.app_permissions
    if interaction.guild_id is None:
        return None
    if bot.get_guild(interaction.guild_id) is None:
        return "This server has my commands, but I am not a member of it. A server manager can add me from my profile."
    in_thread = isinstance(channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages", "attach_files"]
    if missing := [name.replace("_", " ").title() for name in needed if not getattr(granted, name)]:
        return f"A server manager can give me what I lack in this channel: {', '.join(missing)}."
    if not isinstance(channel, discord.Thread) or granted.manage_threads:
        return None
    if channel.locked:
        return "This thread is locked. A moderator can unlock it."
    # Discord tells a bot of a private thread only once it has been added.
    if channel.is_private() and not bot.channels.known(interaction.guild_id, channel.id):
        return "This thread is private, and I am not in it. Mention me in a message here to add me."
    return None

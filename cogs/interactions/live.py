"""The one live tracker, and the edits that keep older messages honest.

Play never depends on any of this. Edits come after the reply, one table's at a time, and may fail.
What is known here is saved a moment later, for all tables in one write, so that an action costs no second one.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.caller import Caller
from bot.client import Hullbreach
from bot.lulls import Lulls
from bot.storage import live_cards
from bot.storage.database import StorageError
from bot.tables.service import ChangeOptions
from bot.tables.transaction import Transaction
from cogs.cards import tracker
from cogs.cards.card import Card, Kind
from cogs.deck_plan.pictures import Pictures
from cogs.deck_plan.view import plan_of, players_have_a_plan
from cogs.interactions import layout, messages
from cogs.interactions.respond import UNDELIVERED, Interaction
from rules.engine.visibility import public_table
from rules.errors import RuleError
from rules.state.events import Event

_TOKEN_SECONDS = 14 * 60
"""An interaction's messages can be edited for 15 minutes with no permission at all."""
_IN_SIGHT_SECONDS = 3600
"""Discord rations edits of older messages, and by then a tracker has usually scrolled away."""
_TABLES = 2000
_UNDOABLE_POSTS = 10

log = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class Post:
    """A public message of the bot's."""

    channel: int
    id: int
    remains: Card | None
    """What is left of it once it has retired. After a restart, that has to be read back from Discord."""
    webhook: discord.Webhook | None = None
    permitted: bool = False
    """The bot is in its channel, and so can still edit it once the webhook has expired."""
    cues: list[Event] = field(default_factory=list)
    """What a tracker's buttons were chosen for."""
    may_attach: bool = False
    may_read: bool = False
    """The bot could read its channel's history when it was sent."""
    as_sent: Card | None = None
    """A tracker that is still true, and so keeps its Undo. It is large, so it is kept only until its refresh."""
    refreshed: bool = False
    sent: float = field(default_factory=time.time)

    @property
    def age(self) -> float:
        return time.time() - self.sent

    @property
    def token(self) -> discord.Webhook | None:
        return self.webhook if self.age < _TOKEN_SECONDS else None


@dataclass(slots=True)
class TablePosts:
    table: int
    told: int = 0
    on_their_way: set[int] = field(default_factory=set)
    """Entries that are saved, and whose cards are still being sent."""
    latest: int = 0
    """The latest revision to have had a card."""
    answered_briefly: int = 0
    """The latest change to have had no tracker of its own."""
    tracker: Post | None = None
    turn: Post | None = None
    """The line that says whose turn it is, if it came after the tracker."""
    lists: dict[str, Post] = field(default_factory=dict)
    """The latest of each, such as the treasure, by its title."""
    by_entry: dict[int, Post] = field(default_factory=dict)
    to_retire: dict[int, Post] = field(default_factory=dict)
    to_refresh: Caller | None = None
    editing: bool = False

    def can_refresh(self, channel: int) -> bool:
        live = self.tracker
        if live is None or live.channel != channel or live.remains is None:
            return False
        return bool(live.token) or (live.permitted and live.age < _IN_SIGHT_SECONDS)

    def cues_at(self, moment: int) -> list[Event]:
        """Those of the live tracker that still hold, for one that takes its place with no action between."""
        return [cue for cue in self.tracker.cues if cue.at == moment] if self.tracker else []

    def retire(self, post: Post | None) -> None:
        if post:
            post.as_sent = None
            self.to_retire[post.id] = post


class LiveCards(commands.Cog):
    def __init__(self, bot: Hullbreach) -> None:
        self._bot = bot
        self.pictures = Pictures(bot.tables.threads)
        self._started = time.time_ns() // 10**6
        self._tables: LRUCache[int, TablePosts] = LRUCache(_TABLES)
        self._unsaved: dict[int, TablePosts] = {}
        self._saving = False
        self._lulls = Lulls()
        self._tasks: set[asyncio.Task[None]] = set()

    @staticmethod
    def of(bot: Hullbreach) -> "LiveCards":
        return cast(LiveCards, bot.get_cog("LiveCards"))

    async def cog_unload(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self._save()

    async def recall(self, caller: Caller) -> TablePosts:
        """Call it before a change. On a table's first since a restart, what was saved but never told is found."""
        bot, table = self._bot, self._bot.tables.home(caller.channel)
        if (posts := self._tables.get(table)) is not None:
            return posts
        saved = await live_cards.load(bot.database, table)
        if table in self._tables:
            return self._tables[table]
        posts = self._tables[table] = TablePosts(table, self._started)
        if saved and saved.message:
            posts.tracker = Post(saved.channel, saved.message, None)
        told = max(saved.told if saved else 0, caller.drawn or 0)  # A card whose button is pressed was delivered.

        def find_untold(transaction: Transaction) -> None:
            metadata = transaction.metadata
            if metadata.sending and told < max(metadata.sending) < self._started:
                transaction.keep_for_next_card(*metadata.sending)
                metadata.sending = []

        with suppress(RuleError):  # A damaged table is for the change itself to refuse, or to mend.
            await bot.tables.change(caller, ChangeOptions(announced=False, founds=False), find_untold)
        return posts

    @contextmanager
    def sending(self, posts: TablePosts, transaction: Transaction) -> Iterator[None]:
        """From a save until its card is delivered or given up. Cards can overtake each other on the way."""
        posts.on_their_way.update(transaction.sending)
        posts.latest = max([posts.latest, *transaction.sending])
        try:
            yield
        finally:
            posts.on_their_way.difference_update(transaction.sending)
            if not posts.on_their_way and posts.told < posts.latest:
                posts.told = posts.latest
                self._save_soon(posts)

    def note(self, posts: TablePosts, transaction: Transaction, card: Card, post: Post, retired: int = 0) -> None:
        """After a public card was delivered. `retired` is the message that a press has already seen to."""
        if card.kind in (Kind.TRACKER, Kind.TURN):
            posts.retire(posts.turn)
            posts.turn = post if card.kind is Kind.TURN else None
        if card.kind is Kind.NEWS and card.title and post.id:
            posts.retire(posts.lists.get(card.title))
            posts.lists[card.title] = post
        if card.kind is Kind.TRACKER:
            _replace_tracker(posts, post)
            overtaken = max(transaction.entry, transaction.record.revision) < posts.answered_briefly
            # The deck plan follows by an edit, so that neither drawing nor uploading it holds up the reply.
            if overtaken or (post.may_attach and players_have_a_plan(transaction.table)):
                posts.to_refresh = replace(transaction.caller, channel=post.channel)
            if posts.to_refresh and post is posts.tracker and not overtaken:
                post.as_sent = card
        elif transaction.undoable or transaction.toggled:
            posts.answered_briefly = max(posts.answered_briefly, transaction.entry)
            posts.to_refresh = transaction.caller
            if posts.tracker:
                posts.tracker.as_sent = None
        _note_entry(posts, transaction, post if card.kind is not Kind.PLAIN else None)
        if (pressed := posts.to_retire.get(retired)) and not pressed.refreshed:  # A refresh may have crossed it.
            del posts.to_retire[retired]
        if (posts.to_retire or posts.to_refresh) and not posts.editing:
            posts.editing = True
            self._start(self._edit_all(posts, post))
        self._save_soon(posts)

    def _save_soon(self, posts: TablePosts) -> None:
        self._unsaved[posts.table] = posts
        if not self._saving:
            self._saving = True
            self._start(self._keep_saving())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _edit_all(self, posts: TablePosts, latest: Post) -> None:
        """However many changes come during the pause, the tracker is drawn once."""
        try:
            while posts.to_retire or posts.to_refresh:
                while posts.to_retire:
                    _, post = posts.to_retire.popitem()
                    await self._retire(posts, post, latest)
                if posts.to_refresh:
                    await self._refresh(posts)
                    await asyncio.sleep(self._bot.courtesy_pause)
        finally:
            posts.editing = False

    async def _retire(self, posts: TablePosts, post: Post, latest: Post) -> None:
        if post.remains is None and latest.may_read:
            await self._read_back(post)
        if post.remains:
            await self._edit(posts, post, post.remains)

    async def _read_back(self, post: Post) -> None:
        with suppress(*UNDELIVERED):
            sent = await self._bot.get_partial_messageable(post.channel).fetch_message(post.id)
            post.remains = messages.remains_of(sent)
            post.permitted = True

    async def _refresh(self, posts: TablePosts) -> None:
        with suppress(RuleError, StorageError):
            async with self._lulls.take():
                caller, posts.to_refresh = posts.to_refresh, None
                live = posts.tracker
                if not (caller and live and live.remains and posts.can_refresh(caller.channel)):
                    return
                live.refreshed, story = True, live.remains
                card, live.as_sent = live.as_sent, None
                tables = self._bot.tables
                transaction = await tables.look(caller)
                card = card or await tables.compute(transaction, lambda now: tracker.refreshed(now, story, live.cues))
                if transaction.record.id != posts.table:
                    return
                illustrated = await self._with_plan(transaction, card) if live.may_attach else None
            await self._replace(posts, live, card, illustrated)

    async def _replace(self, posts: TablePosts, live: Post, card: Card, illustrated: Card | None) -> None:
        if illustrated:
            if live is not posts.tracker or await self._edit(posts, live, illustrated):
                return
            live.may_attach = False
        if not await self._edit(posts, live, card):
            live.webhook, live.permitted = None, False  # So the next answer brings a tracker of its own.

    async def _with_plan(self, transaction: Transaction, card: Card) -> Card | None:
        if not (players_have_a_plan(transaction.table) and layout.has_room(card)):
            return None
        plan = await self._bot.tables.compute(transaction, lambda now: plan_of(public_table(now.table)))
        return await self.pictures.add(card, plan, transaction.caller) if plan else None

    async def _edit(self, posts: TablePosts, post: Post, card: Card) -> bool:
        arguments = messages.message(card, posts.table, discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES, edit=True)
        try:
            if webhook := post.token:
                await webhook.edit_message(post.id, **arguments)
            elif post.permitted:
                await self._bot.get_partial_messageable(post.channel).get_partial_message(post.id).edit(**arguments)
        except UNDELIVERED as error:
            log.debug("An old card in channel %d was left as it is: %s", post.channel, error)
            return False
        return True

    async def _keep_saving(self) -> None:
        try:
            while self._unsaved:
                await self._save()
                await asyncio.sleep(self._bot.courtesy_pause)
        finally:
            self._saving = False

    async def _save(self) -> None:
        rows = [_saved(posts) for posts in self._unsaved.values()]
        self._unsaved.clear()
        if rows:
            with suppress(StorageError):  # At worst, something is told twice after a restart.
                await live_cards.save(self._bot.database, rows)


def _saved(posts: TablePosts) -> live_cards.Saved:
    live = posts.tracker
    return live_cards.Saved(posts.table, posts.told, live.channel if live else 0, live.id if live else 0)


def _replace_tracker(posts: TablePosts, post: Post) -> None:
    """Two that were sent at once may be noted in either order. The lower one in the channel is the live one."""
    if posts.tracker and post.id and post.id < posts.tracker.id:
        posts.retire(post)
    else:
        posts.retire(posts.tracker)
        posts.tracker = post if post.id else None


def _note_entry(posts: TablePosts, transaction: Transaction, post: Post | None) -> None:
    """Remember which message told of an action, and mark it if that is undone."""
    if transaction.undid and (undone := posts.by_entry.pop(transaction.undid, None)) and undone.remains:
        undone.remains = tracker.undone(undone.remains)
        posts.retire(undone)
    if transaction.undoable and post and post.id:
        posts.by_entry[transaction.undoable] = post
        if len(posts.by_entry) > _UNDOABLE_POSTS:
            del posts.by_entry[next(iter(posts.by_entry))]


def answered(interaction: Interaction, message: int, card: Card, events: list[Event]) -> Post:
    guild = interaction.guild_id
    member = guild is None or interaction.client.get_guild(guild) is not None
    permitted = member and (guild is None or interaction.app_permissions.view_channel)
    post = Post(interaction.channel_id or 0, message, card.remains, interaction.followup, permitted, events)
    post.may_attach = interaction.app_permissions.attach_files
    post.may_read = permitted and (guild is None or interaction.app_permissions.read_message_history)
    return post

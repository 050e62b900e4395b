"""Watches the tables, and brings each one's messages up to date."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from typing import Final

from bot.chat.delivery.fairness import ClockGuard
from bot.chat.delivery.feed import Feed
from bot.chat.delivery.lane import Depot
from bot.chat.delivery.panels import Panel, Viewer
from bot.chat.delivery.pings import Pings
from bot.chat.delivery.public import PublicTable
from bot.chat.transport.events import Posted
from bot.tables import Alarm, Hold, Human, Snapshot

_GRACE: Final = 10.0
"""After an interruption, how long a player has to click before their panel is taken to be stale."""
_KNOCK_ON_CLICK: Final = 60.0
"""Seconds after a refusal until a click at the table leads to another try."""
_LINGER_CHECK_EVERY: Final = 300.0
_LINGER_CHECKS: Final = 12


class Messages:
    """All that one table has in Discord."""

    def __init__(self, depot: Depot, snapshot: Snapshot, *, up_to_date: bool) -> None:
        self._depot = depot
        self.feed = Feed(depot, snapshot, self._delivered)
        self.viewers: dict[int, Viewer] = {}
        self.public = PublicTable(depot, self.feed, self._table_moved, up_to_date=up_to_date)
        self.pings = Pings(depot, self.feed, self.viewers)
        self._guard = ClockGuard(depot, self.feed, self._is_told)
        self.lingering: Alarm | None = None
        self._grace = Alarm(depot.clock, self._doubt_panels)

    def viewer(self, user_id: int) -> Viewer:
        if user_id not in self.viewers:
            self.viewers[user_id] = Viewer(self._depot, self.feed, user_id, self.pings.nudge)
        return self.viewers[user_id]

    def assume_seen(self, *, interrupted: bool) -> None:
        """Tokens are not stored, so what the panels of a table just loaded show is a guess."""
        for human in self.feed.table.playing:
            if human.user_id is not None:
                viewer = self.viewer(human.user_id)
                if not (viewer.is_awaited and self.feed.table.hold is Hold.UNSEEN):
                    viewer.seen = viewer.delivered = viewer.focus
        if interrupted:
            self._grace.set(self._depot.clock.now() + _GRACE)

    def nudge(self) -> None:
        for panel in self._panels():
            panel.nudge()
        self.pings.nudge()
        self.public.nudge()
        self._guard.review()

    def clicked_here(self, lacking: str | None, *, in_private_thread: bool) -> None:
        """Take what a click in the table's channel shows of that channel."""
        feed = self.feed
        mended, feed.lacking = feed.lacking and not lacking, lacking
        feed.channel.is_private_thread = in_private_thread
        if mended:
            feed.refusal = None
        if mended or (feed.refusal and self._depot.clock.now() > feed.refused_at + _KNOCK_ON_CLICK):
            self.knock()

    def knock(self) -> None:
        """Try the channel again now."""
        self.feed.refused_at = self._depot.clock.now()
        self.pings.retry_now()
        self.public.retry_now()

    def close(self) -> None:
        self._grace.cancel()
        self._guard.close()
        self.stop_lingering()
        for lane in (self.public, self.pings, *self._panels()):
            lane.close()

    def discard(self) -> None:
        """Close, and undo the reference cycles, which only a rare full collection would free."""
        self.close()
        for viewer in self.viewers.values():
            viewer.panel = None
        self.viewers.clear()
        self.feed.on_delivery = lambda: None
        del self.public, self._grace, self._guard

    def stop_lingering(self) -> None:
        if self.lingering is not None:
            self.lingering.cancel()

    def _panels(self) -> list[Panel]:
        return [viewer.panel for viewer in self.viewers.values() if viewer.panel is not None]

    def _delivered(self) -> None:
        for panel in self._panels():
            panel.nudge()
        self._guard.review()

    def _is_told(self, human: Human) -> bool:
        viewer = self.viewers.get(human.user_id or 0)
        return (viewer is not None and viewer.delivered == viewer.focus) or self.pings.has_told(
            human
        )

    def _table_moved(self) -> None:
        for panel in self._panels():
            panel.table_moved()

    def _doubt_panels(self) -> None:
        for viewer in self.viewers.values():
            if viewer.panel is None:
                viewer.seen = viewer.delivered = None
        self.pings.nudge()
        self._guard.review()


class Courier:
    """A `Watcher` of tables."""

    def __init__(self, depot: Depot) -> None:
        self.depot = depot
        self._tables: dict[int, Messages] = {}
        self._uses = count(1)
        depot.metrics.delivery_backlog.set_function(lambda: depot.backlog)

    def loaded(self, snapshot: Snapshot, interrupted: bool) -> None:
        table = snapshot.table
        if table.id not in self._tables:
            posted = "table" in table.posts or table.ending is not None
            # An outage has moved the deadline that it shows, by enough to matter.
            moved = (table.deadline or 0) - table.waiting_since > 1.05 * table.clock
            up_to_date = posted and not interrupted and not moved
            messages = Messages(self.depot, snapshot, up_to_date=up_to_date)
            self._tables[table.id] = messages
            messages.assume_seen(interrupted=interrupted)
        self._tables[table.id].stop_lingering()
        self.changed(snapshot)

    def changed(self, snapshot: Snapshot) -> None:
        self.messages(snapshot).nudge()

    def unloaded(self, table_id: int, checks: int = _LINGER_CHECKS) -> None:
        """Its messages are kept on for a while if Discord has still to take their last state."""
        messages, clock = self._tables.get(table_id), self.depot.clock
        if messages is None:
            return
        if checks and not (messages.public.is_idle and messages.pings.is_idle):
            messages.stop_lingering()
            messages.lingering = Alarm(clock, lambda: self.unloaded(table_id, checks - 1))
            messages.lingering.set(clock.now() + _LINGER_CHECK_EVERY)
        else:
            self._tables.pop(table_id).discard()

    def messages(self, snapshot: Snapshot) -> Messages:
        """For a snapshot that a change has given, so that the table is in memory."""
        table_id = snapshot.table.id
        if (messages := self._tables.get(table_id)) and messages.feed.is_left_by(snapshot):
            self._tables.pop(table_id).discard()
        if table_id not in self._tables:
            self._tables[table_id] = Messages(self.depot, snapshot, up_to_date=False)
        messages = self._tables[table_id]
        messages.feed.take(snapshot)
        return messages

    def use(self, snapshot: Snapshot, user_id: int) -> Viewer:
        viewer = self.messages(snapshot).viewer(user_id)
        viewer.used = next(self._uses)
        return viewer

    def last_used(self, user_id: int, table_ids: Iterable[int]) -> int | None:
        """Which of these tables the person used last, if that is known."""
        loaded = (self._tables[table_id] for table_id in table_ids if table_id in self._tables)
        viewers = (messages.viewers[user_id] for messages in loaded if user_id in messages.viewers)
        latest = max(viewers, key=lambda viewer: viewer.used, default=None)
        return latest.feed.table.id if latest is not None and latest.used else None

    def preferences_changed(self, user_id: int) -> None:
        """Draw again all that depends on them: the person's panels, and their public tables."""
        for messages in self._tables.values():
            viewer = messages.viewers.get(user_id)
            if viewer is not None and viewer.panel is not None:
                viewer.panel.doubt()
            if messages.feed.table.human(user_id) and not messages.feed.table.ending:
                messages.public.doubt()

    def message_sent(self, post: Posted, *, ours: bool) -> None:
        if (channel := self.depot.channels.get(post.channel_id)) is not None:
            channel.saw(post.message_id, ours=ours)
            if ours and post.announced_thread is not None:
                channel.announced(post.announced_thread, post.message_id)
            if channel.is_shut and not ours:  # A message from there shows that the bot is let in.
                channel.is_shut = False
                for messages in self._tables.values():
                    if messages.feed.channel is channel:
                        messages.knock()

    def message_deleted(self, channel_id: int, message_id: int) -> None:
        if (channel := self.depot.channels.get(channel_id)) is not None:
            channel.lost(message_id)
            for messages in self._tables.values():
                if messages.feed.message_id == message_id:
                    messages.public.deleted()

    async def close(self) -> None:
        for messages in self._tables.values():
            messages.close()
        await self.depot.tasks.close(grace=2)
        self.depot.budgets.close()

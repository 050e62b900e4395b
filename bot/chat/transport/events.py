"""Reads only the gateway events that the bot uses, and keeps nothing else about a server.

Left alone, discord.py builds and caches every channel, role and emoji of every server, again for
each new session. Interactions carry all that we need of their channel and member.
"""

from __future__ import annotations

from typing import Any, Final, NamedTuple

import discord

from bot.chat.transport.internals import event_parsers

Json = dict[str, Any]

_AS_THEY_COME: Final = ("RESUMED", "GUILD_DELETE", "MESSAGE_DELETE", "MESSAGE_DELETE_BULK")
_THREAD_CREATED: Final = 18
_EPHEMERAL: Final = 1 << 6


class Posted(NamedTuple):
    channel_id: int
    message_id: int
    author_id: int
    announced_thread: str | None
    """Its name, if this is Discord's own line that a thread was started."""


def read_only_what_is_used(client: discord.Client) -> None:
    """Replace the library's parsers. Ours dispatch the events that `Gateway` names `on_raw_…`."""
    parsers = event_parsers(client)
    library = dict(parsers)

    def is_new(guild: Json) -> bool:
        return client.get_guild(int(guild["id"])) is None

    def ready(data: Json) -> None:
        library["READY"](data | {"guilds": [*filter(is_new, data["guilds"])]})

    def guild_created(data: Json) -> None:
        # The library needs an entry for a server, or it would build one for each click there.
        if is_new(data):
            library["GUILD_CREATE"]({"id": data["id"]})

    def interaction(data: Json) -> None:
        if "message" in data:  # Every click carries its whole message.
            data = data | {"message": data["message"] | {"components": []}}
        library["INTERACTION_CREATE"](data)

    def message(data: Json) -> None:
        if not data.get("flags", 0) & _EPHEMERAL:
            ids = data["channel_id"], data["id"], data["author"]["id"]
            announced = data["content"] if data.get("type") == _THREAD_CREATED else None
            channel_id, message_id, author_id = map(int, ids)
            client.dispatch("raw_post", Posted(channel_id, message_id, author_id, announced))

    def channel_gone(data: Json) -> None:
        client.dispatch("raw_channel_gone", int(data["id"]))

    def thread(data: Json) -> None:
        locked = bool(data.get("thread_metadata", {}).get("locked"))
        client.dispatch("raw_thread_state", int(data["id"]), locked)

    parsers.update(dict.fromkeys(library.keys() - _AS_THEY_COME, lambda _: None))
    parsers.update(
        READY=ready,
        GUILD_CREATE=guild_created,
        INTERACTION_CREATE=interaction,
        MESSAGE_CREATE=message,
        CHANNEL_DELETE=channel_gone,
        THREAD_DELETE=channel_gone,
        THREAD_UPDATE=thread,
    )

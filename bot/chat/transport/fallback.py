"""Sends a screen, or failing that its text: nothing is said only by a picture or an emoji."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.chat.components import GALLERY, Screen
from bot.chat.deck import without_emojis
from bot.chat.transport.failures import Trouble, WireError

log = logging.getLogger(__name__)


class Sent(NamedTuple):
    message_id: int
    lost_picture: bool = False


async def send_or_simplify(
    send: Callable[[Screen], Awaitable[int]],
    screen: Screen,
    on_bad_emoji: Callable[[], None],
    *,
    retry: bool = True,
) -> Sent:
    try:
        return Sent(await send(screen))
    except WireError as error:
        refusal = error
    if refusal.trouble not in (Trouble.REJECTED, Trouble.FORBIDDEN):
        raise refusal
    # Discord does not always say which part it objects to.
    blames_emoji = "emoji" in str(refusal).lower()
    if blames_emoji and retry:  # Now and then it refuses one that is valid.
        return await send_or_simplify(send, screen, on_bad_emoji, retry=False)
    plainer = screen if blames_emoji else _without_pictures(screen)
    lost_picture = plainer is not screen
    if not lost_picture and refusal.trouble is Trouble.REJECTED:
        plainer = without_emojis(screen)
    if plainer == screen:
        raise refusal
    log.warning("Discord refused a message, which is sent in a plainer form: %s", refusal)
    sent = await send_or_simplify(send, plainer, on_bad_emoji, retry=False)
    if not lost_picture:
        on_bad_emoji()
    return Sent(sent.message_id, sent.lost_picture or lost_picture)


def _without_pictures(screen: Screen) -> Screen:
    components = [
        part | {"components": [child for child in part["components"] if child["type"] != GALLERY]}
        if "components" in part
        else part
        for part in screen.components
    ]
    if components == screen.components:
        return screen
    return screen._replace(components=components, uploads=(), keeps_uploads=False)

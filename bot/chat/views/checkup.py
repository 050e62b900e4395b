"""What `Check this channel` posts, and its report."""

from __future__ import annotations

import platform
from collections.abc import Sequence
from enum import StrEnum
from importlib.metadata import version
from typing import Final, Literal, NamedTuple

from bot.art import Picture
from bot.chat import ids
from bot.chat.components import Accent, Screen, Style, button, line, row, screen, text
from bot.chat.transport.wire import Trouble
from bot.engine import QUEEN_OF_SPADES
from bot.text import Reader


class Step(StrEnum):
    PRIVATE_EDIT = "Edit a private message"
    FOLLOW_UP = "Send a private follow-up"
    POST = "Post"
    EDIT = "Edit a post"
    PICTURE = "Edit a picture in"
    EMOJI = "Show an emoji button"
    PING = "Ping"
    THREAD = "Open a thread and post in it"
    DELETE = "Delete"
    CLOSE_THREAD = "Close the thread"


class Finding(NamedTuple):
    step: Step
    outcome: Literal["ok", "FAILED", "skipped"]
    detail: str | None = None
    trouble: Trouble | None = None


_LONGEST_DETAIL: Final = 160
_REMEDIES: Final = {
    Trouble.PASSING: "Discord was slow, limited or down. Check again in a minute.",
    Trouble.NO_ACCESS: "Give me View Channel here. In a private thread, mention me to add me.",
    Trouble.LOCKED: "Unlock this thread, or play in another channel.",
    Trouble.TOKEN_DEAD: "The host's clock or connection may be slow. Check again.",
}
_SEND: Final = (
    "Give me Send Messages here, or Send Messages in Threads, and see that AutoMod lets me."
)
_IF_REFUSED: Final = {
    Step.POST: _SEND,
    Step.PING: _SEND,
    Step.PICTURE: "Give me Attach Files here. Until then, tables show no picture.",
    Step.EMOJI: "If it fails again, restart the bot, which uploads any missing emoji.",
    Step.THREAD: "Give me Create Public Threads and Send Messages in Threads, or keep tables here.",
    Step.DELETE: "Delete the check's messages by hand.",
    Step.CLOSE_THREAD: "Delete the check's thread by hand.",
}
_UNKNOWN: Final = "This may be my fault. Please paste this into a bug report."


def progress(content: str) -> Screen:
    return line(content)


def trial_message(picture: Picture | None = None, *, edited: bool = False) -> Screen:
    again = " It can be edited." * edited
    return screen(text(f"I am checking this channel, and will delete this.{again}"), picture)


def trial_emoji(reader: Reader) -> Screen:
    card = button(None, ids.make("check"), emoji=reader.emoji(QUEEN_OF_SPADES), disabled=True)
    return line("Still checking…", card)


def trial_ping(user_id: int) -> Screen:
    content = f"<@{user_id}> this is the ping that you asked me to check."
    return Screen([], mentions=(user_id,), content=content)


def report(findings: Sequence[Finding], channel_kind: str, permissions: int) -> Screen:
    """The block names no person, server or secret, so that it can be pasted anywhere."""
    failed = sum(finding.outcome == "FAILED" for finding in findings)
    lines = [
        f"hearts-bot {version('hearts-bot')}, discord.py {version('discord.py')}",
        f"Python {platform.python_version()} on {platform.system()}",
        f"Channel: {channel_kind}, permissions {permissions}",
        *(part for finding in findings for part in _told(finding)),
    ]
    title = f"### Checks that failed: {failed}" if failed else "### Nothing failed"
    return screen(
        text(title, "```", *lines, "```", "-# You can paste this into a bug report."),
        row(
            button("Check again", ids.make("check"), Style.PRIMARY),
            button("Back", ids.make("admin")),
        ),
        accent=Accent.QUIET if failed else Accent.FELT,
    )


def _told(finding: Finding) -> list[str]:
    detail = " ".join((finding.detail or "").replace("`", "'").split())[:_LONGEST_DETAIL]
    lines = [f"{finding.outcome}: {finding.step}" + f" ({detail})" * bool(detail)]
    if finding.trouble is not None:
        remedy = _REMEDIES.get(finding.trouble) or _IF_REFUSED.get(finding.step, _UNKNOWN)
        lines.append(f"  Remedy: {remedy}")
    return lines

"""`/hearts export` and `/hearts forget`."""

from __future__ import annotations

from typing import Final

from bot.chat import ids
from bot.chat.components import (
    Accent,
    Screen,
    Style,
    Upload,
    button,
    divider,
    line,
    row,
    screen,
    text,
)
from bot.chat.context import Call, Route
from bot.chat.ids import Click
from bot.chat.transport.wire import Trouble, WireError
from bot.club import ExportFile
from bot.play.work import Desk
from bot.tables import CommitFailed, ReadFailed, Refusal

_DESK: Final = Desk("exports", places=3)
_FILE: Final = 13


async def export(call: Call) -> None:
    with _DESK.place(call.person.id):
        await call.reply.acknowledge()
        try:
            async for file in call.club.export(call.person.id):
                await call.reply.private(_with_file(call, file))
        except WireError as error:
            if error.trouble not in (Trouble.REJECTED, Trouble.FORBIDDEN):
                raise
            raise Refusal("Discord refused the file here. Try this in a DM with me.") from None


async def ask_to_forget(call: Call) -> None:
    await call.reply.private(
        screen(
            text(
                "### Erase everything about you?",
                "In every server, you leave your tables and lose your wins, rating, places on "
                "the boards and settings. **This cannot be undone.**",
            ),
            divider(),
            text(
                "Other people keep their games, with no name on your seat. Messages that are "
                "already in a channel stay there. `/hearts export` gives you a copy first."
            ),
            row(
                button("Erase me", ids.make("forget", 0, "yes"), Style.DANGER),
                button("Cancel", ids.make("forget", 0, "no")),
            ),
            accent=Accent.QUIET,
        )
    )


async def forget(call: Call, click: Click) -> None:
    if click.word(0) != "yes":
        await call.show(line("Nothing was erased."))
        return
    try:
        await call.club.forget(call.tables, call.person.id)
    except (CommitFailed, ReadFailed):
        # The usual answer, that nothing changed, may not be true of work in several steps.
        raise Refusal("The database is not answering, so this is unfinished. Try again.") from None
    await call.show(line("You are forgotten. If you play again, you start afresh."))


def _with_file(call: Call, file: ExportFile) -> Screen:
    note = "A game's cards are included once it is over, and a daily deal's once its day is."
    title, about = "### Your data", "This is everything that I store about you, as JSON."
    if file.number > 1 or not file.is_last:
        title += f", part {file.number}"
        about = "Everything that I store about you comes in parts, as JSON. "
        about += "This is the last one." if file.is_last else "Another one follows."
    return screen(
        text(
            title,
            about,
            call.reader.small(note),
        ),
        {"type": _FILE, "file": {"url": f"attachment://{file.filename}"}},
        accent=Accent.QUIET,
    )._replace(uploads=(Upload(file.filename, file.data),))


ROUTES: Final = {"forget": Route(forget, on_panel=False)}

"""How a daily deal went."""

from __future__ import annotations

from bot.chat import ids, names
from bot.chat.components import Screen, Style, beside, button, divider, row, screen, text
from bot.chat.views import phrases
from bot.chat.views.boards import board_lines, paging
from bot.club import Attempt, Board, Line, Par, date_of
from bot.tables import DAY
from bot.text import Reader


def result_screen(
    attempt: Attempt, par: Par, board: Board | None, today: int, reader: Reader
) -> Screen:
    def points(line: Line) -> str:
        return phrases.count(line.value, "point") if reader.words else f"**{line.value}**"

    table_id, score = attempt.table_id or 0, attempt.score
    share = None
    if score is not None and not attempt.is_late:
        words = share_line(attempt.day, score, par)
        post = button("Share", ids.make("share", table_id), Style.PRIMARY)
        share = beside(f"To share: {words}" if reader.words else f"`{words}`", post)
    stand_in = None
    if par.level != "expert":
        stand_in = f"The expert is not available, so {_rival(par)} played in its place."
    review = None
    if attempt.day < today:
        next_one = "Today's deal is ready: `/hearts daily`."
        review = None if score is None else button("Review", ids.make("review", table_id, 1))
    else:
        also = "" if score is None else ", and `/hearts review` then shows this one"
        next_one = f"The next deal comes <t:{(today + 1) * DAY}:R>{also}."
    return screen(
        text(f"### Daily deal, {_date(attempt.day)}", *_verdict(attempt, par, reader), stand_in),
        board and divider(),
        board and text("**In this server**, lowest first", *board_lines(board, points, reader)),
        board and paging(board, ids.make("daily", table_id)),
        divider(),
        share,
        text(reader.small(next_one)),
        row(review),
    )


def shared_screen(name: str, day: int, score: int, par: Par) -> Screen:
    invitation = "-# `/hearts daily` deals you the same cards."
    return screen(text(f"**{names.escape(name)}** · {share_line(day, score, par)}", invitation))


def share_line(day: int, score: int, par: Par) -> str:
    """It gives no score, since a 0 or a 26 would hint at a moon."""
    return f"Hearts daily, {_date(day)}: {_against(par, score)}"


def _verdict(attempt: Attempt, par: Par, reader: Reader) -> list[str | None]:
    theirs = f"{_rival(par)} scored {par.score}"
    if attempt.score is None:
        return [f"You did not play it out, so you have no score. {theirs.capitalize()}."]
    scores = f"## You {attempt.score} · {par.level.capitalize()} {par.score}"
    if reader.words:
        scores = f"You scored {attempt.score}, and {theirs}."
    return [
        scores,
        f"On the same cards, you are {_against(par, attempt.score)}.",
        "You finished after midnight, UTC, so this is on no board." if attempt.is_late else None,
    ]


def _against(par: Par, score: int) -> str:
    if not (lead := par.score - score):
        return f"level with {_rival(par)}"
    side = "ahead of" if lead > 0 else "behind"
    return f"{phrases.count(abs(lead), 'point')} {side} {_rival(par)}"


def _rival(par: Par) -> str:
    return "the expert" if par.level == "expert" else f"the {par.level} computer"


def _date(day: int) -> str:
    date = date_of(day)
    return f"{date.day} {date:%B}"

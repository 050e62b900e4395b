"""The panel: the whole game, as one person sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple

from bot.chat import ids, names
from bot.chat.components import (
    Accent,
    Component,
    Screen,
    Style,
    beside,
    button,
    divider,
    line,
    row,
    screen,
    text,
    with_footnote,
)
from bot.chat.views import endings, hand, phrases, scores
from bot.chat.views.confirmations import staying_away
from bot.chat.views.directory import describe
from bot.chat.views.lobby import house_rules, lobby_panel
from bot.chat.views.pages import more_page, rules_page, settings_page
from bot.chat.views.refusals import explain
from bot.chat.views.table import closing_buttons
from bot.club import Preferences, RatingChange, Wins
from bot.engine import Card, SeatView
from bot.tables import Ending, PlayerView, Presence, Status, TableView, not_seated
from bot.text import Reader

_TIMED_OUT: Final = "Your time ran out, so a computer made your last move."

Page = Literal["house", "more", "rules", "settings"]


class Aside(NamedTuple):
    """Shown under the hand until the next click."""

    topic: Literal["scores", "cards"]
    page: int | None = None
    wins: Wins | None = None


class Extras(NamedTuple):
    """What the last click asked to see. None of it is needed to carry on after a restart."""

    notice: str | None = None
    offer: Component | None = None
    """A button beside the notice."""
    chosen: Card | None = None
    aside: Aside | None = None
    page: Page | Screen | None = None
    """In place of the hand, until its owner goes back, or the game starts or ends."""
    warning: str | None = None
    """Of trouble with the table's channel, for as long as it lasts."""

    @property
    def quoted(self) -> str | None:
        return "\n".join(f"> {part}" for part in (self.warning, self.notice) if part) or None


def panel(
    player: PlayerView,
    reader: Reader,
    preferences: Preferences,
    extras: Extras,
    wins: Mapping[int, Wins],
    rating: RatingChange | None = None,
) -> Screen:
    """`wins` and `rating` are what a game that is over has led to."""
    table, view = player.table, player.cards
    notice = extras.quoted
    if table.status is Status.OVER:
        return _game_over(player, reader, notice, wins, rating)
    if isinstance(extras.page, Screen):
        page = extras.page
    elif table.status is Status.LOBBY:
        hosting = extras.page == "house" and player.me is table.host
        return house_rules(player, notice) if hosting else lobby_panel(player, notice)
    elif view is None:
        return _not_playing(player, notice)
    elif extras.page == "more":
        page = more_page(player, notice)
    elif extras.page == "rules":
        page = rules_page(table.options, table.format, reader, table.id)
    elif extras.page == "settings":
        page = settings_page(preferences, table.id)
    else:
        return _in_play(player, view, reader, preferences, extras)
    return _with_turn(page, player)


def outsider_panel(table: TableView, user_id: int, reader: Reader) -> Screen:
    """For someone whose panel has outlived their seat."""
    human = table.outsider(user_id)
    if table.format.joinable and human is None and not table.ending:
        join = button("Join", ids.make("join", table.id), Style.SUCCESS)
        return line("You are not sitting at this table, but you can join it.", join)
    offer = button("New table", ids.make("rematch", table.id, "apart"))
    return line(explain(reader, not_seated(table, user_id)), offer)


def _with_turn(page: Screen, player: PlayerView) -> Screen:
    """A page hides the hand, so it has to say when the hand is wanted."""
    if player.me.presence is Presence.AWAY:
        return with_footnote(
            page, "**You are away, so a computer is playing for you.**", Accent.QUIET
        )
    missed = _TIMED_OUT if player.me.timeouts else ""
    if not player.is_awaited:
        return with_footnote(page, missed, Accent.QUIET) if missed else page
    deadline = player.table.deadline
    clock = "" if deadline is None else f" Time is up <t:{int(deadline)}:R>."
    return with_footnote(page, f"{missed} **It is your turn.**{clock}".lstrip(), Accent.YOUR_MOVE)


def _in_play(
    player: PlayerView, view: SeatView, reader: Reader, preferences: Preferences, extras: Extras
) -> Screen:
    table, seats = player.table, names.seats(player.table, you=view.seat)
    chosen = extras.chosen if player.is_awaited and extras.chosen in view.legal_cards else None
    has_result = phrases.fresh_result(table) is not None
    top = [
        f"### {_headline(player, view, reader, chosen)}",
        *phrases.progress(table, view, reader),
        *(reader.small(news) for news in _news(player)),
        *(phrases.round_result(table, reader, view.seat) if has_result else ()),
        extras.quoted,
    ]
    large = view.is_passing or preferences.style == "dropdown"
    held = hand.written(view, reader, preferences, large=large)
    if view.is_passing:
        body = [held, _passing(player, view, seats, reader)]
        controls = (
            hand.pass_controls(player, view, reader, preferences) if player.is_awaited else []
        )
    else:
        top.append(_last_news(player, view, seats, reader))
        body = [phrases.trick(view, seats, reader)]
        controls = hand.play_controls(player, view, reader, preferences, chosen)
    if table.paused:
        controls = [row(button("Resume", ids.make("resume", table.id), Style.SUCCESS))]
    aside = extras.aside
    if aside is None:
        bottom = reader.small(phrases.scores(table, view, seats, reader, first=view.seat))
    else:
        bottom = _aside(player, view, seats, reader, preferences, aside)
    # Short of room, it is the copy of the card buttons that goes.
    repeats_hand = not view.is_passing and (aside is None or large or reader.words)
    heading = "\n".join(filter(None, top))
    review = (
        button("Review", ids.make("review", table.id, len(table.sheet))) if has_result else None
    )
    return screen(
        text(heading) if extras.offer is None else beside(heading, extras.offer),
        divider(),
        text(*body),
        *controls,
        divider(),
        text(held if repeats_hand else None, bottom),
        scores.paging(table, aside.page, "scores") if aside and aside.topic == "scores" else None,
        accent=Accent.YOUR_MOVE if player.is_awaited else Accent.QUIET,
        below=_controls(player, review),
    )


def _headline(player: PlayerView, view: SeatView, reader: Reader, chosen: Card | None) -> str:
    seats = names.seats(player.table, you=view.seat)
    if player.me.presence is Presence.AWAY and player.table.is_running:
        return "A computer is playing for you"
    if not player.is_awaited:
        return phrases.awaiting(player.table, seats)
    if view.is_passing:
        return f"Pass three cards to {seats[view.passes_to]}"
    if chosen is not None:
        return f"Your turn: press Play for {reader.card(chosen)}"
    led = view.trick.suit
    if led is None:
        opening = f"lead {reader.card(view.rules.opening_card)}"
        any_card = "lead any card" if view.legal_cards == view.hand else "lead, but not a heart"
        return f"Your turn: {any_card if view.tricks else opening}"
    if view.legal_cards[0].suit is led:
        return f"Your turn: follow {led.plural}"
    free = "any card" if view.legal_cards == view.hand else "no penalty card yet"
    return f"Your turn: no {led.plural}, so {free}"


def _news(player: PlayerView) -> list[str]:
    news = phrases.absences(player.table, you=player.me.id)
    if player.me.presence is Presence.AWAY:
        news.append("**You are away.** Press Refresh to take your seat back.")
    elif player.me.timeouts:
        news.append(_TIMED_OUT)
    if player.me is player.table.host and any(
        h.presence is Presence.ASKING for h in player.table.humans
    ):
        news.append("Press More to answer the request.")
    if player.me.wants_end and len(player.table.playing) == 1:
        news.append("Everyone else has left, so your vote to end cannot pass.")
    elif player.me.wants_end:
        news.append("You have asked to end the game. You can withdraw that under More.")
    return news


def _passing(
    player: PlayerView, view: SeatView, seats: Sequence[str], reader: Reader
) -> str | None:
    if view.passed:
        return f"You passed {reader.cards(view.passed)} to {seats[view.passes_to]}."
    return (
        f"Press Pass to send {reader.cards(player.picked)}{reader.stop}" if player.picked else None
    )


def _last_news(
    player: PlayerView, view: SeatView, seats: Sequence[str], reader: Reader
) -> str | None:
    if view.tricks:
        return phrases.last_trick(player.table, view.tricks[-1], seats, reader)
    if view.received:
        return f"{seats[view.receives_from]} passed you {reader.cards(view.received)}{reader.stop}"
    return None


def _aside(
    player: PlayerView,
    view: SeatView,
    seats: Sequence[str],
    reader: Reader,
    preferences: Preferences,
    aside: Aside,
) -> str | None:
    if aside.topic == "scores":
        sheet = scores.sheet(player.table, reader, aside.page)
        tally = "" if aside.wins is None else f"\n{scores.win_count(aside.wins)}"
        now = phrases.scores(player.table, view, seats, reader, first=view.seat)
        if player.table.format.set_deal:
            return f"**Scores**, for one round\n{now}"
        return f"**Scores**, to {view.rules.target}\n{now}\n{sheet}{tally}"
    if not player.table.options.memory_aid:
        return "This table plays without the memory aid."
    return hand.memory_aid(view, seats, reader, preferences)


def _controls(player: PlayerView, review: Component | None) -> list[Component | None]:
    table = player.table
    refresh = button("Refresh", ids.make("refresh", table.id))
    crowded = table.options.memory_aid and table.hints_on  # A phone's row holds four.
    first = row(
        button("Scores", ids.make("scores", table.id)),
        button("Cards", ids.make("cards", table.id)) if table.options.memory_aid else None,
        button("Hint", ids.make("hint", table.id, table.position)) if table.hints_on else None,
        None if crowded else refresh,
        button("More", ids.make("page", table.id, "more")),
    )
    return [first, row(refresh if crowded else None, review)]


def _not_playing(player: PlayerView, notice: str | None) -> Screen:
    table = player.table
    if player.me.presence is Presence.LEFT:
        kept = "A computer has your cards, and your seat is kept for you."
        where = f"-# {names.escape(describe(table))}"
        title, note = "You have left", f"{where}\n{kept}\n{staying_away(player.me.verdict)}"
        buttons = [button("Return to my seat", ids.make("join", table.id), Style.PRIMARY)]
    else:
        asking = player.me.presence is Presence.ASKING
        title = "Waiting for the host to approve" if asking else "Waiting for the next deal"
        note = "You take a computer's seat, with its score, at the next deal."
        buttons = [
            button("Refresh", ids.make("refresh", table.id)),
            button("Leave", ids.make("leave", table.id)),
        ]
    return screen(text(f"### {title}", notice, note), row(*buttons), accent=Accent.QUIET)


def _game_over(
    player: PlayerView,
    reader: Reader,
    notice: str | None,
    wins: Mapping[int, Wins],
    rating: RatingChange | None,
) -> Screen:
    table, me = player.table, player.me
    last = phrases.round_result(table, reader, me.seat) if table.ending is Ending.FINISHED else []
    if table.format.set_deal:
        label = "See how you did" if last else "See how others did"
        buttons = [button(label, ids.make("daily", table.id), Style.PRIMARY)]
    else:
        buttons = closing_buttons(table)
    places = endings.standings(table, reader, wins, me.seat)
    return screen(
        text(endings.headline(table, me.seat), notice, *places),
        text(endings.own_verdict(me), *endings.rating(table, me, rating)),
        divider() if last else None,
        text(*last),
        row(*buttons),
    )

"""The panel: the whole game, as one person sees it."""

from __future__ import annotations

from collections.abc import Mapping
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
from bot.chat.names import Seats
from bot.chat.views import endings, hand, refusals, results, scores, status, tricks
from bot.chat.views.confirmations import staying_away
from bot.chat.views.directory import describe
from bot.chat.views.lobby import house_rules, lobby_panel
from bot.chat.views.pages import more_page, rules_page, settings_page
from bot.chat.views.points import running_scores, win_count
from bot.chat.views.table import closing_buttons
from bot.club import Preferences, RatingChange, Wins
from bot.engine import Card, SeatView
from bot.tables import Ending, PlayerView, Presence, Status, TableView, not_seated
from bot.text import Reader, mark

_TIMED_OUT: Final = mark("Your time ran out, so a computer made your last move.")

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
    reader: Reader,
    player: PlayerView,
    preferences: Preferences,
    extras: Extras,
    wins: Mapping[int, Wins],
    rating: RatingChange | None = None,
) -> Screen:
    """`wins` and `rating` are what a game that is over has led to."""
    table, view = player.table, player.cards
    notice = extras.quoted
    if table.status is Status.OVER:
        return _game_over(reader, player, notice, wins, rating)
    if isinstance(extras.page, Screen):
        page = extras.page
    elif table.status is Status.LOBBY:
        hosting = extras.page == "house" and player.me is table.host
        return (
            house_rules(reader, player, notice) if hosting else lobby_panel(reader, player, notice)
        )
    elif view is None:
        return _not_playing(reader, player, notice)
    elif extras.page == "more":
        page = more_page(reader, player, notice)
    elif extras.page == "rules":
        page = rules_page(reader, table.options, table.format, table.id)
    elif extras.page == "settings":
        page = settings_page(reader, preferences, table.id)
    else:
        return _in_play(reader, player, view, preferences, extras)
    return _with_turn(reader, page, player)


def outsider_panel(reader: Reader, table: TableView, user_id: int) -> Screen:
    """For someone whose panel has outlived their seat."""
    human = table.outsider(user_id)
    if table.format.joinable and human is None and not table.ending:
        join = button(reader.say("Join"), ids.make("join", table.id), Style.SUCCESS)
        return line(reader.say("You are not sitting at this table, but you can join it."), join)
    offer = button(reader.say("New table"), ids.make("rematch", table.id, "apart"))
    return line(refusals.explain(reader, not_seated(table, user_id)), offer)


def _with_turn(reader: Reader, page: Screen, player: PlayerView) -> Screen:
    """A page hides the hand, so it has to say when the hand is wanted."""
    if player.me.presence is Presence.AWAY:
        away = reader.say("**You are away, so a computer is playing for you.**")
        return with_footnote(page, away, Accent.QUIET)
    notes = [reader.say(_TIMED_OUT)] if player.me.timeouts else []
    if not player.is_awaited:
        return with_footnote(page, notes[0], Accent.QUIET) if notes else page
    notes.append(reader.say("**It is your turn.**"))
    if (deadline := player.table.deadline) is not None:
        notes.append(reader.say("Time is up {when}.", when=status.countdown(deadline)))
    return with_footnote(page, " ".join(notes), Accent.YOUR_MOVE)


def _in_play(
    reader: Reader, player: PlayerView, view: SeatView, preferences: Preferences, extras: Extras
) -> Screen:
    table, seats = player.table, names.seats(reader, player.table, you=view.seat)
    chosen = extras.chosen if player.is_awaited and extras.chosen in view.legal_cards else None
    has_result = results.fresh_result(table) is not None
    top = [
        f"### {_headline(reader, player, view, seats, chosen)}",
        *status.progress(reader, table, view),
        *(reader.small(news) for news in _news(reader, player)),
        *(results.round_result(reader, table, view.seat) if has_result else ()),
        extras.quoted,
    ]
    large = view.is_passing or preferences.style == "dropdown"
    held = hand.written(reader, view, preferences, large=large)
    if view.is_passing:
        body = [held, _passing(reader, player, view, seats)]
        controls = (
            hand.pass_controls(reader, player, view, preferences) if player.is_awaited else []
        )
    else:
        top.append(_last_news(reader, player, view, seats))
        body = [tricks.current_trick(reader, view, seats)]
        controls = hand.play_controls(reader, player, view, preferences, chosen)
    if table.paused:
        controls = [row(button(reader.say("Resume"), ids.make("resume", table.id), Style.SUCCESS))]
    aside = extras.aside
    if aside is None:
        bottom = reader.small(running_scores(reader, table, view, seats))
    else:
        bottom = _aside(reader, player, view, seats, preferences, aside)
    # Short of room, it is the copy of the card buttons that goes.
    repeats_hand = not view.is_passing and (aside is None or large or reader.words)
    heading = "\n".join(filter(None, top))
    review = (
        button(reader.say_as("button", "Review"), ids.make("review", table.id, len(table.sheet)))
        if has_result
        else None
    )
    return screen(
        text(heading) if extras.offer is None else beside(heading, extras.offer),
        divider(),
        text(*body),
        *controls,
        divider(),
        text(held if repeats_hand else None, bottom),
        scores.paging(reader, table, aside.page, "scores")
        if aside and aside.topic == "scores"
        else None,
        accent=Accent.YOUR_MOVE if player.is_awaited else Accent.QUIET,
        below=_controls(reader, player, review),
    )


def _headline(
    reader: Reader, player: PlayerView, view: SeatView, seats: Seats, chosen: Card | None
) -> str:
    if player.me.presence is Presence.AWAY and player.table.is_running:
        return reader.say("A computer is playing for you")
    if not player.is_awaited:
        return status.awaiting(reader, player.table, seats)
    if view.is_passing:
        return reader.say("Pass three cards to {name}", name=seats[view.passes_to])
    if chosen is not None:
        return reader.say("Your turn: press Play for {card}", card=reader.card(chosen))
    led, any_card = view.trick.suit, view.legal_cards == view.hand
    if led is None:
        if not view.tricks:
            return reader.say("Your turn: lead {card}", card=reader.card(view.rules.opening_card))
        if any_card:
            return reader.say("Your turn: lead any card")
        return reader.say("Your turn: lead, but not a heart")
    suit = reader.suit_name(led)
    if view.legal_cards[0].suit is led:
        return reader.say("Your turn: follow {suit}", suit=suit)
    if any_card:
        return reader.say("Your turn: no {suit}, so any card", suit=suit)
    return reader.say("Your turn: no {suit}, so no penalty card yet", suit=suit)


def _news(reader: Reader, player: PlayerView) -> list[str]:
    table, me = player.table, player.me
    news = status.absences(reader, table, you=me.id)
    if me.presence is Presence.AWAY:
        news.append(reader.say("**You are away.** Press Refresh to take your seat back."))
    elif me.timeouts:
        news.append(reader.say(_TIMED_OUT))
    if me is table.host and any(human.presence is Presence.ASKING for human in table.humans):
        news.append(reader.say("Press More to answer the request."))
    if me.wants_end and len(table.playing) == 1:
        news.append(reader.say("Everyone else has left, so your vote to end cannot pass."))
    elif me.wants_end:
        news.append(reader.say("You have asked to end the game. You can withdraw that under More."))
    return news


def _passing(reader: Reader, player: PlayerView, view: SeatView, seats: Seats) -> str | None:
    if view.passed:
        return hand.own_pass(reader, view, seats)
    if not player.picked:
        return None
    return reader.say("Press Pass to send {cards}", cards=reader.cards(player.picked)) + reader.stop


def _last_news(reader: Reader, player: PlayerView, view: SeatView, seats: Seats) -> str | None:
    if view.tricks:
        return tricks.last_trick(reader, player.table.rules, view.tricks[-1], seats)
    if not view.received:
        return None
    name, cards = seats[view.receives_from], reader.cards(view.received)
    return reader.say("{name} passed you {cards}", name=name, cards=cards) + reader.stop


def _aside(
    reader: Reader,
    player: PlayerView,
    view: SeatView,
    seats: Seats,
    preferences: Preferences,
    aside: Aside,
) -> str | None:
    table = player.table
    if aside.topic == "scores":
        now = running_scores(reader, table, view, seats)
        if table.format.set_deal:
            return "\n".join((reader.say("**Scores**, for one round"), now))
        title = reader.say("**Scores**, to {target}", target=view.rules.target)
        tally = [] if aside.wins is None else [win_count(reader, aside.wins)]
        return "\n".join((title, now, scores.sheet(reader, table, aside.page), *tally))
    if not table.options.memory_aid:
        return reader.say("This table plays without the memory aid.")
    return hand.memory_aid(reader, view, seats, preferences)


def _controls(
    reader: Reader, player: PlayerView, review: Component | None
) -> list[Component | None]:
    table = player.table
    refresh = button(reader.say("Refresh"), ids.make("refresh", table.id))
    crowded = table.options.memory_aid and table.hints_on  # A phone's row holds four.
    first = row(
        button(reader.say("Scores"), ids.make("scores", table.id)),
        button(reader.say("Cards"), ids.make("cards", table.id))
        if table.options.memory_aid
        else None,
        button(reader.say("Hint"), ids.make("hint", table.id, table.position))
        if table.hints_on
        else None,
        None if crowded else refresh,
        button(reader.say("More"), ids.make("page", table.id, "more")),
    )
    return [first, row(refresh if crowded else None, review)]


def _not_playing(reader: Reader, player: PlayerView, notice: str | None) -> Screen:
    table = player.table
    if player.me.presence is Presence.LEFT:
        title = reader.say("You have left")
        notes = [
            f"-# {names.escape(describe(reader, table))}",
            reader.say("A computer has your cards, and your seat is kept for you."),
            staying_away(reader, player.me.verdict),
        ]
        buttons = [
            button(reader.say("Return to my seat"), ids.make("join", table.id), Style.PRIMARY)
        ]
    else:
        if player.me.presence is Presence.ASKING:
            title = reader.say("Waiting for the host to approve")
        else:
            title = reader.say("Waiting for the next deal")
        notes = [reader.say("You take a computer's seat, with its score, at the next deal.")]
        buttons = [
            button(reader.say("Refresh"), ids.make("refresh", table.id)),
            button(reader.say("Leave"), ids.make("leave", table.id)),
        ]
    return screen(text(f"### {title}", notice, *notes), row(*buttons), accent=Accent.QUIET)


def _game_over(
    reader: Reader,
    player: PlayerView,
    notice: str | None,
    wins: Mapping[int, Wins],
    rating: RatingChange | None,
) -> Screen:
    table, me = player.table, player.me
    last = results.round_result(reader, table, me.seat) if table.ending is Ending.FINISHED else []
    if table.format.set_deal:
        label = reader.say("See how you did") if last else reader.say("See how others did")
        buttons = [button(label, ids.make("daily", table.id), Style.PRIMARY)]
    else:
        buttons = closing_buttons(reader, table)
    places = endings.standings(reader, table, wins, me.seat)
    return screen(
        text(endings.headline(reader, table, me.seat), notice, *places),
        text(endings.own_verdict(reader, me), *endings.rating(reader, table, me, rating)),
        divider() if last else None,
        text(*last),
        row(*buttons),
    )

"""The costliest decisions of a finished round, judged on what the seat knew at the time."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from bot.ai import computer, rank
from bot.engine import Card, Round, SeatView

_NAMED = 3
_SCREEN_DEALS = 64
_PROOF_DEALS = 384
# A round has about ten decisions, so two standard errors would often blame a sound one.
_STANDARD_ERRORS = 3.0
_SMALLEST_LOSS = 0.25


class Mistake(NamedTuple):
    """A decision that clearly cost points."""

    trick: int
    """The trick's number from 1, or 0 for the pass."""
    played: tuple[Card, ...]
    better: tuple[Card, ...]
    loss: float
    """The expected points that `better` would have saved."""


class Review(NamedTuple):
    """How one seat played one round."""

    mistakes: tuple[Mistake, ...]
    """The three costliest, worst first."""
    loss: float
    """The sum over every clear mistake, named or not."""


def review(round: Round, seat: int, chosen: Container[int] | None = None) -> Review:
    """Judge a seat's decisions: all of them, or those whose `Mistake.trick` is in `chosen`.

    Raises `SearchUnavailable` where the search cannot be compiled. `second_opinions` needs none.
    """
    judged = (
        _judge(trick, view, played)
        for trick, view, played in _decisions(round, seat)
        if chosen is None or trick in chosen
    )
    mistakes = sorted(filter(None, judged), key=lambda mistake: -mistake.loss)
    return Review(tuple(mistakes[:_NAMED]), sum((mistake.loss for mistake in mistakes), 0.0))


def second_opinions(
    round: Round, seat: int, chosen: Container[int] | None = None
) -> dict[int, tuple[Card, ...]]:
    """What `hard` would have chosen, by trick, wherever that differs from the seat's choice."""
    hard, opinions = computer("hard"), {}
    for trick, view, played in _decisions(round, seat):
        if chosen is None or trick in chosen:
            cards = (hard.choose_card(view),) if trick else hard.choose_pass(view)
            if set(cards) != set(played):
                opinions[trick] = cards
    return opinions


def _decisions(finished: Round, seat: int) -> Iterator[tuple[int, SeatView, tuple[Card, ...]]]:
    """Replay the round, and stop wherever the seat had a choice that could matter."""
    if not finished.is_over:
        raise ValueError("a round cannot be reviewed until it is over")
    finished.hand(seat)  # Refuses a seat that is not at the table.
    state = Round.from_hands(finished.rules, finished.dealt, finished.number, finished.totals)
    if state.is_passing:
        yield 0, state.view(seat), finished.passes[seat]
    for passer in state.to_pass:
        state = state.pass_cards(passer, finished.passes[passer])
    for player, card in finished.public_view().plays:
        if player == seat and len(state.legal_cards()) > 1:
            view = state.view(seat)
            if not view.is_settled:
                yield len(state.tricks) + 1, view, (card,)
        state = state.play(card)


def _judge(trick: int, view: SeatView, played: tuple[Card, ...]) -> Mistake | None:
    """One sample of deals nominates a better choice, and another measures the gap.

    The best of many noisy estimates is flattered by its luck. Fresh deals do not share that luck.
    """
    screened = rank(view, seed=1, deals=_SCREEN_DEALS, include=played if view.is_passing else ())
    better = screened[0].cards
    if next(each for each in screened if each.cards == played).loss < _SMALLEST_LOSS / 2:
        return None
    worse = rank(view, seed=2, deals=_PROOF_DEALS, among=(played, better))[-1]
    if worse.cards != played or worse.loss < max(_STANDARD_ERRORS * worse.error, _SMALLEST_LOSS):
        return None
    return Mistake(trick, played, better, worse.loss)

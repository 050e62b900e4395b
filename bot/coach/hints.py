"""The expert's choice, with a reason."""

from contextlib import suppress
from typing import NamedTuple

from bot.ai import SearchUnavailable, can_search, computer
from bot.coach.card_reasons import card_reason
from bot.coach.pass_reasons import pass_reason
from bot.coach.reasons import Advice
from bot.coach.wording import explain_in_english
from bot.engine import Card, SeatView


class Hint(NamedTuple):
    """Three cards to pass or one to play, and one sentence that is true of the position."""

    cards: tuple[Card, ...]
    reason: str


def advise(view: SeatView) -> Advice:
    """What `expert` would do in this seat, or `hard` while `can_search()` is false.

    Raises `ValueError` if the seat has nothing to decide.
    """
    return _advice(view, by_expert=can_search())


def hint(view: SeatView, seed: int = 0) -> Hint:
    """What `expert` would do in this seat. Raises `ValueError` if it has nothing to decide.

    Where the search cannot be compiled, this is `quick_hint`.
    """
    with suppress(SearchUnavailable):
        return _in_english(_advice(view, by_expert=True, seed=seed))
    return quick_hint(view)


def quick_hint(view: SeatView) -> Hint:
    """What `hard` would do, which needs no search. A second sentence says so."""
    return _in_english(_advice(view, by_expert=False))


def _advice(view: SeatView, *, by_expert: bool, seed: int = 0) -> Advice:
    player = computer("expert" if by_expert else "hard", seed)
    if view.is_passing:
        cards = player.choose_pass(view)
        return Advice(cards, pass_reason(view, cards), by_expert)
    card = player.choose_card(view)
    return Advice((card,), card_reason(view, card), by_expert)


def _in_english(advice: Advice) -> Hint:
    return Hint(advice.cards, explain_in_english(advice))

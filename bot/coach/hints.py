"""The expert's choice, with a reason."""

from typing import NamedTuple

from bot.ai import Player, SearchUnavailable, computer
from bot.coach.card_reasons import card_reason
from bot.coach.pass_reasons import pass_reason
from bot.engine import Card, SeatView

_WITHOUT_SEARCH = "The expert is not available, so this hint is from the hard computer."


class Hint(NamedTuple):
    """Three cards to pass or one to play, and one sentence that is true of the position."""

    cards: tuple[Card, ...]
    reason: str


def hint(view: SeatView, seed: int = 0) -> Hint:
    """What `expert` would do in this seat. Raises `ValueError` if it has nothing to decide.

    Where the search cannot be compiled, this is `quick_hint`.
    """
    try:
        return _advice(computer("expert", seed), view)
    except SearchUnavailable:
        return quick_hint(view)


def quick_hint(view: SeatView) -> Hint:
    """What `hard` would do, which needs no search. A second sentence says so."""
    cards, reason = _advice(computer("hard"), view)
    return Hint(cards, f"{reason} {_WITHOUT_SEARCH}")


def _advice(player: Player, view: SeatView) -> Hint:
    if view.is_passing:
        cards = player.choose_pass(view)
        return Hint(cards, pass_reason(view, cards))
    card = player.choose_card(view)
    return Hint((card,), card_reason(view, card))

"""The expert's choice, with a reason."""

from typing import NamedTuple

from bot.ai import computer
from bot.coach.card_reasons import card_reason
from bot.coach.pass_reasons import pass_reason
from bot.engine import Card, SeatView


class Hint(NamedTuple):
    """Three cards to pass or one to play, and one sentence that is true of the position."""

    cards: tuple[Card, ...]
    reason: str


def hint(view: SeatView, seed: int = 0) -> Hint:
    """What `expert` would do in this seat. Raises `ValueError` if it has nothing to decide."""
    expert = computer("expert", seed)
    if view.is_passing:
        cards = expert.choose_pass(view)
        return Hint(cards, pass_reason(view, cards))
    card = expert.choose_card(view)
    return Hint((card,), card_reason(view, card))

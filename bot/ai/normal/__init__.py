"""The default level, which plays as a good guide teaches."""

from bot.ai.counting import Count
from bot.ai.normal import moon, passing, play
from bot.ai.player import passable, playable
from bot.engine import Card, SeatView


class Normal:
    """Rules of thumb on top of card counting. It needs no randomness."""

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        passable(view)
        return moon.dominant_pass(view) or passing.safe_pass(view)

    def choose_card(self, view: SeatView) -> Card:
        legal = playable(view)
        if len(legal) == 1:
            return legal[0]
        count = Count(view)
        if moon.is_dominant(count):
            return moon.shoot(count)
        return moon.defend(count) or play.safe_card(count)

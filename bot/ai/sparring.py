"""Players for measuring others by. Neither is offered at a table."""

from dataclasses import dataclass

from bot.ai.counting import Count
from bot.ai.normal import Normal, moon
from bot.ai.player import dice, passable, playable
from bot.engine import PASS_SIZE, Card, SeatView


@dataclass(frozen=True, slots=True)
class RandomPlayer:
    """Any legal move, each as likely as the next."""

    seed: int = 0

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        return tuple(sorted(dice(self.seed, view).sample(passable(view), PASS_SIZE)))

    def choose_card(self, view: SeatView) -> Card:
        return dice(self.seed, view).choice(playable(view))


@dataclass(frozen=True, slots=True)
class Shooter:
    """Tries for the moon with every hand, and plays as `normal` once it is stopped."""

    seed: int = 0

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        passable(view)
        return moon.moon_pass(view)

    def choose_card(self, view: SeatView) -> Card:
        playable(view)
        count = Count(view)
        return (
            moon.shoot(count) if count.takers in ([], [view.seat]) else Normal().choose_card(view)
        )

"""The default level, which plays as a good guide teaches."""

from dataclasses import replace

from bot.ai.counting import Count
from bot.ai.normal import ending, moon, passing, play, stakes
from bot.ai.player import passable, playable
from bot.engine import Card, SeatView


class Normal:
    """Card counting and rules of thumb, checked in the last tricks. It needs no randomness."""

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        passable(view)
        return moon.dominant_pass(view) or passing.safe_pass(view)

    def choose_card(self, view: SeatView) -> Card:
        legal = playable(view)
        if len(legal) == 1:
            return legal[0]
        count = Count(view)
        habit = _by_habit(count)
        return ending.best_card(count, habit) if ending.matters(count) else habit


def _by_habit(count: Count) -> Card:
    if moon.is_dominant(count) and not stakes.moon_loses(count):
        return moon.shoot(count)
    verdicts, defence = stakes.trick_verdicts(count), moon.defend(count)
    if defence and verdicts.get(defence) != stakes.LOST:
        return defence
    if len(set(verdicts.values())) > 1:
        best = max(verdicts.values())
        cards = tuple([card for card in verdicts if verdicts[card] == best])
        return play.safe_card(Count(replace(count.view, legal_cards=cards)))
    return defence or play.safe_card(count)

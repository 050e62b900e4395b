"""Plays a guessed deal to the end of the round, with `reflexes` in every seat."""

from typing import Final

from bot.ai.counting import Count
from bot.ai.normal.bits import ABOVE, HEARTS, SUIT, bit, pack
from bot.ai.normal.reflexes import reflexes_for
from bot.ai.normal.stakes import Finish

# In place of the one seat that has taken penalty cards.
_NOBODY: Final = -1
_SEVERAL: Final = -2
_ALARM: Final = 6  # the points from which a sole taker is thought to be shooting


class Playout:
    """A position, from which any number of deals can be played."""

    def __init__(self, count: Count) -> None:
        view, players = count.view, count.view.rules.players
        best = view.trick.best
        self._seat, self._broken, self._to_come = view.seat, view.hearts_broken, count.to_come
        self._reflexes = reflexes_for(view.rules)
        self._points = list(view.points) if view.rules.jack_of_diamonds else count.penalties
        self._taker = _SEVERAL if len(count.takers) > 1 else (*count.takers, _NOBODY)[0]
        self._sun = view.rules.sun and all(trick.winner == self._taker for trick in view.tricks)
        self._held = pack(view.hand) | sum(map(pack, count.out))
        self._table, self._pot = pack(view.trick.cards), view.trick.points(view.rules)
        self._top, self._winner = (bit(best.card), best.seat) if best else (0, view.seat)
        self._after = [[*range(seat + 1, players), *range(seat)] for seat in range(players)]

    def finish(self, deal: list[int], card: int, *, shoots: bool) -> Finish:
        """How the round ends if the seat plays `card`, and then `shoots` or avoids points."""
        me, play = self._seat, self._reflexes
        hands, points, taker, sun = deal[:], self._points[:], self._taker, self._sun
        top, winner, to_come, broken = self._top, self._winner, self._to_come, self._broken
        held, table, pot = self._held ^ card, self._table | card, self._pot + play.worth[card]
        hands[me] ^= card
        if not top or card & ABOVE[top]:
            top, winner = card, me
        alarm = taker >= 0 and points[taker] >= _ALARM
        while True:
            for seat in to_come:
                hand = hands[seat]
                card = hand & SUIT[top] or hand
                if card & card - 1:  # more than one is legal
                    if seat == taker and (shoots if seat == me else alarm):
                        card = play.shoot(card, held ^ hand, top)
                    elif alarm and seat != taker:
                        beaten = winner != taker and taker not in to_come[to_come.index(seat) :]
                        card = play.defend(card, held ^ hand, top, table, beaten=beaten)
                    elif card & SUIT[top]:
                        card = play.follow(card, held ^ hand, top, pot, last=seat == to_come[-1])
                    else:
                        card = play.discard(card, held ^ hand)
                hands[seat] = hand ^ card
                held ^= card
                table |= card
                pot += play.worth[card]
                if card & ABOVE[top]:
                    top, winner = card, seat
            points[winner] += pot
            sun = sun and winner == taker
            if table & play.penalties and winner != taker:
                taker = winner if taker == _NOBODY else _SEVERAL
            if not held & (held if sun else play.penalties | play.jack):
                return Finish(tuple(points), taker if taker >= 0 else None, sun)
            alarm = taker >= 0 and points[taker] >= _ALARM
            broken = broken or table & play.breakers > 0
            shooting = winner == taker and (shoots if winner == me else alarm)
            top = self._lead(hands[winner], held, broken, shooting, alarm and winner != taker)
            hands[winner] ^= top
            held, table, pot, to_come = held ^ top, top, play.worth[top], self._after[winner]

    def _lead(self, hand: int, held: int, broken: bool, shooting: bool, defending: bool) -> int:
        cards = hand if broken else hand & ~HEARTS or hand
        if not cards & cards - 1:
            return cards
        if shooting:
            return self._reflexes.shoot_lead(cards, held ^ hand)
        return self._reflexes.lead(cards, held ^ hand, defending=defending)

"""What the network is told: the position as the seat on turn knows it, and each card it may choose.

Ranks are mostly measured against the unseen cards, because a nine is low or high only by them.
Nothing here reads another seat's hand, or a pass that this seat neither made nor received.
"""

from __future__ import annotations

from typing import Final

from bot.ai.strong import state as st
from bot.ai.strong.bits import (
    ACE,
    DIAMONDS,
    HEARTS,
    JACK,
    KING,
    QUEEN,
    SPADES,
    SUIT,
    above,
    below,
    count,
    highest,
    lowest,
    suit_of,
)
from bot.ai.strong.network import Floats
from bot.ai.strong.payoff import highest_total, urgency
from bot.ai.strong.state import State

TABLE_FEATURES: Final = 40
"""The position starts with this many features that are the same for an onlooker."""

_TOP_SPADES: Final = KING | ACE
LOW_SPADES: Final = SPADES & (QUEEN - 1)
_TOP_DIAMONDS: Final = DIAMONDS & -(2 * JACK)
_ONE_OF_EACH: Final = 1 | 1 << 13 | 1 << 26 | 1 << 39
LOW_CARDS: Final = 0b0000000111111 * _ONE_OF_EACH
HIGH_CARDS: Final = 0b1111000000000 * _ONE_OF_EACH


def put(row: Floats, at: int, values: tuple[float, ...]) -> int:
    """Write values from `at` on, and return the next free place."""
    for offset in range(len(values)):
        row[at + offset] = values[offset]
    return at + len(values)


def flag(value: int) -> float:
    return 1.0 if value else 0.0


def height(card: int, among: int) -> float:
    """Where a card stands among others of its suit: near 0 under all of them, 1 over all."""
    return (count(among & below(card)) + 0.25) / (count(among & suit_of(card)) + 0.25)


def low_end(cards: int, among: int) -> float:
    return height(lowest(cards), among) if cards else 0.0


def high_end(cards: int, among: int) -> float:
    return height(highest(cards), among) if cards else 0.0


def standing(state: State, seat: int) -> int:
    """A seat's total with this round's points so far."""
    total: int = state[st.TOTAL + seat]
    return total + st.points(state, state[st.TAKEN + seat])


def danger(state: State, seat: int) -> float:
    """How near a seat is to ending the game: 0 when far, 1 at the target."""
    room: int = state[st.TARGET] - standing(state, seat)
    return min(max(1 - room / 32, 0.0), 1.0) + 0.5 * (room <= 0)


def lead(state: State, seat: int) -> float:
    """How far a seat is under the best of the others, squashed into -1 to 1."""
    best = 1 << 30
    for step in range(1, state[st.PLAYERS]):
        best = min(best, standing(state, st.seat_after(state, seat, step)))
    gap = best - standing(state, seat)
    return gap / (abs(gap) + 15)


def unseen_cards(state: State) -> int:
    me = state[st.TURN]
    gone: int = state[st.PLAYED] | state[st.HAND + me]
    dealt: int = state[st.DEALT]
    return dealt & ~gone


def known_cards(state: State, seat: int) -> int:
    """The cards that the seat on turn passed to `seat` and has not seen since."""
    me = state[st.TURN]
    if st.seat_after(state, me, state[st.OFFSET]) != seat:
        return 0
    cards: int = state[st.PASSED + me] & ~state[st.PLAYED]
    return cards


def received_cards(state: State) -> int:
    giver = st.seat_after(state, state[st.TURN], state[st.PLAYERS] - state[st.OFFSET])
    cards: int = 0 if state[st.PASSING] else state[st.PASSED + giver]
    return cards


def still_to_play(state: State) -> int:
    """How many seats play to this trick after the seat on turn."""
    players: int = state[st.PLAYERS]
    return players - 1 - count(state[st.TRICK])


def possible_cards(state: State, seats: int) -> int:
    """The cards that any of the next `seats` seats may hold."""
    me, cards = state[st.TURN], 0
    free = unseen_cards(state) & ~state[st.PASSED + me]
    for step in range(1, seats + 1):
        seat = st.seat_after(state, me, step)
        cards |= free & ~state[st.LACKS + seat] | known_cards(state, seat)
    return cards


def _voids(state: State, suit: int, seats: int) -> int:
    """How many of the next `seats` seats are known to lack a suit."""
    live, voids = unseen_cards(state) & suit, 0
    for step in range(1, seats + 1):
        voids += not live & ~state[st.LACKS + st.seat_after(state, state[st.TURN], step)]
    return voids


# fmt: off
def describe_position(state: State, row: Floats) -> int:
    """Write the position's features, and return how many there are."""
    at = _describe_table(state, row)
    at = _describe_seat(state, row, at)
    for suit in range(4):
        at = _describe_suit(state, SUIT << 13 * suit, row, at)
    for slot in range(3):
        at = _describe_opponent(state, _opponent(state, slot), row, at)
    return at


def _describe_table(state: State, row: Floats) -> int:
    players, offset, trick = state[st.PLAYERS], state[st.OFFSET], state[st.TRICK]
    passing, taker = state[st.PASSING], st.sole_taker(state)
    picked = count(state[st.PASSED + state[st.TURN]])
    live = state[st.DEALT] & ~state[st.PLAYED]
    left = count(state[st.HAND + state[st.TURN]])
    led = state[st.TOP] // 13 if trick else -1
    at = put(row, 0, (
        flag(players == 3), flag(players == 5), flag(players == 6),
        flag(state[st.FIRST_TRICK_POINTS]), flag(state[st.QUEEN_BREAKS]), flag(state[st.SUN]),
        flag(state[st.MOON] == st.SUBTRACT), flag(state[st.MOON] == st.BEST),
        flag(state[st.OMNIBUS]), flag(state[st.MARIA]), flag(state[st.HALVES]),
        flag(passing), flag(picked == 1), flag(picked == 2),
        flag(offset == 0), flag(offset == 1), flag(offset == players - 1),
        left / 10, flag(not passing and not state[st.TRICKS]), flag(left <= 3),
    ))
    return put(row, at, (
        flag(state[st.BROKEN]), flag(not passing and not trick),
        flag(still_to_play(state) == 0), count(trick) / (players - 1),
        flag(led == 0), flag(led == 1), flag(led == 2), flag(led == 3),
        st.points(state, trick) / 13, count(trick & HEARTS) / 2, flag(trick & QUEEN),
        flag(trick & JACK * state[st.OMNIBUS]), height(state[st.TOP], live) if trick else 0.0,
        count(live & HEARTS) / 13, flag(live & QUEEN), flag(live & JACK * state[st.OMNIBUS]),
        flag(taker == -1), flag(taker == -2), urgency(state),
        max(1 - (state[st.TARGET] - highest_total(state)) / 40, 0.0),
    ))


def _describe_seat(state: State, row: Floats, at: int) -> int:
    me, omnibus, taker = state[st.TURN], state[st.OMNIBUS], st.sole_taker(state)
    hand, unseen, received = state[st.HAND + me], unseen_cards(state), received_cards(state)
    later = possible_cards(state, still_to_play(state))
    winner = state[st.TOP_SEAT] if state[st.TRICK] else -3
    at = put(row, at, (
        flag(hand & QUEEN), flag(hand & KING), flag(hand & ACE), count(hand & LOW_SPADES) / 4,
        count(unseen & _TOP_SPADES) / 2, flag(unseen & QUEEN), flag(later & QUEEN),
        flag(hand & JACK * omnibus), omnibus * count(hand & _TOP_DIAMONDS) / 2,
        omnibus * count(unseen & _TOP_DIAMONDS) / 2, flag(later & JACK * omnibus),
        count(received & LOW_CARDS) / 2, count(received & HIGH_CARDS) / 3,
        count(received & HEARTS) / 2, flag(received & (QUEEN | _TOP_SPADES)),
    ))
    return put(row, at, (
        st.points(state, state[st.TAKEN + me]) / 13, flag(taker == me),
        flag(state[st.SUN] and state[st.WON + me] == state[st.TRICKS]),
        lead(state, me), danger(state, me), flag(taker == winner),
        count(state[st.TAKEN + taker] & HEARTS) / 6 if taker >= 0 else 0.0,
        lead(state, winner) if winner >= 0 else 0.0, danger(state, winner) if winner >= 0 else 0.0,
    ))


def _describe_suit(state: State, suit: int, row: Floats, at: int) -> int:
    mine, theirs = state[st.HAND + state[st.TURN]] & suit, unseen_cards(state) & suit
    second = mine & (mine - 1)
    under_top = mine & ~(1 << highest(mine)) if mine else 0
    winners = mine & above(highest(theirs)) if theirs else mine
    losers = mine & below(lowest(theirs)) if theirs else 0
    return put(row, at, (
        count(mine) / 4, flag(not mine), flag(count(mine) == 1),
        count(theirs) / 8, flag(not theirs),
        low_end(mine, theirs), low_end(second, theirs), low_end(second & (second - 1), theirs),
        high_end(mine, theirs), high_end(under_top, theirs),
        count(winners) / 2, count(losers) / 2,
        _voids(state, suit, state[st.PLAYERS] - 1) / 2,
        count(state[st.PASSED + state[st.TURN]] & theirs) / 2,
    ))


def _opponent(state: State, slot: int) -> int:
    """The seat on the left, on the right, or the one between that matters most (-1 for none)."""
    me, players = state[st.TURN], state[st.PLAYERS]
    if slot < 2:
        return st.seat_after(state, me, players - 1 if slot else 1)
    chosen, most = -1, -1
    for step in range(2, players - 1):
        seat = st.seat_after(state, me, step)
        weight = 2 * count(state[st.TAKEN + seat] & state[st.PENALTIES])
        weight += known_cards(state, seat) != 0
        if weight > most:
            chosen, most = seat, weight
    return chosen


def _describe_opponent(state: State, seat: int, row: Floats, at: int) -> int:
    if seat < 0:
        for place in range(at, at + 24):
            row[place] = 0.0
        return at + 24
    me, players, unseen = state[st.TURN], state[st.PLAYERS], unseen_cards(state)
    for index in range(4):
        suit = SUIT << 13 * index
        at = put(row, at, (
            flag(not suit & ~state[st.LACKS + seat]),
            high_end(state[st.LATEST + seat] & suit, unseen),
        ))
    known = known_cards(state, seat)
    led, discarded = state[st.LED + seat], state[st.DISCARDED + seat]
    distance = seat - me + players * (seat < me)
    return put(row, at, (
        st.points(state, state[st.TAKEN + seat]) / 13, flag(st.sole_taker(state) == seat),
        state[st.WON + seat] / 4, flag(state[st.TRICK] and state[st.TOP_SEAT] == seat),
        flag(distance <= still_to_play(state)), flag(distance == players - state[st.OFFSET]),
        flag(known & QUEEN), flag(known & _TOP_SPADES),
        count(led & HIGH_CARDS) / 2, flag(led & LOW_SPADES), count(led & HEARTS) / 2,
        count(discarded & LOW_CARDS & ~HEARTS) / 2, flag(discarded and unseen & QUEEN),
        count(discarded & HEARTS) / 2, lead(state, seat), danger(state, seat),
    ))


def describe_card(state: State, card: int, row: Floats) -> int:
    """Write the features of playing or passing a card, and return how many there are."""
    me, bit, suit = state[st.TURN], 1 << card, suit_of(card)
    hand, unseen = state[st.HAND + me], unseen_cards(state)
    rest, theirs = hand & suit & ~bit, unseen & suit
    under, over = count(theirs & below(card)), count(theirs & above(card))
    at = put(row, 0, (
        flag(card // 13 == 0), flag(bit & DIAMONDS), flag(bit & SPADES), flag(bit & HEARTS),
        card % 13 / 12, flag(bit & QUEEN), flag(bit & _TOP_SPADES and unseen & QUEEN),
        flag(bit & JACK * state[st.OMNIBUS]), st.points(state, bit) / 13,
        flag(bit & _TOP_DIAMONDS and state[st.OMNIBUS] and (hand | unseen) & JACK),
        flag(bit & LOW_SPADES and unseen & QUEEN), flag(bit & SPADES and hand & QUEEN),
        under / 5, over / 5, height(card, theirs),
        flag(over == 0), flag(under == 0), flag(over == 1), flag(under == 1), flag(under == 2),
    ))
    at = put(row, at, (
        count(rest & below(card)) / 3, count(rest & above(card)) / 3,
        flag(not rest & below(card)), flag(not rest & above(card)),
        flag(not rest), flag(count(rest) == 1), flag(0 < count(theirs) < state[st.PLAYERS] - 1),
        low_end(rest, theirs), low_end(rest & (rest - 1), theirs), high_end(rest, theirs),
        count(state[st.PASSED + me] & theirs & above(card)) / 2,
        count(state[st.PASSED + me] & theirs & below(card)) / 2,
        flag(received_cards(state) & suit), flag(bit & state[st.OPENING]),
        flag(theirs == 0),
    ))
    return _describe_effect(state, card, row, at)


def _describe_effect(state: State, card: int, row: Floats, at: int) -> int:
    """What the card does to the trick."""
    trick, suit, playing = state[st.TRICK], suit_of(card), not state[st.PASSING]
    tops = playing and (not trick or above(state[st.TOP]) >> card & 1 == 1)
    seats = still_to_play(state) if playing else 0
    later, voids = possible_cards(state, seats) & suit, _voids(state, suit, seats)
    able = state[st.PLAYERS] - 1 - _voids(state, suit, state[st.PLAYERS] - 1)
    threats = count(later & above(card))
    holds = flag(tops)
    for _ in range(threats):
        holds *= 1 - (seats - voids) / max(able, 1)
    winner = state[st.TURN] if tops or not playing else state[st.TOP_SEAT]
    worth = st.points(state, trick | 1 << card)
    excess = standing(state, winner) + worth - state[st.TARGET]
    penalty, taker = (trick | 1 << card) & state[st.PENALTIES], st.sole_taker(state)
    return put(row, at, (
        flag(tops), flag(trick and not suit >> state[st.TOP] & 1), flag(tops and not threats),
        holds, flag(tops and later and not later & below(card)), flag(tops) * worth / 13,
        flag(tops) * voids / 2, flag(tops and later & QUEEN & below(card)),
        flag(tops) * (seats - voids) / max(count(unseen_cards(state) & suit), 1),
        flag(playing and worth > 0 and excess >= 0), flag(state[st.HALVES] and excess == 0),
        flag(penalty and taker >= 0 and taker != winner), flag(penalty and taker == winner),
    ))
# fmt: on

"""Who probably holds an unseen card, judged by the cards that each seat chose to play.

A seat that ducked with the five when the nine would have ducked too seldom holds the nine. Clues
record such passed-over cards, and a small network weighs them.
"""

from __future__ import annotations

import math
from typing import Final

from bot.ai.strong import state as st
from bot.ai.strong.bits import ACE, HEARTS, JACK, KING, QUEEN, SUIT, above, below, count, suit_of
from bot.ai.strong.features import (
    HIGH_CARDS,
    LOW_CARDS,
    LOW_SPADES,
    flag,
    height,
    put,
    received_cards,
    still_to_play,
    unseen_cards,
)
from bot.ai.strong.network import Floats
from bot.ai.strong.state import State

# Clues are sets of cards, by seat and kind. Each way of playing has three kinds: the cards of the
# suit that were lower, that were higher, and that would have changed who was winning.
_LEAD, _DISCARD, _DUCK, _FREE_DUCK, _TOP, _FREE_TOP, _COSTLY_TOP, SHOWN = range(0, 22, 3)
CLUES: Final = SHOWN + 1


def note_clues(state: State, card: int, clues: State) -> None:
    """Add what a play says about the seat on turn. Call it before the move."""
    top, trick, mine = state[st.TOP], state[st.TRICK], clues[state[st.TURN]]
    free = not state[st.TRICKS] or not still_to_play(state)
    costly = st.points(state, trick) > 0
    if not trick:
        way, across = _LEAD, 0
    elif not suit_of(top) >> card & 1:
        way, across = _DISCARD, state[st.DEALT] & ~suit_of(card) if card % 13 < 7 else 0
    elif card < top:
        way, across = _FREE_DUCK if free and not costly else _DUCK, above(top)
    else:
        way, across = _COSTLY_TOP if costly else _FREE_TOP if free else _TOP, below(top)
    mine[way] |= below(card) & ~across
    mine[way + 1] |= above(card) & ~across
    mine[way + 2] |= across
    mine[SHOWN] |= 1 << card


def hidden_cards(state: State) -> int:
    """The cards whose place the seat on turn does not know."""
    cards: int = unseen_cards(state) & ~state[st.PASSED + state[st.TURN]]
    return cards


def room(state: State, clues: State, seat: int) -> int:
    """How many of the hidden cards a seat holds."""
    me = state[st.TURN]
    if seat == me:
        return 0
    held: int = count(state[st.DEALT]) // state[st.PLAYERS] - count(clues[seat, SHOWN])
    if seat == st.seat_after(state, me, state[st.OFFSET]):
        held -= count(state[st.PASSED + me] & ~state[st.PLAYED])
    return held


def may_hold(state: State, clues: State, seat: int, card: int) -> bool:
    return room(state, clues, seat) > 0 and not state[st.LACKS + seat] >> card & 1


# fmt: off
def describe_holding(state: State, clues: State, seat: int, card: int, row: Floats) -> int:
    """Write the features of `seat` holding `card`, and return how many there are."""
    for kind in range(SHOWN):
        row[kind] = clues[seat, kind] >> card & 1
    me, bit, suit, hidden = state[st.TURN], 1 << card, suit_of(card), hidden_cards(state)
    shown, led, discarded = clues[seat, SHOWN], state[st.LED + seat], state[st.DISCARDED + seat]
    possible = hidden & ~state[st.LACKS + seat]
    gave = st.seat_after(state, seat, state[st.OFFSET]) == me
    got = st.seat_after(state, me, state[st.OFFSET]) == seat
    gift = received_cards(state) if gave else 0
    density = room(state, clues, seat) / count(possible)
    at = put(row, SHOWN, (
        flag(bit & SUIT), flag(card // 13 == 2), flag(bit & HEARTS), card % 13 / 12,
        height(card, hidden), flag(bit & QUEEN), flag(bit & (KING | ACE)),
        flag(bit & JACK * state[st.OMNIBUS]), flag(bit & (KING | ACE) * state[st.MARIA]),
        flag(state[st.PLAYED] & QUEEN), flag(state[st.HAND + me] & QUEEN),
        flag(state[st.OFFSET] == 0), flag(state[st.PLAYERS] > 4), count(hidden) / 30,
        count(hidden & suit) / 6, flag(state[st.BROKEN]), flag(st.sole_taker(state) == -2),
        density, math.log(density) / 2, flag(gave), flag(got),
    ))
    return put(row, at, (
        count(gift & above(card)) / 1.5, count(gift & below(card)) / 1.5,
        count(gift & LOW_CARDS) / 2, flag(gift & (QUEEN | KING | ACE)), flag(gift & HEARTS),
        flag(got) * count(state[st.PASSED + me] & suit) / 2,
        count(shown & above(card)) / 2, count(shown & below(card)) / 2,
        count(shown & state[st.PASSED + me] & suit) / 2,
        count(led & suit) / 2, count(led & ~suit) / 2, count(led & HIGH_CARDS) / 2,
        flag(led & LOW_SPADES), flag(shown & QUEEN), flag(shown & (KING | ACE)),
        count(discarded) / 2, count(discarded & suit) / 2, count(discarded & HEARTS) / 2,
        flag(discarded and not state[st.TRICKS] > 1), count(discarded & LOW_CARDS) / 2,
        flag(st.sole_taker(state) == seat), state[st.WON + seat] / 4,
    ))
# fmt: on

"""Scripted opponents, so that the network meets more than its own habits."""

from __future__ import annotations

from typing import Final

from bot.ai.strong import state as st
from bot.ai.strong.bits import ACE, HEARTS, KING, QUEEN, SPADES, above, count, lowest, suit_of
from bot.ai.strong.features import flag, height, still_to_play, unseen_cards
from bot.ai.strong.state import State

# A lineup gives each seat one of these, or the number of a past self from 1.
LEARNER: Final = 0
DUCKER: Final = -1
SHOOTER: Final = -2


def scripted_card(state: State, cards: int, player: int) -> int:
    """A ducker avoids tricks. A shooter goes for them until someone else has a penalty card."""
    taker = st.sole_taker(state)
    shooting = player == SHOOTER and (taker == -1 or taker == state[st.TURN])
    best, most = -1, -1e9
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        appeal = _shooting_appeal(state, card) if shooting else _ducking_appeal(state, card)
        if appeal > most:
            best, most = card, appeal
    return best


def _ducking_appeal(state: State, card: int) -> float:
    hand, unseen, trick = state[st.HAND + state[st.TURN]], unseen_cards(state), state[st.TRICK]
    high, worth = height(card, unseen), st.points(state, 1 << card)
    exposed = (1 << card) & (QUEEN | KING | ACE) != 0 and (hand | unseen) & QUEEN != 0
    if state[st.PASSING] or (trick and not suit_of(card) >> state[st.TOP] & 1):
        guard = state[st.PASSING] and SPADES >> card & 1 and not exposed
        return high + 0.15 * worth + exposed - flag(guard) - 0.05 * count(hand & suit_of(card))
    if not trick:
        flushes = SPADES >> card & 1 and unseen & QUEEN and not hand & (KING | ACE)
        return -high - 2.0 * exposed + 0.4 * flag(flushes)
    if not above(state[st.TOP]) >> card & 1:
        return 2 + high + 0.15 * worth
    if not state[st.TRICKS] or not still_to_play(state):
        return high - worth + (3.0 if st.points(state, trick) <= 0 else 0.0)
    return -high - worth - 2.0 * exposed


def _shooting_appeal(state: State, card: int) -> float:
    high, heart = height(card, unseen_cards(state)), HEARTS >> card & 1
    if state[st.PASSING]:
        return -high + 0.3 * heart * (high < 0.7)
    if not state[st.TRICK]:
        return high - 0.2 * heart
    if above(state[st.TOP]) >> card & 1:
        return 2 + (high if still_to_play(state) else -high)
    return -high - 2.0 * flag(state[st.PENALTIES] >> card & 1)

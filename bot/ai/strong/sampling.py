"""Guesses at the hidden hands. Every guess respects hand sizes, voids and passed cards."""

from __future__ import annotations

import math
from typing import Final

from bot.ai.strong import state as st
from bot.ai.strong.belief import SHOWN, describe_holding, hidden_cards, may_hold, room
from bot.ai.strong.bits import ACE, KING, QUEEN, count, lowest
from bot.ai.strong.features import LOW_SPADES
from bot.ai.strong.network import BELIEF_AT, Floats, run_belief
from bot.ai.strong.state import State

MODULUS: Final = 2**31 - 1
"""A seed is a whole number from 1 to one less than this."""

# `work` is a row of integers: the random state, each seat's room, the hidden cards, their holders.
_ROOM: Final = 1
_CARDS: Final = _ROOM + st.MAX_SEATS
_HOLDERS: Final = _CARDS + 52
WORK: Final = _HOLDERS + 52

_SWAPS_PER_CARD: Final = 4


def weigh_holdings(state: State, clues: State, weights: Floats, row: Floats, odds: Floats) -> None:
    """Write `odds[card, seat]` for each hidden card: zero only where the play rules it out."""
    cards = hidden_cards(state)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for seat in range(state[st.PLAYERS]):
            odds[card, seat] = may_hold(state, clues, seat, card)
            if odds[card, seat] and not state[st.PASSING]:
                describe_holding(state, clues, seat, card, row)
                run_belief(weights, row)
                odds[card, seat] = math.exp(min(max(row[BELIEF_AT], -20.0), 20.0))


def sample_deals(state: State, clues: State, odds: Floats, work: State, deals: State) -> None:
    """Fill each row of `deals` with the state and an independent guess. `work[0]` is the seed."""
    me, hidden = state[st.TURN], count(hidden_cards(state))
    for index in range(len(deals)):
        deal = deals[index]
        for field in range(st.SIZE):
            deal[field] = state[field]
        _deal_out(state, clues, odds, work)
        _swap_about(hidden, odds, work)
        for place in range(hidden):
            deal[st.HAND + work[_HOLDERS + place]] |= 1 << work[_CARDS + place]
        if state[st.OFFSET] and not state[st.PASSING]:
            receiver = st.seat_after(state, me, state[st.OFFSET])
            deal[st.HAND + receiver] |= state[st.PASSED + me] & ~state[st.PLAYED]
            _guess_passes(deal, clues, work)


def _chance(work: State) -> float:
    """The next number between 0 and 1 from a Lehmer generator."""
    work[0] = work[0] * 48271 % MODULUS
    chance: float = work[0] / MODULUS
    return chance


def _deal_out(state: State, clues: State, odds: Floats, work: State) -> None:
    """Give out the hidden cards one by one, never so that the rest cannot be placed."""
    cards, players = hidden_cards(state), state[st.PLAYERS]
    for seat in range(players):
        work[_ROOM + seat] = room(state, clues, seat)
    for place in range(count(cards)):
        card = lowest(cards)
        cards &= cards - 1
        barred, total, holder = _needed_elsewhere(state, cards, work), 0.0, 0
        for seat in range(players):
            weight = odds[card, seat] * work[_ROOM + seat] * (1 - (barred >> seat & 1))
            total += weight
            if _chance(work) * total < weight:
                holder = seat
        work[_ROOM + holder] -= 1
        work[_CARDS + place], work[_HOLDERS + place] = card, holder


def _needed_elsewhere(state: State, cards: int, work: State) -> int:
    """The seats whose room is all needed for `cards`, by Hall's marriage theorem."""
    players, seats, barred = state[st.PLAYERS], 0, 0
    for seat in range(players):
        seats |= (work[_ROOM + seat] > 0) << seat
    group = seats
    while group:
        confined, space = cards, 0
        for seat in range(players):
            if group >> seat & 1:
                space += work[_ROOM + seat]
            elif seats >> seat & 1:
                confined &= state[st.LACKS + seat]
        if count(confined) >= space:
            barred |= group
        group = (group - 1) & seats
    return barred


def _swap_about(hidden: int, odds: Floats, work: State) -> None:
    """Metropolis swaps, which wear away the bias of dealing the cards in order."""
    for _ in range(_SWAPS_PER_CARD * hidden):
        one, other = int(_chance(work) * hidden), int(_chance(work) * hidden)
        card, seat = work[_CARDS + one], work[_HOLDERS + one]
        other_card, other_seat = work[_CARDS + other], work[_HOLDERS + other]
        now = odds[card, seat] * odds[other_card, other_seat]
        if _chance(work) * now < odds[card, other_seat] * odds[other_card, seat]:
            work[_HOLDERS + one], work[_HOLDERS + other] = other_seat, seat


def _guess_passes(deal: State, clues: State, work: State) -> None:
    """The other seats remember their passes. Take them to be high cards of their receivers."""
    for seat in range(deal[st.PLAYERS]):
        receiver = st.seat_after(deal, seat, deal[st.OFFSET])
        while count(deal[st.PASSED + seat]) < 3:
            cards = (deal[st.HAND + receiver] | clues[receiver, SHOWN]) & ~deal[st.PASSED + seat]
            best, most = 0, -1e9
            while cards:
                bit = cards & -cards
                cards ^= bit
                appeal = lowest(bit) % 13 + 12 * _chance(work)
                appeal += 3 * count(bit & (QUEEN | KING | ACE)) - 8 * count(bit & LOW_SPADES)
                if appeal > most:
                    best, most = bit, appeal
            deal[st.PASSED + seat] |= best

"""Plays rounds and keeps the belief network's guesses at hidden cards. `kernels` compiles this."""

from __future__ import annotations

from typing import Final

from bot.ai.strong import state as st
from bot.ai.strong.belief import describe_holding, hidden_cards, may_hold, note_clues
from bot.ai.strong.bits import count, lowest, nth
from bot.ai.strong.network import BELIEF_AT, SCORE_AT, Floats, run_belief
from bot.ai.strong.policy import score_cards
from bot.ai.strong.state import State
from training.selfplay import CARDS, CHOSEN, FIRST_CARD, Record, draw
from training.sparring import LEARNER, scripted_card

GUESSES: Final = 3
"""Cards to place before each play."""


def guess_rounds(
    states: State,
    clues: State,
    lineups: State,
    haze: Floats,
    league: Floats,
    belief: Floats,
    luck: Floats,
    record: Record,
) -> tuple[int, int]:
    """Record a choice for each guess and a row for each seat that might hold the card.

    The choice is marked as the true holder, so reinforcing it is learning by cross-entropy.
    `haze` is each seat's temperature. The rows of `luck` are for the plays and for the guesses.
    """
    guesses = rows = moves = 0
    for index in range(len(states)):
        state = states[index]
        if not state[st.PASSING]:
            st.open_play(state)
        while state[st.TURN] >= 0:
            options, player = st.options(state), lineups[index, state[st.TURN]]
            if count(options) == 1:
                card = lowest(options)
            elif player < LEARNER:
                card = scripted_card(state, options, player)
            else:
                spare = record.cards[rows:]
                score_cards(state, options, league[player], record.positions[0], spare)
                for place in range(count(options)):
                    spare[place, SCORE_AT] /= haze[index, state[st.TURN]]
                chances = record.chances[rows:]
                card = nth(options, draw(spare, SCORE_AT, count(options), chances, luck[0, moves]))
                moves += 1
            if not state[st.PASSING]:
                hidden = hidden_cards(state)
                for _ in range(min(GUESSES, count(hidden) // 3)):
                    asked = nth(hidden, int(luck[1, guesses] * count(hidden)))
                    rows += _guess(state, clues[index], asked, belief, record, guesses, rows)
                    guesses += 1
                note_clues(state, card, clues[index])
            st.move(state, card)
    return guesses, rows


def _guess(
    state: State, clues: State, card: int, belief: Floats, record: Record, guess: int, first: int
) -> int:
    choice, seats = record.choices[guess], 0
    for seat in range(state[st.PLAYERS]):
        if may_hold(state, clues, seat, card):
            describe_holding(state, clues, seat, card, record.cards[first + seats])
            run_belief(belief, record.cards[first + seats])
            if state[st.HAND + seat] >> card & 1:
                choice[CHOSEN] = seats
            seats += 1
    choice[FIRST_CARD], choice[CARDS] = first, seats
    draw(record.cards[first:], BELIEF_AT, seats, record.chances[first:], 0.0)
    return seats

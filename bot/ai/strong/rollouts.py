"""Plays guessed deals to the end, with the network in every seat."""

from __future__ import annotations

from bot.ai.strong import state as st
from bot.ai.strong.bits import lowest
from bot.ai.strong.network import Floats
from bot.ai.strong.payoff import finish, margin, utility
from bot.ai.strong.policy import favourite
from bot.ai.strong.state import State

POINTS, UTILITY = range(2)


def play_out(
    deals: State,
    choices: State,
    weights: Floats,
    position: Floats,
    rows: Floats,
    work: State,
    results: Floats,
) -> None:
    """Try each choice, a set of cards, in each deal. Writes `results[measure, choice, deal]`."""
    state, scores = work[: st.SIZE], work[st.SIZE :]
    for index in range(len(deals)):
        deal = deals[index]
        me, players = deal[st.TURN], deal[st.PLAYERS]
        usual = st.points(deal, deal[st.DEALT]) / players
        for choice in range(len(choices)):
            for field in range(st.SIZE):
                state[field] = deal[field]
            cards = choices[choice]
            while cards or _matters(state):
                if cards:
                    card = lowest(cards)
                    cards &= cards - 1
                else:
                    card = favourite(state, st.options(state), weights, position, rows)
                st.move(state, card)
            finish(state, scores)
            # The seat's own score, unless a moon has raised or lowered the whole table's.
            points = usual - margin(deal, scores, me) * (players - 1) / players
            results[POINTS, choice, index] = points
            results[UTILITY, choice, index] = utility(deal, state, scores, me)


def _matters(state: State) -> bool:
    """Whether any play is left that can change the scores."""
    untaken = st.scoring_cards(state) & (~state[st.PLAYED] | state[st.TRICK])
    return bool(state[st.TURN] >= 0 and (untaken or state[st.SUN]))

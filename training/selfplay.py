"""Plays rounds and keeps the learner's choices. `kernels` compiles these functions."""

from __future__ import annotations

import math
from typing import Any, Final, NamedTuple

from numpy.typing import NDArray

from bot.ai.strong import state as st
from bot.ai.strong.bits import count, lowest, nth
from bot.ai.strong.critic import UNIT, describe_deal, mark_scripted
from bot.ai.strong.network import SCORE_AT, Floats
from bot.ai.strong.payoff import finish, utility
from bot.ai.strong.policy import favourite, score_cards
from bot.ai.strong.state import State
from training.sparring import DUCKER, LEARNER, SHOOTER, scripted_card

MAX_CHOICES: Final = 72
"""In one round: three passes a seat, and at most 52 plays."""

# The columns of `Record.choices`.
ROUND, SEAT, FIRST_CARD, CARDS, CHOSEN, COLUMNS = range(6)


class Record(NamedTuple):
    """Room for the learner's choices in one batch of rounds."""

    choices: NDArray[Any]
    positions: Floats
    cards: Floats
    deals: Floats
    """The critic's rows."""
    chances: Floats
    """The probability of each row of `cards`."""
    rewards: Floats
    """By round and seat."""
    scores: NDArray[Any]
    """By round and seat."""


def play_rounds(
    starts: State, states: State, lineups: State, league: Floats, luck: Floats, record: Record
) -> tuple[int, int]:
    """Play out `states`, a copy of `starts`. Returns how many choices and cards were recorded."""
    choices = cards = 0
    for index in range(len(states)):
        state, lineup = states[index], lineups[index]
        if not state[st.PASSING]:
            st.open_play(state)
        while state[st.TURN] >= 0:
            options, player = st.options(state), lineup[state[st.TURN]]
            position, rows = record.positions[choices], record.cards[cards:]
            if count(options) == 1:
                card = lowest(options)
            elif player < LEARNER:
                card = scripted_card(state, options, player)
            elif player > LEARNER:
                card = favourite(state, options, league[player], position, rows)
            else:
                score_cards(state, options, league[LEARNER], position, rows)
                _brief_critic(state, lineup, position, record.deals[choices])
                chosen = draw(rows, SCORE_AT, count(options), record.chances[cards:], luck[choices])
                choice = record.choices[choices]
                choice[ROUND], choice[SEAT], choice[CHOSEN] = index, state[st.TURN], chosen
                choice[FIRST_CARD], choice[CARDS] = cards, count(options)
                choices, cards, card = choices + 1, cards + count(options), nth(options, chosen)
            st.move(state, card)
        finish(state, record.scores[index])
        for seat in range(state[st.PLAYERS]):
            reward = utility(starts[index], state, record.scores[index], seat)
            record.rewards[index, seat] = reward / UNIT
    return choices, cards


def _brief_critic(state: State, lineup: State, position: Floats, row: Floats) -> None:
    describe_deal(state, position, row)
    for step in range(state[st.PLAYERS]):
        player = lineup[st.seat_after(state, state[st.TURN], step)]
        mark_scripted(step, player == DUCKER, player == SHOOTER, row)


def draw(rows: Floats, column: int, size: int, chances: Floats, luck: float) -> int:
    """Turn a column of scores into `chances` by softmax, and pick a place by them."""
    best, total, chosen = rows[0, column], 0.0, 0
    for place in range(size):
        best = max(best, rows[place, column])
    for place in range(size):
        # The floor keeps denormal numbers, which are slow, out of the gradients.
        chances[place] = math.exp(max(rows[place, column] - best, -20.0))
        total += chances[place]
    for place in range(size):
        chances[place] /= total
        if luck >= 0:
            chosen = place
        luck -= chances[place]
    return chosen


def critic_errors(states: State, record: Record, values: Floats, trace: float, out: Floats) -> None:
    """For each choice and seat, the TD(λ) return less the critic's value. `trace` is λ."""
    for index in range(len(values) - 1, -1, -1):
        played, seat = record.choices[index, ROUND], record.choices[index, SEAT]
        last = index == len(values) - 1 or record.choices[index + 1, ROUND] != played
        players = states[played, st.PLAYERS]
        for step in range(players):
            if last:
                expected = record.rewards[played, (seat + step) % players]
            else:
                then = (seat + step - record.choices[index + 1, SEAT]) % players
                expected = values[index + 1, then] + trace * out[index + 1, then]
            out[index, step] = expected - values[index, step]


def score_slopes(record: Record, advantages: Floats, curiosity: float, out: Floats) -> float:
    """The slope of advantage plus `curiosity` times entropy, by card. Returns the mean entropy."""
    total = 0.0
    for index in range(len(advantages)):
        choice = record.choices[index]
        first, entropy = choice[FIRST_CARD], 0.0
        for place in range(first, first + choice[CARDS]):
            out[place, 0] = math.log(record.chances[place])
            entropy -= record.chances[place] * out[place, 0]
        for place in range(first, first + choice[CARDS]):
            pull = advantages[index] + curiosity * (out[place, 0] + entropy)
            out[place, 0] = -record.chances[place] * pull
        out[first + choice[CHOSEN], 0] += advantages[index]
        total += entropy
    return total / len(advantages)


def sum_by_choice(record: Record, by_card: Floats, out: Floats) -> None:
    """Add up the rows of each choice's cards."""
    for index in range(len(out)):
        first, total = record.choices[index, FIRST_CARD], out[index]
        for place in range(first, first + record.choices[index, CARDS]):
            row = by_card[place]
            for unit in range(len(total)):
                total[unit] += row[unit]

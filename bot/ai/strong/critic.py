"""The critic sees every hand and predicts every seat's utility.

In training it sees the true deal. In the search it sees only guessed ones.
"""

from __future__ import annotations

from typing import Final

from bot.ai.strong import state as st
from bot.ai.strong.bits import ACE, JACK, KING, QUEEN, SUIT, above, count, highest, lowest
from bot.ai.strong.features import TABLE_FEATURES, danger, flag, high_end, lead, low_end, put
from bot.ai.strong.network import CRITIC_AT, CRITIC_FEATURES, Floats, run_critic
from bot.ai.strong.state import State

UNIT: Final = 10.0
"""Points in one unit of the critic's output."""

_SEAT_FEATURES: Final = 36
_MARKS: Final = 2


def describe_deal(state: State, position: Floats, row: Floats) -> int:
    """Write the critic's features, and return how many there are. `position` has the policy's."""
    for place in range(TABLE_FEATURES):
        row[place] = position[place]
    at = TABLE_FEATURES
    for step in range(state[st.PLAYERS]):
        at = _describe_hand(state, st.seat_after(state, state[st.TURN], step), row, at)
    for place in range(at, CRITIC_FEATURES):
        row[place] = 0.0
    return at


def mark_scripted(step: int, ducker: bool, shooter: bool, row: Floats) -> None:
    """Tell the critic, in training, that the seat `step` to the left is not the network."""
    put(row, TABLE_FEATURES + (step + 1) * _SEAT_FEATURES - _MARKS, (flag(ducker), flag(shooter)))


def expected_utility(
    state: State, seat: int, weights: Floats, position: Floats, row: Floats
) -> float:
    """What the round will be worth to `seat`. The seat on turn must have a choice to make."""
    describe_deal(state, position, row)
    run_critic(weights, row)
    step = st.seat_after(state, seat, state[st.PLAYERS] - state[st.TURN])
    value: float = UNIT * row[CRITIC_AT + step]
    return value


# fmt: off
def _describe_hand(state: State, seat: int, row: Floats, at: int) -> int:
    hand, top = state[st.HAND + seat], state[st.TOP]
    if state[st.PASSING]:
        hand |= state[st.PASSED + st.seat_after(state, seat, state[st.PLAYERS] - state[st.OFFSET])]
    others = state[st.DEALT] & ~state[st.PLAYED] & ~hand
    for index in range(4):
        mine = hand & SUIT << 13 * index
        under_top = mine & ~(1 << highest(mine)) if mine else 0
        at = put(row, at, (
            count(mine) / 4, flag(not mine), low_end(mine, others),
            low_end(mine & (mine - 1), others),
            high_end(mine, others), high_end(under_top, others),
        ))
    waiting = state[st.TRICK] and count(hand) == count(state[st.HAND + state[st.TURN]])
    following = hand & SUIT << top // 13 * 13 if waiting else 0
    return put(row, at, (
        flag(hand & QUEEN), count(hand & (KING | ACE)) / 1.5, flag(hand & JACK * state[st.OMNIBUS]),
        st.points(state, state[st.TAKEN + seat]) / 13, flag(st.sole_taker(state) == seat),
        flag(state[st.TRICK] and state[st.TOP_SEAT] == seat),
        flag(waiting and not following), flag(following and above(top) >> lowest(following) & 1),
        lead(state, seat), danger(state, seat), 0.0, 0.0,  # the last two are marks
    ))
# fmt: on

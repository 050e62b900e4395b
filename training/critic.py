"""The critic sees every hand and predicts every seat's utility. It exists only in training."""

from __future__ import annotations

from typing import Final

from bot.ai.strong import state as st
from bot.ai.strong.bits import ACE, JACK, KING, QUEEN, SUIT, above, count, highest, lowest
from bot.ai.strong.features import TABLE_FEATURES, danger, flag, high_end, lead, low_end, put
from bot.ai.strong.network import Floats, chain, padded
from bot.ai.strong.state import State
from training.sparring import DUCKER, SHOOTER

_SEAT_FEATURES: Final = 36
FEATURES: Final = TABLE_FEATURES + st.MAX_SEATS * _SEAT_FEATURES
LAYERS: Final = chain(0, (FEATURES, 192, 96, st.MAX_SEATS))
"""Its outputs are by seat, from the seat on turn leftwards."""
ROW: Final = padded(LAYERS[-1].result.stop)


def describe_deal(state: State, lineup: State, position: Floats, row: Floats) -> None:
    """Write the critic's features. `position` holds the policy's."""
    for place in range(TABLE_FEATURES):
        row[place] = position[place]
    at = TABLE_FEATURES
    for step in range(state[st.PLAYERS]):
        seat = st.seat_after(state, state[st.TURN], step)
        at = _describe_hand(state, seat, lineup[seat], row, at)
    for place in range(at, FEATURES):
        row[place] = 0.0


# fmt: off
def _describe_hand(state: State, seat: int, player: int, row: Floats, at: int) -> int:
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
        lead(state, seat), danger(state, seat), flag(player == DUCKER), flag(player == SHOOTER),
    ))
# fmt: on

from collections import Counter

import numpy as np
import pytest

from bot.ai.strong import state as st
from bot.ai.strong.belief import CLUES
from bot.ai.strong.bits import count, pack, unpack
from bot.ai.strong.kernels import compiled
from bot.ai.strong.reading import read
from bot.ai.strong.sampling import WORK
from bot.ai.strong.trials import Trials
from bot.engine import Card
from tests.ai.positions import to_play, turns


@pytest.mark.parametrize("seed", range(12))
def test_guessed_deals_respect_hand_sizes_voids_and_passed_cards(seed):
    for state, seat in turns(seed):
        view, seats = state.view(seat), range(state.rules.players)
        sizes = [state.rules.hand_size if view.is_passing else len(state.hand(s)) for s in seats]
        voids = [set(view.voids(s)) for s in seats]
        unseen = pack(view.unseen)
        for deal in Trials(view, seed).deals(4).tolist():
            hands = deal[st.HAND : st.HAND + len(seats)]
            assert hands[seat] == pack(view.hand)
            assert sum(hands) == unseen | hands[seat]
            assert list(map(count, hands)) == sizes
            assert not any(card.suit in voids[s] for s in seats for card in unpack(hands[s]))
            assert not pack(view.passed) & unseen & ~hands[view.passes_to]


def share_holding(deals, seat, card):
    return np.mean(deals[:, st.HAND + seat] >> Card.parse(card).index & 1)


def test_with_even_odds_every_deal_that_fits_is_equally_likely():
    view = next(
        view
        for seed in range(50)
        for view in (state.view(seat) for state, seat in turns(seed))
        if view.rules.players == 4
        and len(view.unseen) == 6
        and 10 < len(np.unique(Trials(view, 0).deals(300)[:, st.HAND : st.PASSED], axis=0)) < 40
    )
    clues = [[0] * CLUES for _ in range(st.MAX_SEATS)]
    state = np.array(read(view, clues))
    odds = np.array([[not state[st.LACKS + s] >> c & 1 for s in range(6)] for c in range(52)], "f")
    deals = np.empty((20_000, st.SIZE), np.int64)
    compiled().sample_deals(state, np.array(clues), odds, np.full(WORK, 12345), deals)
    seen = Counter(map(bytes, deals[:, st.HAND : st.PASSED]))
    assert max(seen.values()) < 1.3 * min(seen.values())


def test_a_seat_that_ducks_with_a_low_card_is_unlikely_to_hold_a_higher_duck():
    view = to_play("5C 6C 7C 2D 3S 4S 5S 9S 2H 3H 4H 7H", "2C 3C 4C AC", "KD 3D QD")
    deals = Trials(view, 0).deals(500)
    assert share_holding(deals, 0, "JD") < 0.6 * share_holding(deals, 1, "JD")

from random import Random

import numpy as np
import pytest

from bot.ai.strong import Hard, network
from bot.ai.strong import state as st
from bot.ai.strong.critic import describe_deal, expected_utility, mark_scripted
from bot.ai.strong.features import describe_position
from bot.ai.strong.trials import Trials
from bot.ai.strong.weights import shipped
from bot.engine import Round, Rules, deal
from tests.ai.strong.tables import fast_copy


def hold_round(seed, players=4):
    rules = Rules(players=players, passing="none")
    return Round.from_hands(rules, deal(rules, Random(seed)))


def described(state):
    position = network.aligned(network.POSITION_ROW)
    describe_position(state, position)
    return position, network.aligned(network.CRITIC_ROW)


def test_the_largest_table_fills_the_inputs_and_marks_overwrite_no_feature():
    state = fast_copy(hold_round(0, st.MAX_SEATS))
    position, row = described(state)
    assert describe_deal(state, position, row) == network.CRITIC_FEATURES
    plain = row.copy()
    for step in range(st.MAX_SEATS):
        mark_scripted(step, True, True, row)
    assert plain[row != plain].tolist() == [0] * 2 * st.MAX_SEATS


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_critic_foresees_each_seats_own_result(players):
    foreseen, margins = [], []
    for seed in range(12):
        real = hold_round(seed, players)
        state = fast_copy(real)
        while real.turn is not None:
            if real.cards_played < 30 and st.options(state).bit_count() > 1:
                rows = shipped().critic, *described(state)
                opinions = [expected_utility(state, seat, *rows) for seat in range(players)]
            card = Hard().choose_card(real.view(real.turn))
            real = real.play(card)
            st.move(state, card.index)
        scores = np.array(real.outcome().scores)
        foreseen += opinions
        margins += list((scores.sum() - players * scores) / (players - 1))
    assert np.corrcoef(foreseen, margins)[0, 1] > 0.6


def compare(real):
    """Looking ahead and playing out, in the same deals, as margins by choice and deal."""
    view = real.view(real.turn)
    choices = [1 << card.index for card in view.legal_cards]
    points = Trials(view, 0).points(choices, 40)
    return Trials(view, 0).utilities(choices, 40), (26 - 4 * points) / 3


def after(plays, seed):
    real = hold_round(seed)
    for _ in range(plays):
        real = real.play(Hard().choose_card(real.view(real.turn)))
    return real


def test_early_in_a_round_looking_ahead_compares_cards_more_steadily_than_playing_out():
    results = [compare(after(4, seed)) for seed in range(5)]
    ahead, out = (
        sum((each[kind][0] - each[kind][-1]).var() for each in results) for kind in range(2)
    )
    assert 0 < ahead < out / 2


@pytest.mark.parametrize("seed", range(5))
def test_the_last_tricks_are_scored_exactly(seed):
    ahead, out = compare(after(40, seed))
    assert ahead == pytest.approx(out, abs=1e-4)

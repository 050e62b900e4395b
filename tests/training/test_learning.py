from itertools import pairwise

import numpy as np
import pytest

from bot.ai.strong import state as st
from bot.ai.strong.bits import count
from bot.ai.strong.network import chain
from training import tables
from training.learning import Optimiser, backward, forward, initial_weights
from training.plan import Plan
from training.sparring import DUCKER, LEARNER, SHOOTER

LAYERS = chain(0, (8, 16, 16, 2))


def problem():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(64, LAYERS[-1].result.stop)).astype(np.float32)
    return initial_weights(LAYERS, rng), rows, np.abs(rows[:, :2] - rows[:, 2:4])


def test_backpropagation_agrees_with_finite_differences():
    weights, rows, wanted = problem()
    gradient = np.zeros_like(weights)
    forward(LAYERS, weights, rows)
    backward(LAYERS, weights, rows, wanted.copy(), gradient)
    for nudge in np.eye(len(weights), dtype=np.float32)[::7] * 1e-4:
        up, down = ((forward(LAYERS, weights + n, rows) * wanted).sum() for n in (nudge, -nudge))
        assert up - down == pytest.approx(2 * gradient @ nudge, rel=0.03, abs=1e-5)


def test_the_optimiser_fits_a_small_function():
    weights, rows, wanted = problem()
    optimiser = Optimiser(LAYERS, weights)
    for _ in range(300):
        errors = wanted - forward(LAYERS, weights, rows)
        backward(LAYERS, weights, rows, errors.copy(), optimiser.gradient)
        optimiser.step(0.01)
    assert errors.std() < 0.2 * wanted.std()


def test_training_deals_whole_decks_at_every_table_size_in_unfinished_games():
    rng = np.random.default_rng(0)
    states = tables.deal_rounds(tables.table_kinds(rng, 200), 500, rng).tolist()
    assert {state[st.PLAYERS] for state in states} == {3, 4, 5, 6}
    for state in states:
        hands = state[st.HAND : st.HAND + state[st.PLAYERS]]
        assert sum(hands) == state[st.DEALT]
        assert len(set(map(count, hands))) == 1
        assert max(state[st.TOTAL :]) < state[st.TARGET]


def test_the_learner_meets_past_selves_duckers_and_shooters():
    lineups = tables.draw_lineups(500, np.random.default_rng(0))
    assert set(lineups[:, 0]) == {LEARNER}
    assert set(lineups.flat) == {SHOOTER, DUCKER, LEARNER, *range(1, tables.PAST_SELVES + 1)}


def test_every_stage_warms_up_and_then_cools_to_almost_nothing():
    plan = Plan()
    ends = 0, plan.steps, plan.policy_steps, plan.all_steps
    for before, last in pairwise(ends):
        rates = [plan.rate(number) for number in range(before + 1, last + 1)]
        assert min(rates) > 0
        assert max(rates[0], rates[-1]) < max(rates) / 40

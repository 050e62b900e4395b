"""Actor-critic self-play. Each step plays fresh rounds and learns from them once."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from bot.ai.strong import network
from bot.ai.strong import state as st
from bot.ai.strong.belief import CLUES
from bot.ai.strong.critic import UNIT
from bot.ai.strong.network import (
    BELIEF_LAYERS,
    CARD_LAYERS,
    CRITIC_LAYERS,
    POSITION_LAYERS,
    Floats,
    aligned,
)
from bot.ai.strong.weights import Weights
from training import guessing, kernels, selfplay, tables
from training.learning import Optimiser, backward, forward, initial_weights
from training.plan import Plan
from training.sparring import LEARNER

_POLICY: Final = POSITION_LAYERS + CARD_LAYERS


class _Lesson(NamedTuple):
    """What one batch of rounds teaches."""

    policy: Floats
    critic: Floats
    """These two are gradients."""
    summary: str


class Trainer:
    """A step's randomness comes from the seed and its number, so `arrays` is the whole state."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        rng = np.random.default_rng([plan.seed, 0])
        self.league = aligned(1 + tables.PAST_SELVES, network.WEIGHTS)
        self.league[:] = initial_weights(_POLICY, rng)
        self.policy = Optimiser(_POLICY, self.league[LEARNER])
        self.critic = Optimiser(CRITIC_LAYERS, initial_weights(CRITIC_LAYERS, rng))
        self.kinds = tables.table_kinds(rng)
        self.belief = Optimiser(BELIEF_LAYERS, initial_weights(BELIEF_LAYERS, rng))
        self._records = [_empty_record(plan.rounds) for _ in range(plan.batches(plan.all_steps))]
        self._threads = ThreadPoolExecutor(len(self._records))

    def arrays(self) -> dict[str, Floats]:
        """What a checkpoint saves, and restores in place."""
        networks = self.policy.arrays("policy") | self.critic.arrays("critic")
        return {"league": self.league} | networks | self.belief.arrays("belief")

    def weights(self) -> Weights:
        return Weights(self.policy.weights, self.belief.weights, self.critic.weights)

    def step(self, number: int) -> str:
        """Take step `number`, counted from 1, and say how it went."""
        rng = np.random.default_rng([self.plan.seed, number])
        if number <= self.plan.policy_steps:
            return self._teach_policy(number, rng)
        return self._teach_belief(number, rng)

    def _teach_policy(self, number: int, rng: np.random.Generator) -> str:
        """No two threads write to one array, so the number of cores changes no result."""
        streams = [rng, *rng.spawn(self.plan.batches(number) - 1)]
        lessons = list(self._threads.map(partial(self._play_batch, number), streams, self._records))
        self.policy.gradient[:] = sum(lesson.policy for lesson in lessons)
        self.critic.gradient[:] = sum(lesson.critic for lesson in lessons)
        critic_taught = self._threads.submit(self.critic.step, self.plan.rate(number))
        self.policy.step(self.plan.rate(number))
        critic_taught.result()
        if number % (100 if number < 1000 else 500) == 0:
            self.league[1:] = self.league[:-1].copy()
        return lessons[0].summary

    def _play_batch(
        self, number: int, rng: np.random.Generator, record: selfplay.Record
    ) -> _Lesson:
        plan = self.plan
        starts = tables.deal_rounds(self.kinds, plan.rounds, rng)
        lineups = tables.draw_lineups(plan.rounds, rng)
        luck = rng.random(len(record.choices), np.float32)
        size, cards = kernels.play_rounds(starts, starts.copy(), lineups, self.league, luck, record)

        deals = record.deals[:size]
        values = forward(CRITIC_LAYERS, self.critic.weights, deals)
        errors = np.zeros((size, st.MAX_SEATS), np.float32)
        kernels.critic_errors(starts, record, values, plan.trace(number), errors)
        critic_gradient = np.zeros_like(self.critic.weights)
        backward(CRITIC_LAYERS, self.critic.weights, deals, errors, critic_gradient)

        weights, gradient = self.policy.weights, np.zeros_like(self.policy.weights)
        slopes = np.zeros((cards, 1), np.float32)
        entropy = kernels.score_slopes(record, errors[:, 0], plan.curiosity(number), slopes)
        by_card = backward(CARD_LAYERS, weights, record.cards[:cards], slopes, gradient)
        by_choice = np.zeros((size, network.CONTEXT), np.float32)
        kernels.sum_by_choice(record, by_card, by_choice)
        backward(POSITION_LAYERS, weights, record.positions[:size], by_choice, gradient)
        summary = f"entropy {entropy:.2f}, critic error {UNIT * errors[:, 0].std():.2f}"
        return _Lesson(gradient, critic_gradient, summary)

    def _teach_belief(self, number: int, rng: np.random.Generator) -> str:
        # A round has more guesses than choices, so fewer rounds fill the record.
        rounds, record, belief = self.plan.rounds // guessing.GUESSES, self._records[0], self.belief
        size, rows = kernels.guess_rounds(
            tables.deal_rounds(self.kinds, rounds, rng),
            np.zeros((rounds, st.MAX_SEATS, CLUES), np.int64),
            tables.draw_lineups(rounds, rng),
            tables.draw_haze(rounds, rng),
            self.league,
            belief.weights,
            rng.random((2, len(record.choices)), np.float32),
            record,
        )
        slopes = np.zeros((rows, 1), np.float32)
        entropy = kernels.score_slopes(record, np.ones(size, np.float32), 0.0, slopes)
        backward(BELIEF_LAYERS, belief.weights, record.cards[:rows], slopes, belief.gradient)
        belief.step(self.plan.rate(number))
        return f"doubt about a card's holder {entropy:.3f}"


def _empty_record(rounds: int) -> selfplay.Record:
    choices = rounds * selfplay.MAX_CHOICES
    cards = choices * st.MAX_HAND
    return selfplay.Record(
        choices=np.zeros((choices, selfplay.COLUMNS), np.int64),
        positions=aligned(choices, network.POSITION_ROW),
        cards=aligned(cards, max(network.CARD_ROW, network.BELIEF_ROW)),
        deals=aligned(choices, network.CRITIC_ROW),
        chances=aligned(cards),
        rewards=aligned(rounds, st.MAX_SEATS),
        scores=np.zeros((rounds, st.MAX_SEATS), np.int64),
    )

"""Actor-critic self-play. Each step plays fresh rounds and learns from them once."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Final

import numpy as np

from bot.ai.strong import network
from bot.ai.strong import state as st
from bot.ai.strong.belief import CLUES
from bot.ai.strong.network import BELIEF_LAYERS, CARD_LAYERS, POSITION_LAYERS, Floats, aligned
from bot.ai.strong.weights import Weights
from training import critic, guessing, kernels, selfplay, tables
from training.learning import Optimiser, backward, forward, initial_weights
from training.sparring import LEARNER

_POLICY: Final = POSITION_LAYERS + CARD_LAYERS


@dataclass(frozen=True)
class Plan:
    """Everything that decides the weights."""

    seed: int = 1
    steps: int = 16_000
    rounds: int = 192
    """In each step."""
    belief_steps: int = 2_000
    """These follow the others, and teach the belief network to read the finished policy."""

    def warmth(self, number: int) -> float:
        """1 at first, and falling to 0 over the last two fifths of the steps."""
        return min((self.steps - number + 1) / (0.4 * self.steps), 1)

    def rate(self, number: int) -> float:
        return 0.009 * min(number / 50, 1) * self.warmth(number) / math.sqrt(1 + number / 1000)

    def trace(self, number: int) -> float:
        """λ. The critic is trusted less once its errors matter more than luck does."""
        return 0.8 + 0.1 * min(number / 10_000, 1)

    def curiosity(self, number: int) -> float:
        """The weight of entropy."""
        return 0.005 + 0.007 * self.warmth(number)


class Trainer:
    """A step's randomness comes from the seed and its number, so `arrays` is the whole state."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        rng = np.random.default_rng([plan.seed, 0])
        self.league = aligned(1 + tables.PAST_SELVES, network.WEIGHTS)
        self.league[:] = initial_weights(_POLICY, rng)
        self.policy = Optimiser(_POLICY, self.league[LEARNER])
        self.critic = Optimiser(critic.LAYERS, initial_weights(critic.LAYERS, rng))
        self.kinds = tables.table_kinds(rng)
        self.belief = Optimiser(BELIEF_LAYERS, initial_weights(BELIEF_LAYERS, rng))
        self.record = _empty_record(plan.rounds)
        self._helper = ThreadPoolExecutor(1)

    def arrays(self) -> dict[str, Floats]:
        """What a checkpoint saves, and restores in place."""
        networks = self.policy.arrays("policy") | self.critic.arrays("critic")
        return {"league": self.league} | networks | self.belief.arrays("belief")

    def weights(self) -> Weights:
        return Weights(self.policy.weights, self.belief.weights)

    def step(self, number: int) -> str:
        """Take step `number`, counted from 1, and say how it went."""
        rng = np.random.default_rng([self.plan.seed, number])
        if number <= self.plan.steps:
            return self._teach_policy(number, rng)
        return self._teach_belief(number - self.plan.steps, rng)

    def _teach_policy(self, number: int, rng: np.random.Generator) -> str:
        plan, record = self.plan, self.record
        starts = tables.deal_rounds(self.kinds, plan.rounds, rng)
        lineups = tables.draw_lineups(plan.rounds, rng)
        luck = rng.random(len(record.choices), np.float32)
        size, cards = kernels.play_rounds(starts, starts.copy(), lineups, self.league, luck, record)

        deals = record.deals[:size]
        values = forward(critic.LAYERS, self.critic.weights, deals)
        errors = np.zeros((size, st.MAX_SEATS), np.float32)
        kernels.critic_errors(starts, record, values, plan.trace(number), errors)
        critic_taught = self._helper.submit(self._teach_critic, number, deals, errors.copy())

        weights, gradient = self.policy.weights, self.policy.gradient
        slopes = np.zeros((cards, 1), np.float32)
        entropy = kernels.score_slopes(record, errors[:, 0], plan.curiosity(number), slopes)
        by_card = backward(CARD_LAYERS, weights, record.cards[:cards], slopes, gradient)
        by_choice = np.zeros((size, network.CONTEXT), np.float32)
        kernels.sum_by_choice(record, by_card, by_choice)
        backward(POSITION_LAYERS, weights, record.positions[:size], by_choice, gradient)

        self.policy.step(plan.rate(number))
        critic_taught.result()
        if number % (100 if number < 1000 else 500) == 0:
            self.league[1:] = self.league[:-1].copy()
        return f"entropy {entropy:.2f}, critic error {selfplay.UNIT * errors[:, 0].std():.2f}"

    def _teach_critic(self, number: int, deals: Floats, errors: Floats) -> None:
        """It shares nothing with the policy's lesson, so a second core changes no result."""
        backward(critic.LAYERS, self.critic.weights, deals, errors, self.critic.gradient)
        self.critic.step(self.plan.rate(number))

    def _teach_belief(self, number: int, rng: np.random.Generator) -> str:
        # A round has more guesses than choices, so fewer rounds fill the record.
        rounds, record, belief = self.plan.rounds // guessing.GUESSES, self.record, self.belief
        size, rows = kernels.guess_rounds(
            tables.deal_rounds(self.kinds, rounds, rng),
            np.zeros((rounds, st.MAX_SEATS, CLUES), np.int64),
            tables.draw_lineups(rounds, rng),
            self.league,
            belief.weights,
            rng.random(len(record.choices), np.float32),
            record,
        )
        slopes = np.zeros((rows, 1), np.float32)
        entropy = kernels.score_slopes(record, np.ones(size, np.float32), 0.0, slopes)
        backward(BELIEF_LAYERS, belief.weights, record.cards[:rows], slopes, belief.gradient)
        belief.step(0.01 * min(number / 50, 1 - (number - 1) / self.plan.belief_steps))
        return f"doubt about a card's holder {entropy:.3f}"


def _empty_record(rounds: int) -> selfplay.Record:
    choices = rounds * selfplay.MAX_CHOICES
    cards = choices * st.MAX_HAND
    return selfplay.Record(
        choices=np.zeros((choices, selfplay.COLUMNS), np.int64),
        positions=aligned(choices, network.POSITION_ROW),
        cards=aligned(cards, max(network.CARD_ROW, network.BELIEF_ROW)),
        deals=aligned(choices, critic.ROW),
        chances=aligned(cards),
        rewards=aligned(rounds, st.MAX_SEATS),
        scores=np.zeros((rounds, st.MAX_SEATS), np.int64),
    )

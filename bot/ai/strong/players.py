"""The levels hard and expert."""

from __future__ import annotations

from dataclasses import dataclass

from bot.ai.player import passable, playable
from bot.ai.strong import state as st
from bot.ai.strong.bits import unpack
from bot.ai.strong.kernels import compiled
from bot.ai.strong.opinion import card_liking, first_choice, pass_liking
from bot.ai.strong.reading import read
from bot.ai.strong.search import search
from bot.ai.strong.vetoes import sensible
from bot.engine import DECK, PASS_SIZE, Card, SeatView


@dataclass(frozen=True)
class Hard:
    """The network's first choice. It waits for no compiler, and the seed changes nothing."""

    seed: int = 0

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        passable(view)
        state = read(view)
        for _ in range(PASS_SIZE):
            st.move(state, first_choice(state, st.legal(state)))
        return unpack(state[st.PASSED + view.seat])

    def choose_card(self, view: SeatView) -> Card:
        if len(legal := playable(view)) == 1:
            return legal[0]
        state = read(view)
        return DECK[first_choice(state, sensible(state))]


@dataclass(frozen=True)
class Expert:
    """The network and a search. `effort` scales the deals sampled, and at 0 this is `Hard`.

    With any effort it waits for `warm_up`, so that its choice never depends on the time.
    """

    seed: int = 0
    effort: float = 1.0

    def __post_init__(self) -> None:
        if not 0 <= self.effort <= 1:
            raise ValueError(f"effort must be from 0 to 1, not {self.effort!r}")

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        if not self.effort:
            return Hard().choose_pass(view)
        passable(view)
        liking = pass_liking(read(view), 4, compiled().score_cards)
        return unpack(search(view, liking, self.seed, self.effort))

    def choose_card(self, view: SeatView) -> Card:
        if not self.effort or len(playable(view)) == 1:
            return Hard().choose_card(view)
        state = read(view)
        liking = card_liking(state, sensible(state), compiled().score_cards)
        return unpack(search(view, liking, self.seed, self.effort))[0]

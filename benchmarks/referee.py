"""Random rounds played in step with OpenSpiel's `hearts`, an independent referee."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from random import Random
from typing import Any, Final

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
import typer

from bot.engine import PASS_SIZE, Card, Round, Rules, deal

SHARED_RULES: Final = tuple(
    Rules(first_trick_points=points, queen_breaks_hearts=queen, jack_of_diamonds=jack)
    for points, queen, jack in product((True, False), repeat=3)
)
"""Every combination of the options that both programs have."""


class Disagreement(Exception):
    """The engine and the referee differ."""


def referee_for(rules: Rules) -> Any:
    options = {
        "no_pts_on_first_trick": not rules.first_trick_points,
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "jd_bonus": rules.jack_of_diamonds,
    }
    return pyspiel.load_game("hearts", options)


def play_in_step(rules: Rules, referee: Any, number: int, rng: Random) -> Round:
    """Play one round in both, comparing the turn and legal cards at each move, then the scores."""
    hands = deal(rules, rng)
    ours, theirs = Round.from_hands(rules, hands, number), referee.new_initial_state()
    theirs.apply_action(rules.pass_offset(number))
    for one_each in zip(*hands, strict=True):
        _apply(theirs, one_each)
    for seat in ours.to_pass:
        _compare("the seat to pass", seat, theirs.current_player(), theirs)
        passed = rng.sample(ours.hand(seat), PASS_SIZE)
        ours = ours.pass_cards(seat, passed)
        _apply(theirs, passed)
    # Random cards almost never shoot the moon, so in some rounds the best hand is helped to.
    strength = [sum(card.rank for card in ours.hand(seat)) for seat in range(rules.players)]
    shooter = strength.index(max(strength)) if rng.random() < 0.25 else None
    while legal := ours.legal_cards():
        _compare("the turn", ours.turn, theirs.current_player(), theirs)
        _compare("the legal cards", sorted(map(_action, legal)), theirs.legal_actions(), theirs)
        card = rng.choice(legal) if shooter is None else _helping(ours, shooter)
        ours = ours.play(card)
        _apply(theirs, [card])
    _compare("the end", ours.is_over, theirs.is_terminal(), theirs)
    _compare("the scores", list(ours.scores()), [26 - gain for gain in theirs.returns()], theirs)
    return ours


def _helping(state: Round, shooter: int) -> Card:
    """The shooter plays high. The others shed their high cards under the shooter's tricks."""
    legal, best = state.legal_cards(), state.trick.best
    if state.turn == shooter:
        return max(legal, key=_action)
    if best is not None and best.seat == shooter:
        losing = [card for card in legal if card.suit is not best.card.suit or card < best.card]
        if losing:
            return max(losing, key=_action)
    return min(legal, key=_action)


def _action(card: Card) -> int:
    return (card.rank - 2) * 4 + "CDHS".index(card.suit.letter)


def _apply(state: Any, cards: Sequence[Card]) -> None:
    for card in cards:
        state.apply_action(_action(card))


def _compare(what: str, ours: object, theirs: object, state: Any) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: the engine says {ours} and OpenSpiel {theirs}, in\n{state}")


def main(rounds: int = 20_000, seed: int = 1) -> None:
    rng, seen = Random(seed), Counter[str]()
    referees = [(rules, referee_for(rules)) for rules in SHARED_RULES]
    for index in range(rounds):
        number, which = divmod(index, len(referees))
        finished = play_in_step(*referees[which], number + 1, rng)
        seen["cards"] += finished.cards_played
        seen["moons"] += finished.outcome().shooter is not None
    print(
        f"{rounds:,} rounds under {len(referees)} rule sets agree with OpenSpiel: "
        f"{seen['cards']:,} cards, {seen['moons']:,} moons"
    )


if __name__ == "__main__":
    typer.run(main)

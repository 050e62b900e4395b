from dataclasses import replace
from random import Random

import pytest

from benchmarks.referee import SHARED_RULES, Disagreement, play_in_step, referee_for
from bot.engine import Rules


def play(rules, referee):
    rng = Random(1)
    return [play_in_step(rules, referee, number, rng) for number in range(1, 81)]


@pytest.mark.parametrize("rules", SHARED_RULES)
def test_openspiel_agrees_on_the_turn_the_legal_cards_and_the_scores(rules):
    assert any(end.outcome().shooter is not None for end in play(rules, referee_for(rules)))


@pytest.mark.parametrize(
    "option", ["first_trick_points", "queen_breaks_hearts", "jack_of_diamonds"]
)
def test_the_referee_notices_a_different_rule(option):
    other = replace(Rules(), **{option: not getattr(Rules(), option)})
    with pytest.raises(Disagreement):
        play(Rules(), referee_for(other))

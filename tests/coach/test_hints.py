import pytest

from bot.ai import computer
from bot.coach import hint
from tests.ai.positions import to_play, turns
from tests.coach.claims import check


@pytest.mark.parametrize("seed", range(4))
def test_a_hint_is_the_expert_s_choice_with_a_true_reason(seed):
    expert = computer("expert", seed)
    for state, seat in turns(seed):
        view = state.view(seat)
        cards, reason = hint(view, seed)
        assert cards == (
            expert.choose_pass(view) if view.is_passing else (expert.choose_card(view),)
        )
        assert check(reason, state, seat, cards)


def test_the_queen_goes_under_the_ace():
    cards, reason = hint(to_play("3S QS 5C 6C 7C 8C 2D 5D 9D 3H 7H JH", "2C 3C 4C AC", "AS"))
    assert [card.name for card in cards] == ["queen of spades"]
    assert "under the ace of spades" in reason


@pytest.mark.parametrize(("passing", "cause"), [(True, "no pass"), (False, "not on turn")])
def test_a_seat_with_nothing_to_decide_gets_no_hint(passing, cause):
    state, seat = next(
        (state, seat) for state, seat in turns(3) if state.is_passing == passing and seat > 0
    )
    with pytest.raises(ValueError, match=cause):
        hint(state.view(seat - 1))

import pytest

from bot.engine import DECK, PRESETS, Rules, format_cards


@pytest.mark.parametrize(
    ("players", "removed", "hand_size", "opening", "cycle"),
    [
        (3, "2D", 17, "3C", (1, 2, 0)),
        (4, "", 13, "2C", (1, 3, 2, 0)),
        (5, "2C 2D", 10, "3C", (1, 4, 2, 3, 0)),
        (6, "2C 3C 2D 2S", 8, "4C", (1, 5, 3, 0)),
    ],
)
def test_the_table_size_sets_the_deck_the_opening_and_the_passes(
    players, removed, hand_size, opening, cycle
):
    rules = Rules(players=players)
    assert format_cards(card for card in DECK if card not in rules.deck) == removed
    assert (rules.hand_size, str(rules.opening_card)) == (hand_size, opening)
    assert tuple(rules.pass_offset(n + 1) for n in range(2 * len(cycle))) == (cycle * 2)


def test_only_a_table_of_three_can_choose_its_opening_card():
    assert str(Rules(players=3, three_player_lead="2C").opening_card) == "2C"
    assert str(Rules(players=5, three_player_lead="2C").opening_card) == "3C"


def test_the_hold_round_or_all_passing_can_be_left_out():
    assert [Rules(passing="no_hold").pass_offset(n) for n in range(1, 6)] == [1, 3, 2, 1, 3]
    assert [Rules(passing="none").pass_offset(n) for n in range(1, 6)] == [0] * 5


def test_presets():
    assert {name: Rules.preset(name) for name in PRESETS} == {
        "classic": Rules(),
        "standard": Rules(first_trick_points=False),
        "omnibus": Rules(first_trick_points=False, jack_of_diamonds=True),
        "black_maria": Rules(first_trick_points=False, black_maria=True),
        "quick": Rules(target=50),
    }


def test_fields_override_a_preset():
    assert Rules.preset("quick", target=25, sun=True) == Rules(target=25, sun=True)


@pytest.mark.parametrize("name", ["spades", "", None, ["classic"]])
def test_an_unknown_preset_lists_the_known_ones(name):
    with pytest.raises(ValueError, match=r"unknown preset .*classic, standard"):
        Rules.preset(name)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("players", 2),
        ("players", 7),
        ("players", 4.0),
        ("target", 24),
        ("target", 501),
        ("target", "100"),
        ("first_trick_points", 1),
        ("queen_breaks_hearts", "yes"),
        ("moon", "new"),
        ("sun", None),
        ("jack_of_diamonds", -10),
        ("black_maria", 0),
        ("exact_target_halves", "False"),
        ("passing", "left"),
        ("ties", True),
        ("three_player_lead", "4C"),
    ],
)
def test_a_bad_value_names_its_field(field, value):
    with pytest.raises(ValueError, match=f"^{field} must be"):
        Rules(**{field: value})

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from bot.art import fonts, lettering, table_picture, warm_up
from bot.art.palette import GOLD, SUIT_INK
from bot.art.table import _PLACES
from bot.art.table_words import pass_direction
from bot.engine import DECK, Round, Rules, Suit
from bot.text import Reader
from tests.art.samples import NAMES, ODD_NAMES, after, looks_like, opened, random_round


def picture(state, dealer=3):
    return table_picture(state.public_view(), NAMES[: state.rules.players], dealer)


def seats_showing(state, colour, part, across, down):
    """The seats that have this colour so far from the centre of their card or plate."""
    image = opened(picture(state))
    centres = [getattr(place, part) for place in _PLACES[4]]
    pixels = [image.getpixel((x + across, y + down)) for x, y in centres]
    return [seat for seat, pixel in enumerate(pixels) if looks_like(pixel, colour)]


def test_alt_text_tells_the_trick_in_play():
    assert picture(after("2C 6C TC QS 8D JD")).alt == (
        "Hearts table, round 1, trick 2 of 13. Ann to play. Hearts are not broken. "
        "This trick: Cy played the 8 of diamonds, Di played the jack of diamonds. Di is taking it. "
        "Ann has 10 points. Bo has 20 points. "
        "Cy has 30 points and 13 this round, and took the queen of spades. Di has 1 point. "
        "Di dealt."
    )


def test_the_last_trick_stays_on_show_until_the_next_lead():
    state = after("2C 6C TC AH")
    assert "Cy to lead. Hearts are broken. Last trick: Ann played the 2 of" in picture(state).alt
    assert "Cy took it" in picture(state).alt
    assert "1 this round, and took 1 heart." in picture(state).alt
    assert seats_showing(state, SUIT_INK[Suit.CLUBS], "card", 10, 27) == [0, 1, 2]
    assert seats_showing(state, SUIT_INK[Suit.HEARTS], "card", 10, 27) == [3]


@pytest.mark.parametrize(("plays", "winner"), [("2C", 0), ("2C 6C", 1), ("2C 6C TC AH", 2)])
def test_the_winning_card_wears_the_crown(plays, winner):
    assert seats_showing(after(plays), GOLD, "card", 29, -34) == [winner]


@pytest.mark.parametrize(("plays", "turn"), [("", 0), ("2C", 1), ("2C 6C TC", 3)])
def test_the_seat_on_turn_is_lit(plays, turn):
    assert seats_showing(after(plays), GOLD, "plate", -84, 20) == [turn]


def test_the_pass_shows_who_is_awaited():
    state = random_round(Rules(), seed=1)[2]
    assert "The pass goes left. Waiting for Cy and Di." in picture(state).alt
    assert seats_showing(state, GOLD, "plate", -84, 20) == [2, 3]


@pytest.mark.parametrize(
    ("players", "directions"),
    [
        (3, ["left", "right"]),
        (4, ["left", "right", "across"]),
        (5, ["left", "right", "2 left", "2 right"]),
        (6, ["left", "right", "across"]),
    ],
)
def test_the_pass_is_named(players, directions):
    view = random_round(Rules(players=players), seed=1)[0].public_view()
    rounds = range(1, len(directions) + 1)
    assert [
        pass_direction(Reader(), replace(view, number=number)) for number in rounds
    ] == directions


def test_each_dealer_makes_a_different_picture():
    assert len({picture(after("2C"), dealer).data for dealer in range(4)}) == 4


def test_a_finished_round_counts_the_moon():
    hands = [[card for card in DECK if card.suit is suit] for suit in Suit]
    state = Round.from_hands(Rules(passing="none"), hands)
    while not state.is_over:
        state = state.play(state.legal_cards()[0])
    assert (
        "Ann has 0 points, and took 13 hearts and the queen of spades. "
        "Bo has 0 points and 26 this round."
    ) in picture(state).alt


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_whole_round_keeps_the_limits_and_names_only_played_cards(players):
    rules = Rules(players=players, black_maria=True, jack_of_diamonds=True, target=500)
    states = random_round(rules, seed=players)
    for turn, state in enumerate([*states[::5], states[-1]]):
        names = [ODD_NAMES[-1 - (turn + seat) % len(ODD_NAMES)] for seat in range(players)]
        drawn = table_picture(state.public_view(), names, turn % players)
        opened(drawn)
        assert drawn.alt.endswith(" dealt.")
        held = [card for seat in range(players) for card in state.hand(seat)]
        assert not [card for card in held if card.name in drawn.alt]


def test_long_names_give_way_to_facts():
    state = random_round(Rules(players=6, black_maria=True), seed=1)[-1]
    drawn = table_picture(state.public_view(), ["😀" * 32] * 6, 0)
    opened(drawn)
    assert all(card.name in drawn.alt for card in state.tricks[-1].cards)
    assert drawn.alt.endswith("😀 dealt.")


def test_a_seats_own_view_shows_no_more_than_an_onlookers():
    state = after("2C 6C")
    assert table_picture(state.view(2), NAMES[:4], 3) == picture(state)


def test_threads_draw_what_one_thread_draws():
    warm_up()
    states = random_round(Rules(), seed=2)[::5]
    expected = list(map(picture, states))
    for cache in (lettering.lettering, lettering._glyph, lettering._length, fonts.font_for):
        cache.cache_clear()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(picture, states)) == expected


def test_wrong_names_or_dealer_are_refused():
    view = after("").public_view()
    with pytest.raises(ValueError, match="4 seats need as many names, not 3"):
        table_picture(view, NAMES[:3], 0)
    with pytest.raises(ValueError, match="the dealer cannot be seat 4"):
        table_picture(view, NAMES[:4], 4)

import pytest

from bot.chat.views.passing import pass_cycle
from bot.engine import Rules
from bot.text import Reader


@pytest.mark.parametrize(
    ("players", "ways"),
    [
        (3, ["left", "right"]),
        (4, ["left", "right", "across"]),
        (5, ["left", "right", "two to the left", "two to the right"]),
        (6, ["left", "right", "across"]),
    ],
)
def test_each_pass_of_the_cycle_is_named(players, ways):
    assert pass_cycle(Reader(), Rules(players=players)) == [*ways, "no pass"]

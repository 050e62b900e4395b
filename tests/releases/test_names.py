"""A program written against a release finds all of its names, and can call them as it did."""

import pytest

from tests.releases import names
from tests.releases.saved_release import recorded


@pytest.mark.parametrize("kind", names.PROGRAMS)
def test_todays_names_serve_wherever_the_releases_did(release, kind):
    then = recorded(release, "names")[kind]
    assert then
    assert names.broken(then, names.PROGRAMS[kind]()) == []


@pytest.mark.parametrize(
    ("later", "serves"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a=0, b=1, c=2, d=3: 0, True),
        (lambda a, b=1, *, c=2, d: 0, False),
        (lambda a, d=0, b=1, *, c=2: 0, False),
        (lambda x, b=1, *, c=2: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, b=5, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, /, b=1, *, c=2: 0, False),
        (lambda a, b=1: 0, False),
    ],
)
def test_a_function_may_only_gain_arguments_that_have_defaults(later, serves):
    then, now = names.shape_of(lambda a, b=1, *, c=2: 0), names.shape_of(later)
    assert (names.broken({"f": then}, {"f": now}) == []) is serves


@pytest.mark.parametrize(
    ("aspect", "then", "wider", "narrower"),
    [
        ("tuple", ["a"], ["a"], ["a", "b"]),
        ("has", ["a"], ["b", "a"], ["b"]),
        ("required", ["a"], [], ["a", "b"]),
        ("arguments", [1], [1, 1], []),
        ("choices", ["a", "b"], ["a", "b", "c"], ["a"]),
        ("choices", [], [], ["a"]),
        ("range", [3, 6], [2, None], [4, 6]),
        ("range", [3, None], [None, None], [3, 9]),
    ],
)
def test_a_shape_may_widen_but_not_narrow(aspect, then, wider, narrower):
    old = {"name": {aspect: then}}
    assert not names.broken(old, {"name": {aspect: wider}, "another": {}})
    assert names.broken(old, {"name": {aspect: narrower}})
    assert names.broken(old, {})

from types import SimpleNamespace

import pytest

from bot.chat.delivery.budgets import Budgets
from bot.chat.delivery.tokens import Token
from bot.metrics import Metrics
from tests.tables.room import MINUTE, HandClock


@pytest.fixture
def depot():
    clock = HandClock()
    budgets = Budgets(clock)
    budgets.binding = True
    budgets.can_spare_a_frame = lambda: True
    return SimpleNamespace(clock=clock, budgets=budgets, metrics=Metrics())


def send_all(token, *, urgent, then=lambda: None):
    sent = 0
    while token.can_send(urgent=urgent, reserve=1, then=then):
        token.spend()
        sent += 1
    return sent


def test_a_token_dies_before_discords_fifteen_minutes_or_when_it_is_refused(depot):
    old, refused = Token(depot, "a"), Token(depot, "b")
    refused.kill()
    depot.clock.time += 14 * MINUTE
    assert (old.is_alive, refused.is_alive) == (True, False)
    depot.clock.time += 50
    assert not old.is_alive


def test_in_between_frames_leave_a_request_for_the_turn(depot):
    token = Token(depot, "secret")  # Its response is the first of five.
    assert (send_all(token, urgent=False), send_all(token, urgent=True)) == (3, 1)


def test_a_frame_that_has_to_wait_is_called_back_when_the_window_has_room(depot):
    token, called, began = Token(depot, "secret"), [], depot.clock.time
    send_all(token, urgent=True, then=lambda: called.append(depot.clock.time - began))
    assert depot.clock.ring(began + 60)
    assert (called, send_all(token, urgent=True)) == ([5.25], 5)


def test_a_frame_skipped_for_want_of_cpu_is_owed_unless_clicks_are_waiting(depot):
    depot.budgets.can_spare_a_frame = lambda: False
    token = Token(depot, "secret")
    assert send_all(token, urgent=False) == 0
    depot.clock.ring(depot.clock.time + 3)
    depot.budgets.is_strained = lambda: True
    assert send_all(token, urgent=False) == 0
    depot.budgets.is_strained = lambda: False
    assert send_all(token, urgent=False) == 1

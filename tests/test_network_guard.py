"""`sys.audit` raises the event that a socket would, so nothing here touches the network."""

import sys

import pytest

from tests import network_guard


@pytest.mark.parametrize(
    "event",
    [
        ("socket.connect", None, ("192.0.2.1", 443)),
        ("socket.connect", None, ("2001:db8::1", 443, 0, 0)),
        ("socket.sendto", None, ("192.0.2.1", 53)),
        ("socket.getaddrinfo", "chat.example", 443, 0, 0, 0),
    ],
)
def test_leaving_the_machine_fails_the_test_even_if_the_error_is_swallowed(event):
    with pytest.raises(network_guard.LeftTheMachine):
        sys.audit(*event)
    with pytest.raises(AssertionError, match="stay on loopback"):
        network_guard.check()


@pytest.mark.parametrize(
    "address", [("127.0.0.1", 1), ("::1", 1, 0, 0), ("localhost", 1), "a.sock"]
)
def test_loopback_is_allowed(address):
    sys.audit("socket.connect", None, address)
    assert network_guard.attempts == []

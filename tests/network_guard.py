"""Stops the tests' own process from reaching anything but this machine."""

import ipaddress

attempts = []


class LeftTheMachine(RuntimeError):
    """Not an OSError, so that no client mistakes it for an outage and retries."""


def is_local(host):
    if isinstance(host, bytes):
        host = host.decode()
    if host in (None, "", "localhost"):
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def audit(event, arguments):
    """An audit hook: Python calls it before each look-up, connection and datagram."""
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if not is_local(host):
        attempts.append(host)
        raise LeftTheMachine(f"Tests stay on loopback, but this one tried {host!r}")


def check():
    """Fail for any attempt since the last check, even one whose error was swallowed."""
    hosts, attempts[:] = list(attempts), []
    assert not hosts, f"Tests stay on loopback, but this one tried {hosts}"

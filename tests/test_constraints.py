from pathlib import Path

from packaging.requirements import Requirement

PINS = (Path(__file__).parent.parent / "constraints.txt").read_text().splitlines()


def unpinned(system, machine):
    host = {"sys_platform": system, "platform_machine": machine}
    return {r.name for r in map(Requirement, PINS) if r.marker and not r.marker.evaluate(host)}


def test_only_an_intel_mac_is_let_off_the_pins_that_it_cannot_install():
    assert unpinned("darwin", "x86_64") == {"llvmlite", "numba", "numpy", "open-spiel"}
    assert unpinned("darwin", "arm64") == unpinned("linux", "x86_64") == set()

"""The compiled search: built once, kept on disk, and loaded by `warm_up`.

Compiling takes a quarter of a minute and memory that is never given back, so a child process does
it. Numba itself is imported only here and only on demand.
"""

from __future__ import annotations

import hashlib
import logging
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import platformdirs
from filelock import FileLock

from bot.ai.strong import policy, rollouts, sampling
from bot.ai.strong.weights import shipped

_log: Final = logging.getLogger(__name__)

_SOURCES: Final = (
    "belief bits compiler features kernels network payoff policy rollouts sampling state"
)


class Kernels(NamedTuple):
    """Compiled twins of the plain functions with these names. They release the GIL."""

    score_cards: Callable[..., None]
    weigh_holdings: Callable[..., None]
    sample_deals: Callable[..., None]
    play_out: Callable[..., None]


_lock: Final = threading.Lock()
_loaded: Kernels | None = None


def is_warm() -> bool:
    """Whether search can start at once. Until then, only `effort=0` and hard never wait."""
    return _loaded is not None


def warm_up() -> None:
    """Load the weights and the compiled search, compiling it if need be. Blocks; thread-safe."""
    shipped()
    compiled()


def compiled() -> Kernels:
    global _loaded
    with _lock:
        if _loaded is None:
            _loaded = _load_from_best_folder()
        return _loaded


def _load_from_best_folder() -> Kernels:
    home = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("hearts-bot")
    with suppress(OSError):
        return _build_and_load(Path(home) / f"search-{_fingerprint()}")
    _log.warning("Cannot write to %s, so the search is compiled at every start.", home)
    with tempfile.TemporaryDirectory() as folder:
        return _build_and_load(Path(folder))


def _fingerprint() -> str:
    """Changes whenever the cache would be stale. Numba watches only each kernel's own file."""
    import numba
    from llvmlite import binding  # type: ignore[import-untyped]

    files = [Path(__file__).with_name(f"{name}.py") for name in _SOURCES.split()]
    facts = [(str(file), file.stat().st_mtime, file.stat().st_size) for file in files]
    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    everything = facts, processor, numba.__version__, sys.version
    return hashlib.sha256(repr(everything).encode()).hexdigest()[:16]


def _build_and_load(folder: Path) -> Kernels:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "built").exists():
            _log.info("Compiling the search for expert and hints. This happens once.")
            child = subprocess.run(
                [sys.executable, "-P", "-c", f"import {__name__} as k; k.load({str(folder)!r})"],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                capture_output=True,
                text=True,
            )
            if child.returncode:
                _log.warning("Compiling here, as a child process failed: %s", child.stderr[-500:])
        kernels = load(str(folder))
        (folder / "built").touch()
    return kernels


def load(folder: str) -> Kernels:
    """The kernels from the cache in `folder`. Any that it lacks are compiled into it."""
    from bot.ai.strong.compiler import cached

    return Kernels(
        cached(policy.score_cards, "i8[::1], i8, f4[::1], f4[::1], f4[:, ::1]", folder),
        cached(
            sampling.weigh_holdings, "i8[::1], i8[:, ::1], f4[::1], f4[::1], f4[:, ::1]", folder
        ),
        cached(
            sampling.sample_deals, "i8[::1], i8[:, ::1], f4[:, ::1], i8[::1], i8[:, ::1]", folder
        ),
        cached(
            rollouts.play_out,
            "i8[:, ::1], i8[::1], f4[::1], f4[::1], f4[:, ::1], i8[::1], f4[:, :, ::1]",
            folder,
        ),
    )

"""The compiled search: built once, kept on disk, and loaded by `warm_up`.

Numba would cost the bot 120 MB for good, so only a child process imports it. The child hands back
machine code, which LLVM loads and ctypes calls, with the GIL released.
"""

from __future__ import annotations

import ctypes
import hashlib
import logging
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
import platformdirs
from filelock import FileLock

from bot.ai.strong.weights import shipped

_log: Final = logging.getLogger(__name__)

_TRIALS: Final = ("i8", 2), ("i8", 1), ("f4", 1), ("f4", 1), ("f4", 2), ("i8", 1)
SIGNATURES: Final = {
    "score_cards": (("i8", 1), ("i8", 0), ("f4", 1), ("f4", 1), ("f4", 2)),
    "weigh_holdings": (("i8", 1), ("i8", 2), ("f4", 1), ("f4", 1), ("f4", 2)),
    "sample_deals": (("i8", 1), ("i8", 2), ("f4", 2), ("i8", 1), ("i8", 2)),
    "play_out": (*_TRIALS, ("f4", 2)),
    "look_ahead": (*_TRIALS, ("f4", 1), ("f4", 1), ("f4", 2)),
}
"""The type and dimensions of each kernel's arguments."""

_SOURCES: Final = (
    "belief bits build compiler critic features kernels network payoff policy rollouts sampling"
    " state"
)
_CHECKSUM_SIZE: Final = hashlib.sha256().digest_size


class Kernel:
    """The compiled twin of the plain function with this name."""

    def __init__(self, engine: Any, name: str) -> None:
        self._engine = engine  # It owns the code.
        self._name = name
        words = [ctypes.c_ssize_t] * word_count(name)
        self._call = ctypes.CFUNCTYPE(ctypes.c_int32, *words)(engine.get_function_address(name))

    def __call__(self, *arguments: Any) -> None:
        # Numba's convention: room for a result and an error, then each array field by field.
        room = (ctypes.c_ssize_t * 2)()
        words = [ctypes.addressof(room), ctypes.addressof(room) + ctypes.sizeof(room) // 2]
        for value, (kind, dimensions) in zip(arguments, SIGNATURES[self._name], strict=True):
            if not dimensions:
                words.append(value)
            elif value.dtype == np.dtype(kind) and value.ndim == dimensions and value.flags.carray:
                words += 0, 0, value.size, value.itemsize, value.ctypes.data
                words += value.shape + value.strides
            else:
                raise TypeError(f"{self._name} needs a contiguous {dimensions}-d array of {kind}")
        if self._call(*words):
            raise RuntimeError(f"{self._name} failed")


def word_count(name: str) -> int:
    """How many machine words a kernel is called with."""
    return 2 + sum(5 + 2 * dimensions if dimensions else 1 for _, dimensions in SIGNATURES[name])


class Kernels(NamedTuple):
    score_cards: Kernel
    weigh_holdings: Kernel
    sample_deals: Kernel
    play_out: Kernel
    look_ahead: Kernel


_lock: Final = threading.Lock()
_loaded: Kernels | None = None


def is_warm() -> bool:
    """Whether search can start at once. Hard and `effort=0` never wait for it."""
    return _loaded is not None


def warm_up() -> None:
    """Load the weights and the compiled search, compiling it if need be. Blocks; thread-safe."""
    shipped()
    compiled()


def compiled() -> Kernels:
    global _loaded
    with _lock:
        if _loaded is None:
            _loaded = link(machine_code())
        return _loaded


def machine_code() -> bytes:
    """The kernels for this processor, from the cache if they are there and whole."""
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("hearts-bot"))
    path = folder / f"search-{_fingerprint()}.bin"
    with ExitStack() as held:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / "search.lock"))
        with suppress(OSError):
            saved = path.read_bytes()
            if saved == _with_checksum(saved[_CHECKSUM_SIZE:]):
                return saved[_CHECKSUM_SIZE:]
        code = _compile()
        try:
            path.write_bytes(_with_checksum(code))
        except OSError as error:
            _log.warning("The search will be compiled at every start: %s", error)
        return code


def link(code: bytes) -> Kernels:
    llvm = _llvm()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return Kernels(*(Kernel(engine, name) for name in Kernels._fields))


def this_machine() -> Any:
    """LLVM's code generator for this processor."""
    llvm = _llvm()
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=3, jit=True)


def _llvm() -> Any:
    # Imported late, since it takes 40 MB that hard does not need.
    from llvmlite import binding  # type: ignore[import-untyped]

    return binding


def _processor() -> tuple[str, str]:
    try:
        features = _llvm().get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system.
        features = ""
    return _llvm().get_host_cpu_name(), features


def _fingerprint() -> str:
    sources = [Path(__file__).with_name(f"{name}.py").read_bytes() for name in _SOURCES.split()]
    facts = sources, _processor(), _llvm().get_process_triple(), _llvm().llvm_version_info
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _with_checksum(code: bytes) -> bytes:
    return hashlib.sha256(code).digest() + code


def _compile() -> bytes:
    _log.info("Compiling the search for expert and hints. This happens once.")
    child = subprocess.run(
        [sys.executable, "-P", "-m", "bot.ai.strong.build"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "NUMBA_DISABLE_JIT": "0"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if child.returncode:
        reason = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"the search did not compile (status {child.returncode}): {reason}")
    return child.stdout

"""Makes NumPy's matrix products round the same way on every x86-64 processor with AVX2."""

from __future__ import annotations

import os
from contextlib import suppress

from llvmlite import binding  # type: ignore[import-untyped]


def pin() -> None:
    """Call this before NumPy is imported, which is when OpenBLAS reads the environment."""
    # One thread adds up in the same order on any number of cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Left alone, OpenBLAS picks kernels by processor, and training magnifies their last bits.
    with suppress(RuntimeError):  # LLVM cannot list the features on every system.
        features = binding.get_host_cpu_features()
        if features.get("avx2") and features.get("fma"):
            os.environ["OPENBLAS_CORETYPE"] = "Haswell"

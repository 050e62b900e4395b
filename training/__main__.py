"""`python -m training`: trains from nothing, or goes on from the checkpoint."""

import os

from llvmlite import binding  # type: ignore[import-untyped]

# OpenBLAS reads these as NumPy is imported. One thread is as fast at these sizes, and adds up in a
# fixed order. On processors newer than itself it overlooks AVX-512, which is twice as fast.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
if all(binding.get_host_cpu_features().get(f"avx512{part}") for part in ("f", "vl", "dq", "bw")):
    os.environ.setdefault("OPENBLAS_CORETYPE", "SkylakeX")

if __name__ == "__main__":
    import typer

    from training.command import train

    typer.run(train)

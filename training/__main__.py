"""`python -m training`: trains from nothing, or goes on from the checkpoint."""

import os

# OpenBLAS reads this as NumPy is imported. One thread adds up in the same order on any number of
# cores, and leaves the others free.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

if __name__ == "__main__":
    import typer

    from training.command import train

    typer.run(train)

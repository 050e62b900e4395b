"""`python -m training`: trains from nothing, or goes on from the checkpoint."""

from training import blas

if __name__ == "__main__":
    blas.pin()

    import typer

    from training.command import train

    typer.run(train)

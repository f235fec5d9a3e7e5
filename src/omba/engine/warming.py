"""Which bots run on compiled code, and getting that code ready."""

COMPILED_LEVELS = ("strong", "master")


def warm_up() -> None:
    """Compile or load all that those bots need. It takes seconds the first time, and holds the GIL for most of them."""
    from omba.engine import analysis

    analysis.warm_up()

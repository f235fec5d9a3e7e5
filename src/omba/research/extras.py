"""What an adapter says when its framework is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def from_extra(extra: str) -> Iterator[None]:
    """Goes round the imports that the extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{error}. It comes with Omba\'s extra "{extra}". In a clone of Omba, run: pip install ".[{extra}]"'
            f' (or without a clone, given the repository\'s address: pip install "omba[{extra}] @ git+URL")',
            name=error.name,
        ) from error

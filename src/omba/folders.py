"""Where Omba keeps its files. Naming a folder does not create it."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """For what must not be lost: games and settings."""
    return _chosen("OMBA_DATA_DIR") or platformdirs.user_data_path("omba", appauthor=False)


def cache_folder() -> Path:
    """For what can be computed again."""
    return _chosen("OMBA_CACHE_DIR") or platformdirs.user_cache_path("omba", appauthor=False)


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None

import pytest

from omba.tables.database import database_url, open_database


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def engine(tmp_path):
    return open_database(database_url(str(tmp_path / "omba.db")))

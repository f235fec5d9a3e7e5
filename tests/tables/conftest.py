import pytest

from omba.tables.storage.database import database_url, open_database


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def engine(location):
    engine = open_database(database_url(location))
    yield engine
    engine.dispose()

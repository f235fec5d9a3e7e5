import pytest

from tests.support.playing import client
from tests.support.serving import serve


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Its die always shows the lowest face that can stand."""
    with serve(tmp_path_factory.mktemp("server"), die=min, table_rate="9999/second") as served:
        yield served


@pytest.fixture(scope="package")
def http(server):
    with client(server.url) as http:
        yield http

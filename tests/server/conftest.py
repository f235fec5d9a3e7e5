import pytest

from tests.support.playing import client
from tests.support.serving import NO_RATES, serve


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Its die always shows the lowest face that can stand."""
    with serve(tmp_path_factory.mktemp("server"), die=min, **NO_RATES) as served:
        yield served


@pytest.fixture(scope="package")
def http(server):
    with client(server.url) as http:
        yield http

"""What `make site` makes."""

import gzip
import re

import pytest

from omba import Position
from tests.browser.visitor import NO_SERVICE_WORKER
from tests.support.chances import EXACT, compare, positions
from tests.support.hosts import open_host
from tests.support.static_host import StaticHost


@pytest.fixture
def page(browse, site):
    with StaticHost({"/any/path/": site}) as host:
        page = browse(f"{host.url}/any/path/", script=NO_SERVICE_WORKER).page
        open_host(page)
        yield page


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.slow
def test_the_kernels_in_a_browser_give_the_native_chances(page, count):
    for position in (position for name in EXACT for position in positions(name)[: 4 * count]):
        found = compare(page, position)
        assert (found.exact, found.difference) == (True, 0), position

    options = [{"players": 4}, {"players": 3, "reroll": True}, {"players": 4, "cubes": 2, "any_entrance": True}]
    starts = [str(Position.start(**each)) for each in options]
    for position in [*starts, *positions("three")[:count], *positions("two-six")[:count]]:
        found = compare(page, position)
        assert not found.exact
        assert found.difference < 1e-3, position


def test_the_site_is_small_enough(site):
    files = [file for file in site.rglob("*.*") if file.suffix != ".gz"]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 9e6


def test_code_has_a_compressed_copy_which_the_service_worker_does_not_fetch(site):
    code = [file for suffix in ("js", "css", "wasm") for file in site.glob(f"assets/*.{suffix}")]
    assert len(code) > 3
    for file in code:
        assert gzip.decompress(file.with_name(f"{file.name}.gz").read_bytes()) == file.read_bytes()
    assert ".gz" not in (site / "sw.js").read_text(encoding="utf-8")


def test_the_site_carries_the_licences_of_what_it_ships(site):
    titles = " ".join(re.findall(r"={80}\n(.*)\n={80}", (site / "licences.txt").read_text(encoding="utf-8")))
    for name in (
        "Omba",
        "Pyodide",
        "Python",
        "Emscripten",
        "Expat",
        "libffi",
        "numpy",
        "cachetools",
        "preact",
        "comlink",
    ):
        assert name in titles

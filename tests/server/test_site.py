import gzip
import shutil
from importlib import metadata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from omba import OmbaError
from omba.cli import app
from omba.server import site
from omba.server.settings import read_settings
from omba.server.site import exact_version
from tests.support.playing import client
from tests.support.serving import serve

WASM = b"\0asm" * 1000


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "site"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text('<meta name="omba-server" content="https://elsewhere.example/" />')
    (folder / "version.txt").write_text(exact_version())
    (folder / "sw.js").write_text("first")
    (folder / "assets/python-1a2b.wasm").write_bytes(WASM)
    (folder / "assets/python-1a2b.wasm.gz").write_bytes(gzip.compress(WASM, 6))
    return folder


@pytest.fixture
def http(tmp_path, folder):
    with serve(tmp_path, site=folder) as server, client(server.url) as http:
        yield http


@pytest.mark.parametrize("path", ["/", "/index.html"])
def test_a_served_site_is_told_that_this_is_its_server(http, path):
    assert http.get(path).text == '<meta name="omba-server" content="./" />'


def test_the_build_is_the_site_s_own_so_that_no_visitor_is_told_to_reload(http, folder):
    (folder / "build.txt").write_text("1a2b")
    assert http.get("/api/page/about").json()["build"] == "1a2b"


def test_a_site_may_run_webassembly_but_no_other_code_from_text(http):
    policy = http.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert [word for word in policy.split() if "unsafe" in word] == ["'wasm-unsafe-eval'"]


def test_python_is_sent_compressed_to_those_who_can_read_that(http):
    packed = http.get("/assets/python-1a2b.wasm")
    assert (packed.content, packed.headers["content-type"]) == (WASM, "application/wasm")
    assert int(packed.headers["content-length"]) == len(gzip.compress(WASM, 6))
    assert "immutable" in packed.headers["cache-control"]
    plain = http.get("/assets/python-1a2b.wasm", headers={"Accept-Encoding": "identity"})
    assert (plain.content, plain.headers.get("content-encoding")) == (WASM, None)


def test_a_new_service_worker_is_served_at_once(http, folder):
    assert http.get("/sw.js").headers["cache-control"] == "no-cache"
    (folder / "sw.js").write_text("second")
    assert http.get("/sw.js").text == "second"


@pytest.mark.parametrize("name", ["missing", "assets", "sw.js"])
def test_a_folder_that_is_no_site_is_refused(folder, name, monkeypatch):
    monkeypatch.setenv("OMBA_SITE", str(folder / name))
    with pytest.raises(OmbaError, match=r"OMBA_SITE: .* is not a site.*`make site`"):
        read_settings()


def test_a_site_of_another_version_is_refused(folder):
    (folder / "version.txt").write_text("0.0.7")
    result = CliRunner().invoke(app, ["serve", "--site", str(folder)])
    assert f"is a site of Omba 0.0.7, and this is Omba {metadata.version('omba')}" in str(result.exception)


def test_a_site_of_the_same_version_but_other_sources_is_refused(folder, tmp_path, monkeypatch):
    copy = shutil.copytree(Path(site.__file__).parents[1], tmp_path / "omba", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(site, "__file__", str(copy / "server/site.py"))
    assert site.checked_site(folder) == folder
    with (copy / "__init__.py").open("a") as source:
        source.write("CHANGED = True\n")
    with pytest.raises(ValueError, match="Run `make site` again"):
        site.checked_site(folder)

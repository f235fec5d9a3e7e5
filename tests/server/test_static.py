import gzip

import pytest

from omba.server import static
from tests.support.playing import client, refusal
from tests.support.serving import serve


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(static, "FOLDER", tmp_path / "page")
    with serve(tmp_path) as server, client(server.url) as http:
        yield http


def build(name="first"):
    (static.FOLDER / "assets").mkdir(parents=True, exist_ok=True)
    (static.FOLDER / "index.html").write_text(f"<title>{name}</title>")
    (static.FOLDER / "build.txt").write_text(f"{name}\n")
    (static.FOLDER / "assets" / "app-1a2b.js").write_text("play();" * 1000)
    (static.FOLDER / "assets" / "app-1a2b.js.gz").write_bytes(gzip.compress(b"play();" * 1000))


def test_a_missing_page_says_how_to_build_it_and_appears_once_built(page):
    assert "make play" in page.get("/").json()["detail"]
    build()
    assert page.get("/").text == "<title>first</title>"


def test_the_page_has_a_strict_policy_and_is_never_stale(page):
    build()
    first = page.get("/")
    policy = first.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert first.headers["cache-control"] == "no-cache"
    build("later")
    assert "later" in page.get("/", headers={"If-None-Match": first.headers["etag"]}).text
    assert page.get("/api/page/about").json()["build"] == "later"


def test_assets_are_compressed_and_kept_for_good(page):
    build()
    headers = page.get("/assets/app-1a2b.js").headers
    assert headers["content-encoding"] == "gzip"
    assert headers["content-type"].startswith("text/javascript")
    assert "immutable" in headers["cache-control"]


def test_nothing_but_the_page_is_served(page):
    build()
    for path in ("/%2e%2e/omba.db", "/assets/..%2f..%2fomba.db", "/assets/", "/%00", f"/{'a' * 5000}"):
        assert refusal(page.get(path)) == (404, "no_route")

"""Omba as someone else gets it: built from a copy of the project, and installed in an environment of its own."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from omba import Record
from tests.support.playing import BOT, HERE, Visitor, client

ROOT = Path(__file__).parents[1]
CONSTRAINTS = ROOT / "constraints.txt"
PARTS = ["src", "web", "scripts", "pyproject.toml", "README.md", "CHANGELOG.md", "LICENSE", ".gitignore"]
NOT_COPIED = shutil.ignore_patterns("node_modules", "__pycache__")


def run(*command, cwd, **options):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def commit_a_copy(folder):
    """A repository of the project as it stands, less what git ignores."""
    folder.mkdir()
    for part in PARTS:
        if (ROOT / part).is_dir():
            shutil.copytree(ROOT / part, folder / part, ignore=NOT_COPIED)
        else:
            shutil.copy(ROOT / part, folder)
    git = ["git", "-c", "user.name=Omba", "-c", "user.email=omba@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Copy"], ["clean", "-fdX"]):
        run(*git, *arguments, cwd=folder)
    assert not (folder / "src/omba/server/page").exists()
    return folder


@contextlib.contextmanager
def launched(omba, home):
    """Bare `omba`, as a newcomer runs it, with a browser that does nothing."""
    environment = os.environ | {"OMBA_PORT": "0", "OMBA_DATA_DIR": str(home), "BROWSER": "true"}
    with subprocess.Popen([omba], cwd=home, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            with client(re.search(r"http://\S+", server.stdout.readline())[0]) as http:
                yield http
        finally:
            server.terminate()


def check_that_it_serves_and_plays(omba, home):
    home.mkdir()
    with launched(omba, home) as http:
        files = re.findall(r'(?:src|href)="\./([^"]+)"', http.get("/").raise_for_status().text)
        assert any(file.endswith(".js") for file in files)
        assert all(http.get(f"/{file}").raise_for_status().content for file in files)
        visitor = Visitor.host(http, HERE, BOT)
        winner = visitor.play_out()["winner"]
        assert Record.parse(visitor.record()).winner == winner
    assert " wins after " in run(omba, "play", "--seed", "1", cwd=home, input="1\n" * 500)


def check_contents(names, committed, package):
    """What is committed, with the weights, and the built page besides."""
    page = {name for name in names if name.startswith(f"{package}/server/page/")}
    assert names - page == committed
    assert {f"{package}/server/page/index.html", f"{package}/engine/network/weights.npy"} <= names


@pytest.fixture
def without_node(tmp_path):
    """An environment whose only Node is too old to build the page."""
    node = tmp_path / "old/node"
    node.parent.mkdir()
    node.write_text("#!/bin/sh\necho v12.22.9\n")
    node.chmod(0o755)
    return os.environ | {"PATH": f"{node.parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.mark.slow
def test_a_wheel_and_a_git_url_each_install_the_whole_game(tmp_path, without_node):
    """One test for both, since making an environment takes most of the time."""
    source, dist, installed = commit_a_copy(tmp_path / "source"), tmp_path / "dist", tmp_path / "installed"
    venv.create(installed, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", installed / "bin/python"]
    committed = set(run("git", "ls-files", cwd=source).splitlines())

    # Only the git URL pays for `npm ci`. This build borrows the checkout's.
    shutil.copytree(ROOT / "web/node_modules", source / "web/node_modules", symlinks=True)
    (source / "stray.txt").touch()
    run(
        sys.executable,
        "-m",
        "build",
        "--no-isolation",
        "--skip-dependency-check",
        "--sdist",
        "--outdir",
        dist,
        cwd=source,
    )
    (sdist,) = dist.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
        check_contents(names - {"PKG-INFO"}, committed, "src/omba")
    # With no index to fetch a Node from, this works only if the sdist needs none.
    offline = ["--no-index", "--no-build-isolation", "--no-deps"]
    run(sys.executable, "-m", "pip", "wheel", *offline, sdist, cwd=dist, env=without_node)
    (wheel,) = dist.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
        check_contents(names, {name.removeprefix("src/") for name in committed if name.startswith("src/")}, "omba")

    # uv is the quicker with the dependencies. The git URL is left to pip.
    uv = [find_uv_bin(), "pip", "install", "--system-certs", "--python", installed / "bin/python"]
    run(*uv, "--constraint", CONSTRAINTS, wheel, cwd=tmp_path)
    check_that_it_serves_and_plays(installed / "bin/omba", tmp_path / "first")

    run(*pip, "uninstall", "--yes", "omba", cwd=tmp_path)
    # These pin the build's tools: the first before pip 25.3, and the second since.
    pinned = without_node | dict.fromkeys(["PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"], CONSTRAINTS.as_uri())
    run(*pip, "install", "--no-compile", "--no-deps", f"git+{source.as_uri()}", cwd=tmp_path, env=pinned)
    check_that_it_serves_and_plays(installed / "bin/omba", tmp_path / "second")

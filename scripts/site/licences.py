"""The text of licences.txt: a notice for everything that the site ships. The Windows zip adds its own."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import page

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
Notices = Iterator[tuple[str, str]]


def text(pyodide: Path, numpy_wheel: Path, python: Path) -> str:
    own = "Omba", _read(page.ROOT / "LICENSE")
    return joined([own, *_of_pyodide(pyodide), *_of_numpy(numpy_wheel), *_of_python_packages(python), *_of_the_page()])


def joined(notices: Iterable[tuple[str, str]]) -> str:
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{body.strip()}\n" for title, body in notices)


def _of_pyodide(home: Path) -> Notices:
    """Its npm package has no licence files, so they are kept here, with those of what is compiled into it."""
    version = json.loads((home / "package.json").read_bytes())["version"]
    yield (
        f"Pyodide {version}",
        f"Its source is at https://github.com/pyodide/pyodide/tree/{version}",
    )
    for file in sorted(Path(__file__).with_name("licences").glob("*.txt")):
        yield f"In Pyodide: {file.stem}", _read(file)


def _of_numpy(folder: Path) -> Notices:
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        for name in wheel.namelist():
            release, found, path = name.partition(".dist-info/licenses/")
            if found and not name.endswith("/"):
                yield f"{release}: {path}", wheel.read(name).decode()


def _of_python_packages(python: Path) -> Notices:
    """Those that `collect.py` took from this environment."""
    for name in _read(python / "packages.txt").split():
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            package = metadata.distribution(metadata.packages_distributions()[name][0])
        yield of_package(package)


def of_package(package: metadata.Distribution) -> tuple[str, str]:
    files = [Path(file.locate()) for file in package.files or () if ".dist-info" in str(file)]
    return notice(f"{package.name} {package.version}", files, package.metadata.get("License"))


def _of_the_page() -> Notices:
    """All that `dependencies` in package.json brings in."""
    for path, package in json.loads((page.WEB / "package-lock.json").read_bytes())["packages"].items():
        if path and not package.get("dev") and (page.WEB / path).exists():
            title = f"{path.rpartition('node_modules/')[2]} {package['version']}"
            yield notice(title, sorted((page.WEB / path).iterdir()), package.get("license"))


def notice(title: str, files: list[Path], name: str | None = None) -> tuple[str, str]:
    texts = [_read(file) for file in files if _LICENCE_FILE.match(file.name) and file.is_file()]
    if not texts and not name:
        sys.exit(f"Omba would ship {title}, which names no licence.")
    return title, "\n\n".join(texts) or f"Its licence is {name}. Its package holds no copy of the text."


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")

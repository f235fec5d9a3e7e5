"""What a server must know of a folder that `make site` built."""

import hashlib
import re
from importlib import metadata
from pathlib import Path

_SERVER_TAG = re.compile(rb'(<meta name="omba-server" content=")[^"]*')


def exact_version() -> str:
    """Omba's version and a hash of its Python, which a site both runs and talks to."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for name in sorted(file.relative_to(package).as_posix() for file in package.rglob("*.py")):
        digest.update((name + (package / name).read_text(encoding="utf-8")).encode())
    return f"{metadata.version('omba')}+{digest.hexdigest()[:12]}"


def checked_site(folder: Path) -> Path:
    """The folder's full path. A page of another version could ask this server for what it doesn't have."""
    try:
        index = (folder / "index.html").read_bytes()
        theirs = (folder / "version.txt").read_text(encoding="utf-8", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        index, theirs = b"", ""
    except OSError as error:
        raise ValueError(f"{folder} can't be read: {error.strerror}") from error
    if not _SERVER_TAG.search(index):
        raise ValueError(f"{folder} is not a site. Name the folder that `make site` writes")
    if theirs != (ours := exact_version()):
        raise ValueError(f"{folder} is a site of Omba {theirs}, and this is Omba {ours}. Run `make site` again")
    return folder.absolute()


def served_index(file: Path) -> bytes:
    """The page, told that its server is where it came from."""
    return _SERVER_TAG.sub(rb"\1./", file.read_bytes())

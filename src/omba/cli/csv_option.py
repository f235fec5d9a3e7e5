"""`--csv FILE`, which `review` and `tournament` share."""

from collections.abc import Iterable
from pathlib import Path

from omba.cli.files import is_record_name, read_record
from omba.game import OmbaError

STANDARD_OUTPUT = "-"


def check_csv(file: str | None, as_json: bool, records: Iterable[str] = ()) -> None:
    """Refuse, before the work, a place where the table must not go. `records` are the files that will be read."""
    if file == STANDARD_OUTPUT and as_json:
        raise OmbaError("--json and --csv - can't both use standard output. Give --csv a file.")
    if file is None or file == STANDARD_OUTPUT:
        return
    if _is_a_record(Path(file), records):
        raise OmbaError(f"--csv {file} would replace a record. Give the table a name of its own, as in --csv table.csv")


def _is_a_record(path: Path, records: Iterable[str]) -> bool:
    """It need not be among `records`: after `--csv *.omba`, a shell gives the first of them to the option."""
    if not path.is_file():
        return False
    if is_record_name(path.name) or any(Path(it).exists() and path.samefile(it) for it in records):
        return True
    try:
        read_record(str(path.resolve()))
    except (OmbaError, OSError):
        return False
    return True

"""Lists the Python that nothing reads, and fails if there is any."""

import re
import sys
from pathlib import Path

from vulture import Vulture

ROOT = Path(__file__).parent.parent
FOR_FRAMEWORKS = ["*/migrations/versions/*", "*/research/openspiel.py", "*/research/pettingzoo.py"]
READ_ELSEWHERE = [
    *("[abc][123]", "random_actions", "reset"),  # by users' programs
    *(
        "__dir__",
        "__getattr__",
        "breakpointhook",
        "popitem",
        "redirect_request",
        "process_redirect",
        "writeable",
    ),  # by Python and libraries
    *("_cache", "load_overload", "save_overload"),  # by Numba
    *("event_loop", "is_not_modified", "model_config", "parser_exc", "re*_headers"),  # by the web stack
]


def named_by_the_page() -> set[str]:
    """The page asks questions and reads their answers' fields by name."""
    files = (file for file in (ROOT / "web/src").rglob("*.ts*") if file.name != "schema.d.ts")
    return {word for file in files for word in re.findall(r"\w+", file.read_text(encoding="utf-8"))}


def main() -> None:
    vulture = Vulture(ignore_names=READ_ELSEWHERE, ignore_decorators=["@app.*", "@router.*", "@*.listens_for"])
    vulture.scavenge([ROOT / "src", ROOT / "scripts/lesson.py"])
    on_the_page = named_by_the_page()
    unused = [
        item.get_report()
        for item in vulture.get_unused_code()
        if item.name not in on_the_page and not any(map(item.filename.match, FOR_FRAMEWORKS))
    ]
    sys.exit("\n".join(unused) or None)


if __name__ == "__main__":
    main()

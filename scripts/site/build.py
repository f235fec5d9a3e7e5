"""Builds the static site in site/. docs/develop/site-build.md says how."""

import argparse
import json
import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1]))

import licences
import page
import steps

from omba.server.site import exact_version


def server_address(text: str) -> str:
    parts = urlsplit(text)
    if text and (parts.scheme not in {"http", "https"} or not parts.hostname or parts.query or parts.fragment):
        raise argparse.ArgumentTypeError(f"SERVER is an address such as https://club.example/omba/, and not {text}")
    return text and text.rstrip("/") + "/"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", type=server_address, default="", help="the Omba server for playing with friends")
    parser.add_argument("--out", type=Path, default=page.ROOT / "site", help="a folder, which is emptied first")
    arguments = parser.parse_args()

    page.provide_node()
    page.provide_packages()
    pyodide, python = steps.pyodide(), steps.python()
    runtime = {
        "loader": pyodide / "pyodide.mjs",
        "glue": pyodide / "pyodide.asm.mjs",
        "interpreter": pyodide / "pyodide.asm.wasm",
        "core": python / "core.bin",
        "engine": python / "engine.bin",
    }
    notices = steps.BUILD / "licences.txt"
    notices.write_text(licences.text(pyodide, steps.numpy_wheel(), python), encoding="utf-8")
    os.environ["OMBA_SITE_PARTS"] = json.dumps(
        {
            "server": arguments.server,
            "licences": str(notices),
            "runtime": {role: str(file) for role, file in runtime.items()},
            "platform": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        }
    )
    out = arguments.out.resolve()
    page.run("build", "--mode", "site", "--outDir", str(out))
    (out / "version.txt").write_text(exact_version(), encoding="utf-8")
    page.run("service-worker", str(out))


if __name__ == "__main__":
    main()

"""What docs/reference/interfaces.md promises, one fact a line. No line of data/promised.txt may stop being true.

Adding to the surface changes no line. To promise the additions:

    python -m tests.test_promises >> tests/data/promised.txt
"""

import contextlib
import dataclasses
import enum
import importlib
import inspect
import json
import os
import re
import signal
import string
import subprocess
import sys
import tempfile
from pathlib import Path
from subprocess import PIPE

import pytest
import typer
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

import omba
from omba import Position
from omba.app.problems import STATUSES
from omba.cli import app
from omba.folders import cache_folder, data_folder
from omba.game.messages import MESSAGES
from omba.research import encoding
from omba.server.api import problems, routes
from omba.server.openapi import document
from omba.server.settings import Settings
from tests.support.playing import Visitor, client, heard, watch
from tests.support.serving import serve

PROMISED = Path(__file__).with_name("data") / "promised.txt"
MODULES = [
    "omba",
    "omba.coach",
    "omba.engine",
    "omba.research.encoding",
    "omba.research.batch",
    "omba.research.scoring",
]
ADAPTERS = {"omba.research.openspiel": "pyspiel", "omba.research.pettingzoo": "pettingzoo"}
NOT_PROMISED = re.compile(r"Error\.(at|because)|\.restart_at|problem (not_lo|no_room|no_network|no_page)|200\.instance")
"""Within reach, but only for Omba's own use."""
SHARED = {"table": "start_safe_faces", "event": "pairings", "seat": "W", "square": "b2"}
"""Each by a field or a value that only it has."""
ON_EVERY_ROUTE = {"foreign_host", "foreign_origin", "too_large"}
MANUAL = {
    word
    for page in (Path(__file__).parent.parent / "docs").rglob("*.md")
    for word in re.findall(r"\w+", page.read_text(encoding="utf-8"))
}
PRINTING_JSON = {
    "show": ["-"],
    "review": ["-"],
    "analyse": [str(Position.start(cubes=1)), "--roll", "2", "--bot", "random"],
    "solve": ["--cubes", "1"],
    "arena": ["random", "greedy", "--games", "2", "--workers", "1"],
    "tournament": ["random", "greedy", "--games", "2"],
    "rate": ["pip", "--seed", "1", "--seconds", "0.001"],
}


def python(name):
    module = importlib.import_module(name)
    classes = {}
    for public in module.__all__:
        value = getattr(module, public)
        if inspect.isclass(value) and classes.setdefault(value, public) != public:
            yield f"{name}:{public} is {classes[value]}"
        else:
            yield from described(f"{name}:{public}", value)


def described(name, value):
    yield name
    if inspect.isclass(value):
        yield from members(name, value)
    elif callable(value):
        yield from parameters(name, value)
    elif isinstance(value, int):
        yield f"{name} = {value}"
    elif isinstance(value, tuple):
        yield from (f"{name} has {item}" for item in value)


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("omba.")]
    yield from (
        f"{name} is a kind of {base.__name__}" for base in kind.__mro__[1:] if base in (ValueError, omba.OmbaError)
    )
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
    elif dataclasses.is_dataclass(kind):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(kind) if not field.name.startswith("_"))
    elif issubclass(kind, tuple):
        yield from (f"{name}[{index}] is {field}" for index, field in enumerate(kind._fields))
    elif "__init__" in vars(kind) and name.endswith(("Env", "env", "OmbaBot")):
        yield from parameters(name, kind)
    for member in {member for base in ours for member in vars(base) if not member.startswith("_")}:
        yield f"{name}.{member}"
        if inspect.isroutine(value := getattr(kind, member, None)) and hasattr(value, "__name__"):
            yield from parameters(f"{name}.{member}", value)


def parameters(name, function):
    given = [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "self"]
    plain = [parameter for parameter in given if parameter.kind != parameter.VAR_KEYWORD]
    yield f"{name} needs ({', '.join(parameter.name for parameter in plain if parameter.default is parameter.empty)})"
    for index, parameter in enumerate(given):
        if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name} takes {parameter.name} at {index}"
        if parameter.kind != parameter.POSITIONAL_ONLY:
            default = "" if parameter.default is parameter.empty else f" = {parameter.default!s}"
            yield f"{name} takes {parameter.name}{default}"


def errors():
    for code, wording in MESSAGES.items():
        yield f"error {code}"
        yield from (f"error {code} has {fact}" for _, fact, _, _ in string.Formatter().parse(wording) if fact)


def commands():
    group = typer.main.get_command(app)
    for name, command in {"omba": group, **{f"omba {name}": each for name, each in group.commands.items()}}.items():
        yield f"command {name} needs ({', '.join(flag(each) for each in command.params if each.required)})"
        for each in command.params:
            form = "as a switch" if getattr(each, "is_flag", False) else "with a value"
            yield f"command {name} takes {flag(each)} {form}"


def flag(parameter):
    return parameter.opts[0] if parameter.opts[0].startswith("-") else "ARGUMENT"


def printed():
    for command, arguments in PRINTING_JSON.items():
        result = CliRunner().invoke(app, [command, *arguments, "--json"], "2:@b2 3:@a2", catch_exceptions=False)
        yield from keys(f"json {command} ", json.loads(result.stdout))


def keys(name, value):
    if isinstance(value, list):
        yield from (line for item in value for line in keys(f"{name}[]", item))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{name}.{key}"
            yield from keys(f"{name}.{key}", item)


def exit_codes():
    """Of real processes, since the codes are given outside the commands."""
    omba, game = [sys.executable, "-m", "omba"], ["play", "Ana", "Ben"]
    endings = {
        "done": (["show", "-"], b"2:@b2"),
        "the end of input": (game, b""),
        "a bad record": (["show", "-"], b"1:@b2"),
        "a missing file": (["show", "missing.omba"], b""),
        "an unknown flag": (["show", "--unknown"], b""),
        "an unknown command": (["unknown"], b""),
    }
    for cause, (arguments, typed) in endings.items():
        ended = subprocess.run([*omba, *arguments], input=typed, capture_output=True, check=False)
        yield f"exit {ended.returncode} for {cause}"
    stops = {"Ctrl-C": lambda run: run.send_signal(signal.SIGINT), "a closed output": stop_reading}
    for cause, stop in stops.items():
        with subprocess.Popen([*omba, *game], stdin=PIPE, stdout=PIPE) as process:
            next(line for line in process.stdout if b"Ana rolls" in line)
            stop(process)
            yield f"exit {process.wait(timeout=60)} for {cause}"


def stop_reading(process):
    process.stdout.close()
    with contextlib.suppress(BrokenPipeError):  # It may have met the closed output already.
        os.write(process.stdin.fileno(), b"help\n")


def settings():
    for name, folder in {"OMBA_DATA_DIR": data_folder, "OMBA_CACHE_DIR": cache_folder}.items():
        if folder() == Path(os.environ[name]):
            yield f"setting {name}"
    yield from (f"setting OMBA_{name.upper()}" for name in Settings.model_fields)


def http():
    yield from (f"http problem {code} is {status}" for code, status in STATUSES.items())
    yield from (f"http socket {route.path}" for route in routes.router.routes if not hasattr(route, "methods"))
    for path, methods in document()["paths"].items():
        for method, route in {} if path.startswith("/api/page/") else methods.items():
            yield from operation(f"http {method.upper()} {path}", route)


def operation(name, route):
    yield f"{name} needs {'a' if 'security' in route else 'no'} token"
    if body := route.get("requestBody"):
        yield f"{name} {'needs' if body.get('required') else 'may have'} a body"
        yield from fields(f"{name} body", body["content"]["application/json"]["schema"], sent=True)
    for status, answer in route["responses"].items():
        codes = set(re.findall(r"`(\w+)`", answer["description"])) - ON_EVERY_ROUTE
        yield from (f"{name} {status} {code}" for code in codes)
        for media, content in answer.get("content", {}).items():
            if status.startswith("2"):
                yield f"{name} {status} {media}"
                yield from fields(f"{name} {status}", content.get("schema", {}))
            else:
                yield from fields("http problem", content["schema"])


def fields(name, schema, sent=False):
    """By their paths, since the names of schemas are private. What many routes share is set out once."""
    if reference := schema.get("$ref"):
        schema = document()["components"]["schemas"][reference.rpartition("/")[2]]
    properties = schema.get("properties", {})
    marks = {*properties, *schema.get("enum", [])}
    if shared := next((kind for kind, mark in SHARED.items() if mark in marks), None):
        never_null = [] if sent else [f"{name} is never null"]
        return [f"{name} is one {shared}", *never_null, *shape(f"http {shared}", schema, sent=False)]
    if tag := next((each["const"] for each in properties.values() if "const" in each and sent), None):
        name = f"{name}<{tag}>"
    return shape(name, schema, sent)


def shape(name, schema, sent):
    properties, required = schema.get("properties", {}), schema.get("required", [])
    choices = schema.get("anyOf", []) + schema.get("oneOf", [])
    if not sent and {"type": "null"} not in choices:
        yield f"{name} is never null"
    if "type" in schema:
        yield f"{name}: {schema['type']}"
    if sent and properties:
        yield f"{name} needs ({', '.join(sorted(required))})"
    yield from (f"{name} may be {value}" for value in schema.get("enum", []))
    for choice in choices:
        yield from (line for line in fields(name, choice, sent) if line != f"{name} is never null")
    if "items" in schema:
        yield from fields(f"{name}[]", schema["items"], sent)
    for field, each in properties.items():
        if sent or field in required:
            yield from fields(f"{name}.{field}", each, sent)


def socket():
    """As a client meets it, on a real server."""
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder)) as server, client(server.url) as visiting:
        host = Visitor.host(visiting)
        with host.watch() as watcher:
            if heard(watcher) == host.table:
                yield "socket sends the table on connecting"
            watcher.send("nonsense")
            watcher.send('{"ping": true}')
            if heard(watcher) == host.table:
                yield 'socket ignores nonsense, and answers {"ping": true} with the table'
            if host.step() == heard(watcher):
                yield "socket sends the table after a change"
            watcher.send(json.dumps({"token": host.token}))
            table = heard(watcher)
            if table["seats"][0]["present"] and table["version"] == host.table["version"]:
                yield 'socket takes {"token": ...} as presence, at the same version'
        with watch(visiting, "unknown") as watcher, pytest.raises(ConnectionClosed) as closed:
            heard(watcher)
        yield f"socket closes with {closed.value.rcvd.code} for an unknown id"
    yield f"socket closes with {problems.TRY_AGAIN_LATER} while the database is away"


def observations():
    yield from (f"observation {name} is {part.start}:{part.stop}" for name, part in encoding.FIELDS.items())
    position = Position.parse(".,N,./W,ESWN,./.,.,S SN N 3 reroll")
    for seat in position.seats:
        yield f"observation by {seat}: {''.join(map(str, encoding.observe(position, 3, seat)))}"
    yield from (f"action {number} is {encoding.move_of(number)}" for number in (1, 9, 43, 79, 81, 89, 90))


PARTS = {
    **{f"{name}:": lambda name=name: python(name) for name in [*MODULES, *ADAPTERS]},
    "error ": errors,
    "command ": commands,
    "json ": printed,
    "exit ": exit_codes,
    "setting ": settings,
    "http ": http,
    "socket ": socket,
    ("observation ", "action "): observations,
}


def is_documented(fact):
    """Whether the manual names the member or the field that a fact is about."""
    names = re.findall(r"\.([a-z_]+)\b", fact.split(" = ")[0])
    return not NOT_PROMISED.search(fact) and MANUAL.issuperset(names)


def promised(start=""):
    return {line for line in PROMISED.read_text(encoding="utf-8").splitlines() if line.startswith(start)}


def broken(promises, facts):
    """The promises that no fact keeps. Asking less of a caller keeps a promise, and asking more breaks it."""
    facts = set(facts)
    facts |= {fact.partition(" = ")[0] for fact in facts if " takes " in fact}
    facts |= {fact.replace(" may have a body", " needs a body") for fact in facts}
    needs = [need for fact in facts if (need := needed(fact))]

    def asks_less(promise):
        before = needed(promise)
        return before and any(name == before[0] and names <= before[1] for name, names in needs)

    return sorted(promise for promise in promises - facts if not asks_less(promise))


def needed(line):
    match = re.fullmatch(r"(.+) needs \((.*)\)", line)
    return match and (match[1], set(match[2].split(", ")) - {""})


@pytest.mark.parametrize("start", PARTS, ids=str)
def test_what_was_promised_still_holds(start):
    if framework := ADAPTERS.get(start[:-1]):
        pytest.importorskip(framework)
    assert promised(start)
    assert broken(promised(start), PARTS[start]()) == []


@pytest.mark.parametrize(
    ("later", "kept"),
    [
        (lambda a, b=1, c=2: None, True),
        (lambda a=0, b=1, c=2, d=3: None, True),
        (lambda a, b, c: None, False),
        (lambda a, b, c=3: None, False),
        (lambda b, a, c=2: None, False),
        (lambda a, c=2: None, False),
        (lambda a, b, c=2, *, d: None, False),
    ],
)
def test_an_argument_may_become_optional_and_nothing_else(later, kept):
    assert (broken(set(parameters("f", lambda a, b, c=2: None)), parameters("f", later)) == []) == kept


def test_every_promise_is_checked():
    assert promised() == set().union(*map(promised, PARTS))


def test_only_what_the_manual_names_is_promised_and_only_once():
    lines = PROMISED.read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if not is_documented(line)] == []
    assert len(lines) == len(set(lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(OMBA_DATA_DIR=home, OMBA_CACHE_DIR=home)
        for line in sorted({line for part in PARTS.values() for line in part()} - promised()):
            if is_documented(line):
                print(line)

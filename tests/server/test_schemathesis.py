"""Generated requests, well-formed and not, to every route: no answer is a 5xx or outside the OpenAPI document."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from omba.server.openapi import document
from tests.support.events import Club, bearer
from tests.support.playing import BOT, HERE, OPEN, Visitor, client
from tests.support.push import Device, push_service
from tests.support.serving import NO_RATES, serve

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
SCHEMA = schemathesis.openapi.from_dict(document())
OPERATIONS = [result.ok() for result in SCHEMA.get_all_operations()]
STAGES = ("waiting", "playing", "rolled", "moved", "finished")
UNCHECKED = settings(suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def service():
    with push_service() as service:
        yield service


@pytest.fixture(scope="module")
def http(tmp_path_factory, service):
    """This server is given no network addresses, so its Wi-Fi route can never open a listener."""
    folder = tmp_path_factory.mktemp("fuzzed")
    with (
        serve(folder, die=min, patience=0, push_services=[service.url], **NO_RATES) as served,
        client(served.url) as http,
    ):
        yield http


@pytest.fixture(params=[0.1, pytest.param(1, marks=pytest.mark.slow)], ids=["briefly", "at depth"])
def examples(request):
    """Settings for a share of that many examples. Hypothesis begins with the simplest, so a second one is drawn too."""
    return lambda most: settings(UNCHECKED, max_examples=min(most, max(2, round(most * request.param))))


def table_at(http, stage, **options):
    """The host and the guest of a new table, which has come as far as `stage`."""
    host = Visitor.host(
        http, HERE, OPEN, OPEN if stage == "waiting" else HERE, *[BOT] * (stage != "finished"), **options
    )
    guest = host.invite("Ben")
    for _ in range({"rolled": 1, "moved": 2}.get(stage, 0)):
        host.step()
    if stage == "finished":
        host.act("resign", seat="S")
        host.act("resign", seat="N")
    return host, guest


def status_of(http, case, headers=None):
    with requests.Session() as session:
        session.trust_env = False
        answer = case.call(str(http.base_url), session, headers, allow_redirects=False, timeout=90)  # It may compile.
    case.validate_response(answer, CHECKS)
    return answer.status_code


def cases(operation):
    """Malformed ones too, where there is a body or a query to get wrong."""
    modes = GenerationMode if operation.body or operation.query else [GenerationMode.POSITIVE]
    return st.one_of([operation.as_strategy(mode) for mode in modes])


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_random_requests_get_documented_answers(http, operation, examples):
    @examples(10 if operation.path.endswith(("/puzzle", "/fresh")) else 50)
    @given(cases(operation))
    def ask(case):
        status_of(http, case)

    ask()


@pytest.mark.parametrize(
    "operation", [each for each in OPERATIONS if "tables/{id}" in each.path], ids=lambda each: each.label
)
def test_requests_to_real_tables_get_documented_answers(http, service, operation, examples):
    statuses = set()
    options = {"patience": None} if operation.path.endswith(("/push-key", "/subscription", "/seen")) else {}

    @examples(40 if operation.path.endswith("/actions") else 8 if operation.body else 4)
    @given(case=operation.as_strategy())
    def ask(stage, case):
        host, guest = table_at(http, stage, **options)
        case.path_parameters["id"] = host.table["id"]
        if isinstance(case.body, dict) and "version" in case.body:
            case.body["version"] = host.table["version"]
        if operation.path.endswith("/subscription"):
            case.body |= Device(service).details
        statuses.update(status_of(http, case, headers) for headers in (None, guest.headers, host.headers))
        # Whatever that did to the table, it must still be one that the document describes.
        assert status_of(http, SCHEMA["/api/tables/{id}"]["GET"].Case(path_parameters={"id": host.table["id"]})) == 200

    for stage in STAGES:
        ask(stage)
    assert statuses & {200, 201, 204}, "no request got past the refusals"


@pytest.mark.parametrize(
    "operation", [each for each in OPERATIONS if "events/{id}" in each.path], ids=lambda each: each.label
)
def test_requests_to_real_events_get_documented_answers(http, operation, examples):
    statuses = set()

    @examples(20 if operation.path.endswith("/actions") else 3 if operation.body else 1)
    @given(operation.as_strategy(), st.integers(1, 3))
    def ask(case, number):
        club = Club.of(http, 2)
        club.begin(1)
        likely = {"id": club.event["id"], "player": "p1", "round": number, "rounds": number}
        for fields in (case.path_parameters, case.body):
            if isinstance(fields, dict):
                fields.update({name: likely[name] for name in fields.keys() & likely.keys()})
        statuses.update(status_of(http, case, bearer(token)) for token in ("guess", club.tokens["p1"], club.token))

    ask()
    assert statuses & {200, 201, 204}, "no request got past the refusals"


def test_a_real_game_gets_documented_answers_from_the_pages_routes(http):
    host, _ = table_at(http, "moved")
    assert status_of(http, SCHEMA["/api/page/outlook"]["POST"].Case(body={"position": host.table["position"]})) == 200
    bodies = {"analysis": {"position": host.table["position"]}, "hint": {"position": host.table["position"], "roll": 1}}
    bodies["stars"] = {"records": [host.record()], "seat": "S"}
    bodies["assess"] = {"record": host.record(), "seat": "S"}
    for route, body in {**bodies, "record": host.record().encode()}.items():
        assert status_of(http, SCHEMA[f"/api/page/{route}"]["POST"].Case(body=body)) == 200

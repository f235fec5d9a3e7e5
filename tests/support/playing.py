"""Playing over HTTP, as a client would."""

import contextlib
import json
import ssl
from dataclasses import dataclass

import httpx
from websockets.sync.client import connect

from tests.support.serving import wait_until

HERE = {"kind": "here"}
OPEN = {"kind": "open"}
BOT = {"kind": "bot", "level": "casual"}
MASTER = {"kind": "bot", "level": "master"}
ENDLESS = ".,.,N/.,.,./S,.,. SN S 1"
"""With rolls of 1, `SHUFFLE` can be played from here for ever."""
SHUFFLE = ("a1-b1", "c3-b3", "b1-a1", "b3-c3")


@dataclass
class Visitor:
    """One token at one table."""

    http: httpx.Client
    token: str
    table: dict

    @classmethod
    def host(cls, http, *seats, **options):
        answer = http.post("/api/tables", json={"seats": seats or [HERE, HERE], **options})
        assert answer.status_code == 201, answer.text
        return cls(http, **answer.json())

    @property
    def path(self):
        return f"/api/tables/{self.table['id']}"

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def invite(self, name=""):
        answer = self.http.post(f"{self.path}/seats", json={"name": name})
        assert answer.status_code == 201, answer.text
        self.table = answer.json()["table"]
        return Visitor(self.http, answer.json()["token"], self.table)

    def look(self):
        self.table = self.http.get(self.path).raise_for_status().json()
        return self.table

    def attempt(self, action, **fields):
        body = {"version": self.table["version"], "action": action, **fields}
        return self.http.post(f"{self.path}/actions", json=body, headers=self.headers)

    def act(self, action, **fields):
        answer = self.attempt(action, **fields)
        assert answer.status_code == 200, answer.text
        self.table = answer.json()
        return self.table

    def step(self):
        """Roll, or play the first legal move."""
        return self.act("move", move=self.table["moves"][0]["move"]) if self.table["roll"] else self.act("roll")

    def wait_for_bots(self):
        def done():
            bots = {seat["seat"] for seat in self.table["seats"] if seat["kind"] == "bot"}
            return self.table["status"] == "finished" or self.table["turn"] not in bots

        wait_until(lambda: done() or (self.look() and done()))
        return self.table

    def play_out(self):
        while self.wait_for_bots()["status"] != "finished":
            self.step()
        return self.table

    def record(self):
        return self.http.get(f"{self.path}/record").raise_for_status().text

    def watch(self, **options):
        return watch(self.http, self.table["id"], **options)


@contextlib.contextmanager
def client(url):
    no_certificates = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading the usual ones takes 30 ms.
    with httpx.Client(base_url=url, trust_env=False, timeout=60, verify=no_certificates) as http:
        yield http


def watch(http, table_id, **options):
    return connect(f"ws://{http.base_url.netloc.decode()}/api/tables/{table_id}/live", proxy=None, **options)


def heard(socket):
    return json.loads(socket.recv(timeout=60))


def refusal(answer):
    """The status and code of a well-formed problem."""
    assert answer.headers["content-type"] == "application/problem+json", answer.text
    problem = answer.json()
    assert set(problem) == {"type", "title", "status", "detail", "code", "reason", "facts"}
    assert problem["status"] == answer.status_code
    return answer.status_code, problem["code"]

"""A server that sends notices of a turn to a push service on loopback, and its players."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

import httpx
import sqlalchemy as sa

from omba.storage.database import database_url, reader
from omba.storage.schema import subscriptions, tables
from tests.support.playing import HERE, OPEN, Visitor, client
from tests.support.push import Device, PushService
from tests.support.serving import serve, wait_until

HOUR = 3600
ANN = {**HERE, "name": "Ann"}


@dataclass
class Server:
    http: httpx.Client
    url: sa.URL
    service: PushService

    def friends(self, **options):
        """Ann is to move, and Ben has asked for notices."""
        ann = Visitor.host(self.http, ANN, OPEN, **{"patience": HOUR, **options})
        ben = ann.invite("<b>Ben</b>")
        return ann, ben, Device(self.service).subscribe(ben)

    def endpoints(self, *conditions):
        with reader(self.url) as connection:
            return connection.scalars(sa.select(subscriptions.c.endpoint).join(tables).where(*conditions)).all()

    def settle(self):
        """Until the server has dealt with every change, and a notice that it began after those has come."""
        wait_until(lambda: not self.endpoints(subscriptions.c.version != tables.c.version))
        ann, ben, last = self.friends()
        play_turn(ann)
        wait_until(lambda: last.posts)
        stop(ben, last)


@contextlib.contextmanager
def serving(service, location, *others, **settings):
    with (
        serve(Path(), database=location, die=min, push_services=[service.url, *others], **settings) as served,
        client(served.url) as http,
    ):
        yield Server(http, database_url(location), service)


def play_turn(visitor):
    count = len(visitor.look()["turns"])
    while len(visitor.step()["turns"]) == count:
        pass


def stop(visitor, device):
    body = {"endpoint": device.endpoint}
    assert visitor.http.post("/api/page/unsubscribe", json=body, headers=visitor.headers).status_code == 204


def see(visitor, version=None):
    body = {"version": version or visitor.look()["version"]}
    path = f"/api/page/tables/{visitor.table['id']}/seen"
    assert visitor.http.post(path, json=body, headers=visitor.headers).status_code == 204


def key_of(visitor):
    path = f"/api/page/tables/{visitor.table['id']}/push-key"
    return visitor.http.get(path, headers=visitor.headers).raise_for_status().json()["key"]

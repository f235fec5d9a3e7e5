"""The page's socket, as the page speaks to it."""

import contextlib
import json

from websockets.sync.client import connect

from tests.support.playing import heard


@contextlib.contextmanager
def subscribed(http, topic, key="", **request):
    """A socket with one subscription, whose id is 1."""
    with connect(f"ws://{http.base_url.netloc.decode()}/api/page/live", proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"id": 1, "topic": topic, "key": key, **request}))
        yield socket


def message(socket):
    """The next one that is no pong."""
    while "pong" in (found := heard(socket)):
        pass
    return found


def data(socket):
    return message(socket)["data"]


def refused(socket):
    """The code with which a subscription ends."""
    while "refused" not in (found := message(socket)):
        pass
    return found["refused"]

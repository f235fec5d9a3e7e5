"""Firefox and WebKitGTK as Debian ships them. Playwright drives only its own builds of those."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import socket
import subprocess

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.serving import wait_until

FIND = """(target) => [...document.querySelectorAll("button, a, label, summary")].find(
    (it) => (it.ariaLabel ?? it.textContent.trim()) === target) ?? document.querySelector(target)"""


class Driver:
    """One tab. A browser's own class says how to `visit` an address, `_run` a script and send it `_actions`."""

    def evaluate(self, function, *arguments):
        """What a JavaScript function gives, once awaited. Arguments and result are JSON."""
        return json.loads(
            self._run(f"(async () => JSON.stringify(await ({function})(...{json.dumps(arguments)}) ?? null))()")
        )

    def wait_for(self, function, *arguments, seconds=60):
        """The function's first true result."""
        try:
            return wait_until(lambda: self.evaluate(function, *arguments), seconds, every=0.05)
        except AssertionError:
            pytest.fail(f"{function} of {arguments} stayed false. The page says: {self.text()}")

    def text(self):
        return self.evaluate("() => document.body.innerText")

    def wait_for_text(self, text):
        self.wait_for("(text) => document.body.innerText.includes(text)", text)

    def press(self, target):
        """Click, with the mouse, on the control of that name or the element of that selector."""
        x, y = self.wait_for(
            f"""(target) => {{
                const it = ({FIND})(target);
                if (!it || it.ariaDisabled === "true") return;
                it.scrollIntoView({{ block: "nearest" }});
                const box = it.getBoundingClientRect();
                const point = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
                return !document.elementFromPoint(...point)?.matches(".tap-guard") && point;
            }}""",
            target,
        )
        self.click(x, y)

    def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self._actions([{"type": "pointer", "id": "mouse", "actions": steps}])


class Firefox(Driver):
    """Over WebDriver BiDi, which it speaks by itself."""

    def __init__(self, link):
        self._link, self._ids = link, itertools.count()
        self.send("session.new", capabilities={})
        self._tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        number = next(self._ids)
        self._link.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._link.recv(60))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        self.send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def _run(self, expression):
        answer = self.send("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True)
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def _actions(self, actions):
        self.send("input.performActions", context=self._tab, actions=actions)


class WebKit(Driver):
    """Over classic WebDriver."""

    def __init__(self, http):
        self._http, self._session = http, "/session"
        self._session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, **body):
        answer = self._http.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def visit(self, url):
        self.send("/url", url=url)

    def choose_file(self, file):
        """In the page's file field."""
        self.wait_for("() => !!document.querySelector('[type=file]')")
        [field] = self.send("/element", using="css selector", value="[type=file]").values()
        self.send(f"/element/{field}/value", text=str(file))

    def _run(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def _actions(self, actions):
        self.send("/actions", actions=actions)


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip("Run scripts/browsers.sh first.")


@contextlib.contextmanager
def _running(command, home, *, stdout=subprocess.DEVNULL, **variables):
    """In a home and a process group of its own, with no proxy."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy") and "XDG" not in name
    }
    environment = inherited | {"HOME": str(home), "LANG": "en_GB.UTF-8", **variables}
    with subprocess.Popen(
        command, env=environment, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def firefox(home, **preferences):
    """With its profile and downloads in the empty folder `home`."""
    port = _free_port()
    # Its own calls home go to a proxy that is this very browser's port, and so never leave the machine.
    settings = {"network.proxy.type": 1, "network.proxy.failover_direct": False, "network.proxy.allow_bypass": False}
    for scheme in ("http", "ssl"):
        settings |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": port}
    (home / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in (settings | preferences).items())
    )
    command = [_program("firefox-esr", "firefox"), "--headless", "--profile", home, f"--remote-debugging-port={port}"]
    with _running(command, home):
        wait_until((home / "WebDriverBiDiServer.json").exists, 60)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as link:
            yield Firefox(link)


@contextlib.contextmanager
def webkit(home):
    """With its profile and downloads in the empty folder `home`."""
    port, driver = _free_port(), _program("WebKitWebDriver")
    with _running([_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], home, stdout=subprocess.PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        with (
            _running([driver, f"--port={port}"], home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1"),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http,
        ):
            wait_until(lambda: _listens(port))
            yield WebKit(http)

"""The application's two hosts, behind the names of the page's one interface to them."""

import json


class RefusedError(Exception):
    def __init__(self, problem):
        super().__init__(problem["code"])
        self.problem = problem


class OnServer:
    def __init__(self, http):
        self._http = http

    def _ask(self, method, path, token=None, **request):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = self._http.request(method, f"/api/{path}", headers=headers, timeout=120, **request)
        if answer.is_error:
            raise RefusedError(answer.json())
        return answer

    def create_table(self, wanted):
        return self._ask("POST", "tables", json=wanted).json()

    def table(self, table_id):
        return self._ask("GET", f"tables/{table_id}").json()

    def me(self, table_id, token):
        return self._ask("GET", f"page/tables/{table_id}/me", token).json()

    def act(self, table_id, token, action):
        return self._ask("POST", f"tables/{table_id}/actions", token, json=action).json()

    def rematch(self, table_id, token):
        return self._ask("POST", f"tables/{table_id}/rematch", token).json()

    def record(self, table_id):
        return self._ask("GET", f"tables/{table_id}/record").text

    def outlook(self, position):
        return self._ask("GET", "page/outlook", params={"position": position}).json()

    def lesson(self):
        return self._ask("GET", "page/lesson").json()

    def analysis(self, position):
        return self._ask("POST", "page/analysis", json={"position": position}).json()

    def hint(self, position, roll):
        return self._ask("POST", "page/hint", json={"position": position, "roll": roll}).json()

    def verdict(self, move):
        return self._ask("POST", "page/verdict", json=move).json()

    def mistake(self, body):
        return self._ask("POST", "page/mistake", json=body).json()

    def schedule(self, body):
        return self._ask("POST", "page/schedule", json=body).json()

    def fresh(self, body):
        return self._ask("POST", "page/fresh", json=body).json()

    def daily(self, date):
        return self._ask("GET", "page/daily", params={"date": date}).json()

    def puzzle(self, grade, seed):
        return self._ask("GET", "page/puzzle", params={"grade": grade, "seed": seed}).json()

    def merit(self, match):
        return self._ask("POST", "page/merit", json=match).json()

    def assess(self, game):
        return self._ask("POST", "page/assess", json=game).json()

    def progress(self, sums):
        return self._ask("POST", "page/progress", json=sums).json()

    def open_record(self, source):
        return self._ask("POST", "page/record", content=source).json()

    def review(self, record):
        return [json.loads(line) for line in self._ask("POST", "page/review", json={"record": record}).iter_lines()]


def open_host(page):
    """Make the page's own way to its workers `window.host`."""
    page.wait_for_function("() => Boolean(window.host = window.ombaHost)")
    return page


class InBrowser:
    """The built site's own module, with its workers and IndexedDB."""

    def __init__(self, page):
        self._page = open_host(page)

    def _ask(self, call, *arguments):
        outcome = self._page.evaluate(
            f"(values) => ({call})(...values).then((value) => ({{ value }}), ({{ problem }}) => ({{ problem }}))",
            list(arguments),
        )
        if "problem" in outcome:
            raise RefusedError(outcome["problem"])
        return outcome["value"]

    def __getattr__(self, name):
        first, *rest = name.split("_")
        return lambda *arguments: self._ask(f"host.{first}{''.join(map(str.title, rest))}", *arguments)

    def open_record(self, source):
        return self._ask("(bytes) => host.openRecord(new Blob([Uint8Array.from(bytes)]))", list(source))

    def review(self, record):
        call = """async (record, parts = []) => {
            await host.review({ record }, (part) => parts.push(part), new AbortController().signal);
            return parts;
        }"""
        return self._ask(call, record)

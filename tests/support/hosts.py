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

    def ask(self, question, body):
        return self._ask("POST", f"page/{question}", json=body).json()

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

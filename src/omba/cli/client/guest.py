"""A bot as a guest: it takes a place, and follows it from table to table."""

import secrets
from collections.abc import Callable, Generator, Iterator
from http.client import HTTPException
from urllib.parse import quote

from omba.cli.client.remote import Invitation, Json, RefusedError, Remote
from omba.cli.terminal import say, tell
from omba.engine.own_bots.loading import LoadedBot
from omba.game import OmbaError, Position

_OVERTAKEN = ("stale_version", "wrong_phase", "not_your_turn")
_GONE = ("bad_token", "no_table")
_SECONDS_TO_LEAVE = 2
_TRIES_TO_LEAVE = 10


class Guest:
    def __init__(self, invitation: Invitation, bot: LoadedBot, name: str | Callable[[list[str]], str]) -> None:
        """`name` may be a function of the names that are taken."""
        self._invitation, self._bot, self._name = invitation, bot, name
        self._server = Remote(invitation.root)
        self._server.token = invitation.token or ""
        self._has_place = False  # A private link gives one only once it proves to be a program's.

    def games(self) -> Generator[None, None, None]:
        """Plays until the place is lost, and pauses after each game."""
        try:
            yield from self._at_a_table() if self._invitation.kind == "table" else self._in_an_event()
        except RefusedError as refusal:
            if refusal.code != "bad_token" or not self._has_place:
                raise
            say("The host has taken this place away.")
        except (LookupError, TypeError):
            raise OmbaError(f"The server at {self._invitation.root} doesn't answer as Omba does.") from None

    def _take_place(self, path: str, part: str) -> None:
        if self._invitation.token:
            return
        name = self._name
        if not isinstance(name, str):
            name = name([player["name"] for player in self._server.ask(path)[part]])
        joining = {"name": name, "program": True, "key": secrets.token_urlsafe()}
        self._server.token = self._server.ask(f"{path}/{part}", joining)["token"]
        self._has_place = True

    def _at_a_table(self) -> Iterator[None]:
        path = self._latest_table()
        self._take_place(path, "seats")
        try:
            say(f"Seated at {self._seat(path, self._server.ask(path))}. Ctrl-C leaves.")
            while True:
                self._play(path)
                yield
                say("Waiting for a rematch.")
                for table in self._server.watch(path):
                    if _player_at(table, self._seat(path, table))["leaving"]:
                        say("The host has freed this seat.")
                        return
                    if table["rematch"]:
                        path = _path("tables", table["rematch"])
                        break
        finally:
            if self._has_place:
                self._leave(path)

    def _latest_table(self) -> str:
        """An invitation serves for a whole series, so that the same command rejoins after a bot is fixed."""
        path = _path("tables", self._invitation.id)
        while True:
            table = self._server.ask(path)
            if not (table["rematch"] or self._invitation.token) and any(seat["leaving"] for seat in table["seats"]):
                say("Waiting for the rematch, where a seat will be open.")
                table = next(it for it in self._server.watch(path) if it["rematch"])
            if not table["rematch"]:
                return path
            path = _path("tables", table["rematch"])

    def _leave(self, path: str) -> None:
        """The others then needn't wait for a program that has gone. They may have played on meanwhile."""
        for _ in range(_TRIES_TO_LEAVE):
            try:
                table = self._server.ask_once(path, seconds=_SECONDS_TO_LEAVE)
                if table["rematch"]:
                    path = _path("tables", table["rematch"])
                    continue
                leaving = {"version": table["version"], "action": "leave"}
                self._server.ask_once(f"{path}/actions", leaving, _SECONDS_TO_LEAVE)
            except RefusedError as refusal:
                if refusal.code == "stale_version":
                    continue
                if refusal.code in _GONE or (refusal.code == "wrong_phase" and table["status"] == "finished"):
                    return  # It has been freed already.
                break
            except (OSError, HTTPException, LookupError, TypeError):
                break
            return
        tell("The seat could not be given up. The host can free it.")

    def _in_an_event(self) -> Iterator[None]:
        path = _path("events", self._invitation.id)
        self._take_place(path, "players")
        player = self._server.ask(f"page/{path}/me")["player"]
        try:
            entrant = _entrant(self._server.ask(path), player)
            self._require_program(entrant)
            if entrant["withdrawn"] and not entrant["removed"]:
                self._server.ask(f"{path}/actions", {"action": "return", "player": player})
            with self._server.attending(path):
                yield from self._rounds(path, player)
        finally:
            if self._has_place:
                self._withdraw(path, player)

    def _withdraw(self, path: str, player: str) -> None:
        """No round then waits for a program that has gone."""
        try:
            event = self._server.ask_once(
                f"{path}/actions", {"action": "withdraw", "player": player}, _SECONDS_TO_LEAVE
            )
            if _entrant(event, player)["removed"]:
                return
        except (RefusedError, OSError, HTTPException, LookupError, TypeError) as error:
            if isinstance(error, RefusedError) and error.code in _GONE:
                return
            tell("The player could not be withdrawn. The host can do that.")
        link = f"{self._invitation.root}/#/event/{self._invitation.id}/{self._server.token}"
        say(f"To return to the event, give omba join this private link: {link}")

    def _rounds(self, path: str, player: str) -> Iterator[None]:
        told = ""
        while True:
            for event in self._server.watch(path):
                entrant = _entrant(event, player)
                if entrant["removed"]:
                    say("The host has removed this player.")
                    return
                games = (game for pairing in event["pairings"] for game in pairing["games"] if not game["finished"])
                if game := next((it for it in games if player in it["seats"].values()), None):
                    board = _path("tables", game["table"])
                    break
                if told != (news := _waiting_words(event, entrant)):
                    say(told := news)
            self._play(board)
            yield

    def _play(self, path: str) -> None:
        self._bot.new_game()
        seating, seat = None, ""
        for heard in self._server.watch(path):
            table = heard
            if seating != table["seating"]:
                seating, seat = table["seating"], self._seat(path, table)
            while action := self._action(table, seat):
                table = self._act(path, {"version": table["version"], **action})
            if table["status"] == "finished":
                say(_result_words(table, seat))
                return

    def _seat(self, path: str, table: Json) -> str:
        seats: list[str] = self._server.ask(f"page/{path}/me")["seats"]
        self._require_program(_player_at(table, seats[0]) if seats else {})
        return seats[0]

    def _require_program(self, player: Json) -> None:
        if not player.get("program"):
            raise OmbaError(
                "That private link is a person's. A bot joins by the invitation, so that all see it is one."
            )
        self._has_place = True

    def _action(self, table: Json, seat: str) -> Json | None:
        if _player_at(table, seat)["stand_in"]:
            return {"action": "return"}
        if table["status"] != "playing" or table["turn"] != seat:
            return None
        if table["roll"] is None:
            return {"action": "roll"}
        return {"action": "move", "move": str(self._bot.choose(Position.parse(table["position"]), table["roll"]))}

    def _act(self, path: str, action: Json) -> Json:
        try:
            return self._server.ask(f"{path}/actions", action)
        except RefusedError as refusal:
            if refusal.code not in _OVERTAKEN or (table := self._server.ask(path))["version"] == action["version"]:
                raise
            return table


def _path(kind: str, code: str) -> str:
    return f"{kind}/{quote(code, safe='')}"


def _player_at(table: Json, seat: str) -> Json:
    sitter: Json = {it["seat"]: it for it in table["seats"]}[seat]
    return sitter


def _entrant(event: Json, player: str) -> Json:
    return next((it for it in event["players"] if it["id"] == player), {})


def _waiting_words(event: Json, entrant: Json) -> str:
    if entrant["withdrawn"]:
        return f"{entrant['name']} has been withdrawn. Waiting for the host to bring it back. Ctrl-C leaves."
    points = f"Points for {entrant['name']} in {event['name']}: {entrant['points']}."
    if event["status"] == "finished":
        return f"{points} That was the last round, unless the host adds one. Ctrl-C leaves."
    awaited = "the next round" if event["round"] < event["rounds"] else "the others to finish"
    standing = points if entrant["points"] or entrant["played"] else f"Joined {event['name']}."
    return f"{standing} Waiting for {awaited}."


def _result_words(table: Json, seat: str) -> str:
    others = ", ".join(it["name"] or it["seat"] for it in table["seats"] if it["seat"] != seat)
    outcome = "No result" if table["winner"] is None else "Won" if table["winner"] == seat else "Lost"
    return f"{outcome}{' by forfeit' if table.get('forfeit') else ''} against {others}, at table {table['id']}."

"""All that servers have said about one table, to be held against how its game ended. Nobody undoes or resigns."""

from collections import Counter

from omba import Record


def _state(table):
    return tuple(turn["text"] for turn in table["turns"]), table["roll"]


class TableHistory:
    def __init__(self, seated, first_version=None):
        self.seated = seated
        self._first_version = first_version or seated["version"]
        self.acknowledged = []
        self._seen = set()

    def saw(self, table):
        self._seen.add((table["version"], *_state(table)))

    def acknowledge(self, action, table):
        self.acknowledged.append((action, table))
        self.saw(table)

    def faults(self, final, record_text):
        self.saw(final)
        yield from self._lost(final)
        yield from self._played_twice(final)
        record = Record.parse(record_text)
        if not record.finished or (tuple(map(str, record.turns)), record.winner) != (_state(final)[0], final["winner"]):
            yield "its record isn't that of the finished game"

    def _lost(self, final):
        played, _ = _state(final)
        rolls = [turn["roll"] for turn in final["turns"]]
        for version, turns, roll in self._seen:
            if played[: len(turns)] != turns or (roll and rolls[len(turns) :][:1] != [roll]):
                yield f"version {version} was shown, and then lost"
        for action, table in self.acknowledged:
            moved = "move" not in action or table["turns"][-1]["text"].endswith(action["move"])
            if table["version"] != action["version"] + 1 or not moved:
                yield f"{action} was acknowledged with another action's outcome"

    def _played_twice(self, final):
        for version, count in Counter(version for version, *_ in self._seen).items():
            if count > 1:
                yield f"version {version} was shown in {count} forms"
        for version, count in Counter(action["version"] for action, _ in self.acknowledged).items():
            if count > 1:
                yield f"{count} actions were accepted at version {version}"
        # A person's roll and move are a version each. Going out is one, and so is a bot's whole turn.
        people = {seat["seat"] for seat in final["seats"] if seat["kind"] != "bot"}
        changes = sum(2 if turn["seat"] in people and turn["route"] else 1 for turn in final["turns"])
        if final["version"] != self._first_version + changes:
            yield f"its turns account for {changes} changes, not {final['version'] - self._first_version}"

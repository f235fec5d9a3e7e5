"""The process of a Python bot that was named. It loads the bot, and answers a line of JSON for each one it gets."""

import json
import os
import sys
from bdb import BdbQuit
from typing import NoReturn

from omba.engine.own_bots.importing import import_bot
from omba.engine.own_bots.python_bot import FaultError, PythonBot
from omba.engine.own_bots.tracebacks import described, own_traceback
from omba.game import Position


def main() -> None:
    # The pipes move to descriptors of their own, so that nothing that prints or reads can disturb them.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = _refuse_breakpoint
    name, bot = sys.argv.pop(), None
    for request in map(json.loads, requests):
        reply: dict[str, str] = {}
        try:
            bot = bot or PythonBot(import_bot(name, request["seed"]))
            if "position" in request:
                reply["move"] = bot.answer(Position.parse(request["position"]), request["roll"], request["seed"])
            else:
                bot.begin(request["seed"])
        except FaultError as fault:
            reply = {"fault": str(fault), "traceback": own_traceback(fault.__cause__) if fault.__cause__ else ""}
        except BaseException as error:  # noqa: BLE001 - no key reaches this process, so even an interrupt is the bot's.
            reply = {"fault": described(error), "traceback": own_traceback(error)}
        print(json.dumps(reply), file=answers, flush=True)


def _refuse_breakpoint(*_arguments: object, **_options: object) -> NoReturn:
    raise BdbQuit


if __name__ == "__main__":
    main()

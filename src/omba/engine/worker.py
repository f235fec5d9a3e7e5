"""An engine process. It answers pickled calls from the process that started it, and lives no longer than that one."""

import os
import pickle
import signal
import threading
import traceback
from collections.abc import Generator, Iterator
from queue import SimpleQueue
from typing import Any, BinaryIO


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move to descriptors of their own, so that nothing that prints or reads can disturb them.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests, calls], daemon=True).start()
    try:
        while True:
            for answer in _answers(calls.get()):
                answers.write(pickle.dumps(answer))
                answers.flush()
    except OSError:
        os._exit(0)
    except Exception:  # noqa: BLE001 - an orderly exit would wait for the thread that is reading.
        traceback.print_exc()
        os._exit(1)


def _listen(requests: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    """However the parent ends, its end of the pipe closes. This thread hears that in the midst of a call too."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        os._exit(0)


def _answers(call: bytes) -> Iterator[list[Any] | tuple[Any, Exception | None]]:
    """The result and the failure, as a pair. Before that, each item of a generator comes in a list of its own."""
    try:
        result = pickle.loads(call)()
        if isinstance(result, Generator):
            yield from ([item] for item in result)
            result = None
        yield result, None
    except Exception as error:  # noqa: BLE001 - it is raised again in the parent.
        error.add_note("In the engine process: " + "".join(traceback.format_tb(error.__traceback__)))
        yield None, error


if __name__ == "__main__":
    main()

"""The `omba` command, which also prints how long each garbage collection stops the process."""

import gc
import os
import re
import runpy
import time

_LINE = re.compile(r"Collection: (\d+) ms")


def longest_pause(output):
    """In milliseconds, among the collections in that part of the server's output."""
    return max(map(int, _LINE.findall(output)), default=0)


def print_pauses():
    began = 0.0

    def time_collection(phase, _details):
        nonlocal began
        if phase == "start":
            began = time.perf_counter()
        elif milliseconds := round(1000 * (time.perf_counter() - began)):
            os.write(1, f"Collection: {milliseconds} ms\n".encode())  # It may have interrupted a `print`.

    gc.callbacks.append(time_collection)


if __name__ == "__main__":
    print_pauses()
    runpy.run_module("omba", run_name="__main__")

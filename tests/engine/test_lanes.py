import os
import signal
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from omba import IllegalMoveError, Position
from omba.engine.lanes import Lane
from tests.support.serving import wait_until

FOREVER = partial(time.sleep, 60)


def test_one_other_process_answers_and_outlives_errors_printing_and_ctrl_c():
    with closing(Lane(1)) as lane:
        pid = lane.submit(os.getpid).result()
        with pytest.raises(IllegalMoveError):
            lane.submit(partial(Position.start().play, 1, "@c3")).result()
        lane.submit(partial(print, "noise", flush=True)).result()
        lane.submit(partial(signal.raise_signal, signal.SIGINT)).result()
        assert lane.submit(os.getpid).result() == pid != os.getpid()
    assert not psutil.pid_exists(pid)


def test_a_process_that_died_is_replaced_unnoticed():
    with closing(Lane(1)) as lane:
        pid = lane.submit(os.getpid).result()
        psutil.Process(pid).kill()
        assert lane.submit(os.getpid).result() != pid


@pytest.mark.parametrize("call", [partial(os._exit, 3), FOREVER], ids=["fatal", "stuck"])
def test_a_call_that_defeats_two_processes_fails_alone(call):
    with closing(Lane(1, patience=0.3)) as lane:
        with pytest.raises(ChildProcessError, match="ended with code"):
            lane.submit(call).result()
        lane._patience = None
        assert lane.submit(partial(abs, -1)).result() == 1


def test_a_failure_to_prepare_reaches_each_caller():
    with closing(Lane(1, prepare=partial(int, "cold"))) as lane:
        lane.warm_up()
        with pytest.raises(ValueError, match="cold"):
            lane.submit(os.getpid).result()
        assert not lane.warming_up


def test_a_lane_that_is_warming_up_holds_up_neither_another_nor_its_own_closing():
    with closing(Lane(2, prepare=FOREVER)) as slow, closing(Lane(1)) as quick:
        assert not slow.warming_up
        slow.warm_up()
        wait_until(lambda: slow.warming_up)
        waiting = slow.submit(os.getpid)
        assert quick.submit(partial(abs, -1)).result() == 1
        assert slow.warming_up
    assert waiting.cancelled()

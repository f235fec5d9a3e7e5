import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from omba import IllegalMoveError, Position
from omba.engine.process_pool import ProcessPool
from tests.support.serving import wait_until

FOREVER = partial(time.sleep, 60)


def test_one_other_process_answers_and_outlives_errors_printing_and_ctrl_c():
    with closing(ProcessPool(1)) as pool:
        pid = pool.submit(os.getpid).result()
        with pytest.raises(IllegalMoveError):
            pool.submit(partial(Position.start().play, 1, "@c3")).result()
        pool.submit(partial(print, "noise", flush=True)).result()
        pool.submit(partial(signal.raise_signal, signal.SIGINT)).result()
        assert pool.submit(os.getpid).result() == pid != os.getpid()
    assert not psutil.pid_exists(pid)


def test_a_process_that_died_is_replaced_unnoticed():
    with closing(ProcessPool(1)) as pool:
        pid = pool.submit(os.getpid).result()
        psutil.Process(pid).kill()
        assert pool.submit(os.getpid).result() != pid


@pytest.mark.parametrize("call", [partial(os._exit, 3), FOREVER], ids=["fatal", "stuck"])
def test_a_call_that_defeats_two_processes_fails_alone(call):
    with closing(ProcessPool(1, patience=0.3)) as pool:
        with pytest.raises(ChildProcessError, match="ended with code"):
            pool.submit(call).result()
        pool._patience = None
        assert pool.submit(partial(abs, -1)).result() == 1


def test_a_process_ends_in_the_middle_of_a_call_when_its_parent_is_killed():
    call = "import os, time; os.kill(os.getppid(), 9); time.sleep(120)"
    imports = "from functools import partial; from omba.engine.process_pool import ProcessPool"
    code = f"{imports}; ProcessPool(1).submit(partial(exec, {call!r})).result()"
    # The child has the same standard error, so this returns only once both have ended.
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60, check=False).returncode == -9


def test_a_failure_to_prepare_reaches_each_caller():
    with closing(ProcessPool(1, prepare=partial(int, "cold"))) as pool:
        pool.warm_up()
        with pytest.raises(ValueError, match="cold"):
            pool.submit(os.getpid).result()
        assert not pool.warming_up


def test_a_pool_that_is_warming_up_holds_up_neither_another_nor_its_own_closing():
    with closing(ProcessPool(2, prepare=FOREVER)) as slow, closing(ProcessPool(1)) as quick:
        assert not slow.warming_up
        slow.warm_up()
        wait_until(lambda: slow.warming_up)
        waiting = slow.submit(os.getpid)
        assert quick.submit(partial(abs, -1)).result() == 1
        assert slow.warming_up
    assert waiting.cancelled()

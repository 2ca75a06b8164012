"""Ctrl-C, the GIL, progress bars and fork. Each runs in a process of its own."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="signals, terminals and fork")

# Each would run for minutes at least, so returning at all shows that it was stopped.
ENDLESS = [
    "simulate(Puluc(), 10**14)",
    "simulate(BougeShodra(), 10**14)",
    "simulate(Puluc(), 10**14, agents=(lambda state: state.legal_actions()[0], 'random'))",
    "playout(BougeShodra(), 7, agents=[Expectimax(10**12)] * 2)",
    "choose(MCTS(5 * 10**7), BougeShodra().initial_state())",
    "solve(Puluc(counters=3, scoring=[3, 3, 3, 3, 1], corn_weights=[65532, 1, 1, 1, 1]))",
    "exact(Puluc(counters=3, scoring=[3, 3, 3, 3, 1], corn_weights=[65532, 1, 1, 1, 1]))",
]


def run(code, **streams):
    command = [sys.executable, "-c", f"from puluc import *\n{code}"]
    return subprocess.run(command, timeout=60, **(streams or {"capture_output": True}))


@pytest.mark.parametrize("call", ENDLESS)
def test_another_thread_runs_and_its_ctrl_c_stops_the_call(call):
    timer = "threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()"
    done = run(f"import os, signal, threading\n{timer}\n{call}")
    assert done.returncode == -signal.SIGINT
    assert done.stderr.endswith(b"KeyboardInterrupt\n")


SLOW = """
import time
slowly = lambda state: time.sleep(0.01) or state.legal_actions()[0]
simulate(Puluc(), 3, seed=7, agents=(slowly, "random"), progress={})
"""


def test_progress_shows_on_a_terminal_or_when_asked():
    import fcntl
    import pty
    import struct
    import termios

    quiet, forced = (run(SLOW.format(progress)) for progress in (None, True))
    assert quiet.stderr == b"" and b"simulating" in forced.stderr
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    run(SLOW.format(None), stderr=theirs)
    os.close(theirs)
    assert b"simulating" in os.read(ours, 65536)


def test_a_forked_child_can_simulate_and_solve():
    done = run(
        "import os\n"
        "work = lambda: (simulate(Puluc(), 10**5, 7), solve(Puluc(counters=2)).residual)\n"
        "expected = work()\n"
        "if os.fork() == 0: os._exit(42 if work() == expected else 1)\n"
        "print(os.waitstatus_to_exitcode(os.wait()[1]))"
    )
    assert done.stdout == b"42\n"

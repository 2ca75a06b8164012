"""Timing work in turn with a rival, or in a process of its own."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

ROUNDS = 5

Rate = Callable[[], float]
"""Does some work, and returns how much of it was done in a second."""
Row = tuple[str, str, str]


def timed(work: Callable[[], float]) -> float:
    started = time.perf_counter()
    done = work()
    return done / (time.perf_counter() - started)


def compare(name: str, ours: Rate, theirs: Rate, rounds: int = ROUNDS) -> Row:
    """The median ratio over rounds that alternate, so that both meet the same load."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ratios = sorted(a / b for a, b in pairs)
    a, b = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    spread = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    return name, spread, f"{a:,.0f} against {b:,.0f} a second"


def baseline(throws: bool = False) -> float:
    printed = subprocess.check_output([sys.argv[1], "300000"], text=True).split()
    games = float(printed[-1])
    return games * float(printed[printed.index("length") + 1]) if throws else games


# Linux counts the parent's memory in ru_maxrss, so there the peak comes from /proc.
ALONE = """
import pathlib, pickle, resource, sys, time
from puluc import *
started = time.perf_counter()
{}
print(time.perf_counter() - started)
if sys.platform == "linux":
    print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def alone(code: str) -> tuple[float, float]:
    """The seconds that `code` takes in a process of its own, and that process's peak MiB."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("MALLOC_")}
    printed = subprocess.check_output([sys.executable, "-c", ALONE.format(code)], env=plain)
    seconds, peak = map(float, printed.split())
    return seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10)

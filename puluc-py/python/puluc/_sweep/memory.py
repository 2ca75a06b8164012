"""Keeping the solver within the memory_limit of the Dask worker that it runs on."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .._puluc import Game, estimate

# A solution and then exact values for it take less than this many times what solving takes.
_PIECE_PER_SOLVE = 4
# The share of a worker's limit that is left for whatever else it does meanwhile.
_MARGIN = 0.05

_reservations: list[int] = []
_released = threading.Condition()


def _limited_worker() -> Any:
    """The Dask worker that runs this thread, if there is one and it has a limit."""
    distributed = sys.modules.get("distributed")
    try:
        worker = None if distributed is None else distributed.get_worker()
    except ValueError:
        return None
    return worker if worker is not None and worker.memory_manager.memory_limit else None


def room_on_worker() -> int | None:
    """The bytes that can be taken now before Dask kills this worker. None if it never would."""
    if (worker := _limited_worker()) is None:
        return None
    import dask.config
    import psutil

    fatal = dask.config.get("distributed.worker.memory.terminate") or 1
    room = (fatal - _MARGIN) * worker.memory_manager.memory_limit
    room -= psutil.Process().memory_info().rss
    # A limit given to the solver replaces its own look at the free memory.
    return max(int(min(room, psutil.virtual_memory().available)), 0)


@contextmanager
def turn_to_solve(game: Game) -> Iterator[None]:
    """Waits until `game` fits beside what the worker's other threads solve, or they have ended."""
    if _limited_worker() is None:
        yield
        return
    need = _PIECE_PER_SOLVE * estimate(game).bytes
    with _released:
        while _reservations and sum(_reservations) + need > (room_on_worker() or 0):
            _released.wait()
        _reservations.append(need)
    try:
        yield
    finally:
        with _released:
            _reservations.remove(need)
            _released.notify_all()

"""Solving, in memory or in a folder that workers may share."""

import os
import threading
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, SupportsFloat, SupportsIndex

from . import _executors
from ._errors import PulucError
from ._puluc import Game, Solution, _Folder, _solve


def solve(
    game: Game,
    tolerance: SupportsFloat = 1e-9,
    threads: SupportsIndex | None = None,
    max_memory: SupportsIndex | None = None,
    *,
    progress: bool | None = None,
    folder: str | os.PathLike[str] | None = None,
    executor: Any = None,
) -> Solution:
    """The Solution of a two-sided rule set: the value of every position with best play.

    It stops when the residual is under `tolerance`, and gives a RuntimeWarning if the solution's
    error_bound is over 1e-6. What would need more than max_memory bytes, or by default the memory
    available, is refused at once with a TooLargeError.

    With a `folder` the table is kept on disk. The same call then resumes after a kill, and opens
    a folder that is finished. The solution reads the folder, so keep that while you use it.

    With an `executor` as well, a Dask Client or a concurrent.futures executor, its workers do the
    work. They must see the folder at the same path. `threads` is then for each task, by default 1.
    """
    if executor is None:
        return _solve(game, (tolerance, threads, max_memory, progress), folder, None)
    if folder is None:
        raise PulucError(
            "an executor needs a folder that its workers share", kind="missing", name="folder"
        )
    _executors.check(executor)
    if not _executors.is_dask(executor):
        # A pool that forked later would copy the folder's lock, and keep it if this were killed.
        executor.submit(int).result()
    threads = 1 if threads is None else threads

    def delegate(parts: list[int]) -> None:
        worker = _Worker(game, float(tolerance), threads, max_memory, os.path.abspath(folder))
        _executors.run(executor, worker, iter(parts), lambda done: None)

    return _solve(game, (tolerance, threads, max_memory, progress), folder, delegate)


@dataclass(frozen=True)
class _Done:
    seconds: float
    version: str = ""


@dataclass(frozen=True)
class _Worker:
    game: Game
    tolerance: float
    threads: SupportsIndex
    max_memory: SupportsIndex | None
    path: str

    def run(self, part: int) -> _Done:
        started = time.monotonic()
        with _opening:
            folder = _open(self)
        folder.solve(part)
        return _Done(time.monotonic() - started)


_opening = threading.Lock()


@lru_cache(maxsize=1)
def _open(worker: _Worker) -> _Folder:
    """Planning a large folder takes seconds, so a process keeps its last."""
    return _Folder(worker.game, worker.tolerance, worker.threads, worker.max_memory, worker.path)

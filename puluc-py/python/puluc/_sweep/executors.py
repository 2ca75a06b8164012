"""Running pieces here, on a concurrent.futures executor, or on a Dask cluster."""

import os
import sys
import warnings
from collections.abc import Generator, Iterator
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from .piece import Piece, Result, Worker


def check(executor: Any) -> None:
    if executor is None:
        return
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise TypeError(
            f"expected a Dask Client or a concurrent.futures executor, not {executor!r:.60}"
        )


def is_dask(executor: object) -> bool:
    # Whoever has a Client has imported it, so there is no need to.
    distributed = sys.modules.get("distributed")
    return distributed is not None and isinstance(executor, distributed.Client)


def capacity(executor: Any) -> int:
    """How many pieces to keep submitted, so that no worker waits for one."""
    if is_dask(executor):
        return max(2 * int(sum(executor.nthreads().values())), 4)
    return 2 * int(getattr(executor, "_max_workers", None) or max(os.cpu_count() or 1, 16))


def results(
    executor: Any, worker: Worker, pieces: Iterator[Piece]
) -> Generator[Result, None, None]:
    """Each piece's result as it comes. Closing this cancels the pieces that are pending."""
    if executor is None:
        yield from map(worker.run, pieces)
        return
    dask = is_dask(executor)
    shared = _share(executor, worker) if dask else worker
    options = {"pure": False} if dask else {}
    pending: set[Any] = set()
    finished: SimpleQueue[Any] = SimpleQueue()
    room = capacity(executor)
    try:
        while True:
            for piece in islice(pieces, max(room - len(pending), 0)):
                future = executor.submit(_run_piece, shared, piece, **options)
                pending.add(future)
                future.add_done_callback(finished.put)
            if not pending:
                return
            future = _next(finished)
            pending.remove(future)
            result: Result = future.result()
            yield result
            if dask and result.seconds > 0.1:
                # A cluster may have grown.
                room = capacity(executor)
    finally:
        if dask:
            executor.cancel([*pending, shared])
        else:
            for future in pending:
                future.cancel()


def _next(finished: "SimpleQueue[Any]") -> Any:
    # On Windows, Ctrl-C cannot break a wait that has no timeout.
    while True:
        try:
            return finished.get(timeout=0.2)
        except Empty:
            continue


def _share(client: Any, worker: Worker) -> Any:
    # Scattered data dies with the workers that hold it. A task's result can be made again.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(_agents, worker, pure=False)


def _agents(worker: Worker) -> Worker:
    return worker


def _run_piece(worker: Worker, piece: Piece) -> Result:
    return worker.run(piece)

"""Running pieces here, on a concurrent.futures executor, or on a Dask cluster."""

import os
import pkgutil
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeVar

from ._errors import PulucError

# Asked for through the standard library, which a worker has whatever its puluc is.
_VERSION = "puluc:__version__"

_Piece = TypeVar("_Piece", contravariant=True)
_Result = TypeVar("_Result", covariant=True)


class Worker(Protocol[_Piece, _Result]):
    """What all the pieces share. A result is a dataclass with `seconds` and `version`."""

    def run(self, piece: _Piece) -> _Result: ...


def check(executor: Any) -> None:
    """Refuses what is not an executor, and a cluster that cannot do this puluc's work."""
    if executor is None:
        return
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise TypeError(
            f"expected a Dask Client or a concurrent.futures executor, not {executor!r:.60}"
        )
    if is_dask(executor):
        _check_open(executor)
        found = executor.run(pkgutil.resolve_name, _VERSION, on_error="return")
        for address, version in found.items():
            if isinstance(version, ImportError):
                raise PulucError(
                    f"the worker {address} cannot import puluc: {version}",
                    kind="worker-version",
                    given=None,
                    expected=pkgutil.resolve_name(_VERSION),
                )
            # Any other error is a lost worker's, which will get no work.
            if isinstance(version, str):
                _check_version(version, f"the worker {address}")


def _check_open(executor: Any) -> None:
    if is_dask(executor) and executor.status in ("closing", "closed"):
        raise PulucError(
            "the Dask client is closed, so the work cannot go on", kind="executor-closed"
        )


def _check_version(theirs: str, worker: str) -> None:
    if theirs != (ours := pkgutil.resolve_name(_VERSION)):
        found = f"puluc {theirs}" if theirs else "an older puluc"
        raise PulucError(
            f"{worker} has {found}, and this is version {ours}; install the same on every worker",
            kind="worker-version",
            given=theirs or None,
            expected=ours,
        )


def is_dask(executor: object) -> bool:
    # Whoever has a Client has imported it, so there is no need to.
    distributed = sys.modules.get("distributed")
    return distributed is not None and isinstance(executor, distributed.Client)


def capacity(executor: Any) -> int:
    """How many pieces to keep submitted, so that no worker waits for one."""
    if is_dask(executor):
        _check_open(executor)
        return max(2 * int(sum(executor.nthreads().values())), 4)
    return 2 * int(getattr(executor, "_max_workers", None) or max(os.cpu_count() or 1, 16))


def run(
    executor: Any,
    worker: Worker[_Piece, _Result],
    pieces: Iterator[_Piece],
    take: Callable[[_Result], None],
) -> None:
    """Gives `take` each piece's result as it comes. An error cancels the pieces that are pending.

    This is no generator, since one cannot pass on an agent's StopIteration.
    """
    if executor is None:
        for piece in pieces:
            take(worker.run(piece))
        return
    dask, room = is_dask(executor), capacity(executor)
    shared = _share(executor, worker) if dask else worker
    options = {"pure": False} if dask else {}
    pending: set[Any] = set()
    finished: SimpleQueue[Any] = SimpleQueue()
    try:
        while True:
            for piece in islice(pieces, max(room - len(pending), 0)):
                _check_open(executor)
                future = executor.submit(_run_piece, shared, piece, **options)
                pending.add(future)
                future.add_done_callback(finished.put)
            if not pending:
                return
            future = _next(finished, executor)
            pending.remove(future)
            result = future.result()
            if isinstance(result, BaseException):
                raise result
            # A worker may have joined since the start, and only Dask's can be asked beforehand.
            _check_version(result.version, "a worker")
            take(result)
            if dask and pending and result.seconds > 0.1:
                # A cluster may have grown.
                room = capacity(executor)
    finally:
        # A closed executor cannot cancel, and its saying so would hide the first error.
        with suppress(Exception):
            if dask:
                executor.cancel([*pending, shared])
            else:
                for future in pending:
                    future.cancel()


def _next(finished: "SimpleQueue[Any]", executor: Any) -> Any:
    # On Windows, Ctrl-C cannot break a wait that has no timeout.
    while True:
        with suppress(Empty):
            return finished.get(timeout=0.2)
        _check_open(executor)


def _share(client: Any, worker: object) -> Any:
    # Scattered data dies with the workers that hold it. A task's result can be made again.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(_agents, worker, pure=False)


def _agents(worker: object) -> object:
    return worker


def _run_piece(worker: Worker[Any, Any], piece: object) -> Any:
    try:
        return replace(worker.run(piece), version=pkgutil.resolve_name(_VERSION))
    except BaseException as error:
        if isinstance(error, Exception) and not isinstance(error, StopIteration):
            raise
        # Raised, these would be changed by Dask's coroutines, or would end its worker.
        return error

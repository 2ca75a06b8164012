"""A lock on an open file, which the system releases however its process ends."""

import errno
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .._errors import FormatError

_held: set[int] = set()

if sys.platform == "win32":
    import msvcrt

    # Windows lets nobody else read locked bytes, so the lock is on one far past the end.
    _LOCKED_BYTE = 2**31 - 2

    def _set_lock(descriptor: int, on: bool) -> None:
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if on else msvcrt.LK_UNLCK, 1)
        finally:
            os.lseek(descriptor, position, os.SEEK_SET)

else:
    import fcntl

    def _set_lock(descriptor: int, on: bool) -> None:
        # Unlike lockf, flock also keeps out another thread of this process.
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if on else fcntl.LOCK_UN)

    def _leave_locks_to_parent() -> None:
        """A pool's forked workers can outlive a killed sweep, and would keep its file locked."""
        while _held:
            with open(os.devnull, "r+b") as nothing:
                os.dup2(nothing.fileno(), _held.pop(), inheritable=False)

    os.register_at_fork(after_in_child=_leave_locks_to_parent)


@contextmanager
def locked(descriptor: int, path: str) -> Iterator[None]:
    """Holds a checkpoint's lock, or refuses at once if another sweep has it."""
    try:
        _set_lock(descriptor, True)
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.EACCES):
            raise FormatError(
                f"{path}: this checkpoint is in use by another sweep; "
                "wait for that to end, or give another file name",
                kind="file-in-use",
                path=os.fsdecode(path),
            ) from None
        # Some clusters' file systems have no locks. Each line still names its sweep.
        warnings.warn(
            f"{path} cannot be locked ({error.strerror}); run only one sweep on it at a time",
            RuntimeWarning,
            stacklevel=1,
        )
    _held.add(descriptor)
    try:
        yield
    finally:
        _held.discard(descriptor)
        with suppress(OSError):
            _set_lock(descriptor, False)

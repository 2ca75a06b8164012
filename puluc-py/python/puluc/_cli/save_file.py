"""Keeping a game in play on disk, without harm to any other file."""

import os
import tempfile
from contextlib import suppress
from itertools import count

from .._errors import PulucError
from .._puluc import Record, load_record


class SaveFile:
    """The file that a game is saved in, once it has one."""

    def __init__(self, path: str | None = None, resumed: Record | None = None) -> None:
        self.path, self._saved = path, resumed
        self._original = [] if resumed is None else resumed.actions

    def would_replace(self, path: str) -> bool:
        """Whether saving to `path` would replace anything but this game's last save."""
        if not os.path.exists(path):
            return False
        try:
            return not os.path.isfile(path) or load_record(path) != self._saved
        except (PulucError, OSError):
            return True

    def holds(self, record: Record) -> bool:
        """Whether the game's file holds `record`, and nothing has changed or removed it."""
        try:
            return self.path is not None and load_record(self.path) == record
        except (PulucError, OSError):
            return False

    def save(self, record: Record, path: str | None = None) -> str:
        """Saves to `path`, or else to a new file. That is the game's file from then on."""
        if path is None:
            path = _save_as_new(record, "")
        else:
            record.save(path)
        self.path, self._saved, self._original = path, record, []
        return path

    def extends(self, record: Record) -> bool:
        """Whether `record` has all of the game that was resumed, so that it can take its place."""
        return record.actions[: len(self._original)] == self._original

    def update(self, record: Record) -> None:
        """Brings the game's file up to date, unless that would lose what it holds."""
        if self.path is None or record == self._saved or self.would_replace(self.path):
            return
        if self.extends(record):
            record.save(self.path)
            self._saved = record

    def save_anywhere(self, record: Record) -> str:
        """Saves wherever it can, when there is nobody to ask."""
        try:
            return self.save(record)
        except OSError:
            return self.save(record, _save_as_new(record, tempfile.gettempdir()))


def _save_as_new(record: Record, folder: str) -> str:
    for number in count(1):
        path = os.path.join(folder, f"puluc-game-{number}.json")
        # Creating the file claims its name, against another game that is saving just now.
        with suppress(FileExistsError), open(path, "x"):
            break
    try:
        record.save(path)
    except OSError:
        os.remove(path)
        raise
    return path

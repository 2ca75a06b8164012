"""The progress bar of long calls."""

import sys
from typing import Any


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook."""
    if type(sys.stderr).__module__.startswith(("ipykernel", "google.colab")):
        return True
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):
        return False


class Bar:
    """A bar on standard error. By default it shows only where someone can see it."""

    def __init__(self, label: str, unit: str, progress: bool | None) -> None:
        self._bar: Any = None
        if is_watched() if progress is None else progress:
            from tqdm import tqdm

            # tqdm's monitor is a thread that outlives the bar, which makes a later fork unsafe.
            unmonitored = type("tqdm", (tqdm,), {"monitor_interval": 0})
            delay = 0 if progress else 0.3
            self._bar = unmonitored(
                desc=label, unit=f" {unit}", unit_scale=True, leave=False, delay=delay
            )

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

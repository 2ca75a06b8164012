"""The progress bar of long calls."""

import sys
from contextlib import suppress
from typing import Any


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook."""
    if type(sys.stderr).__module__.startswith(("ipykernel", "google.colab")):
        return True
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):
        return False


def check_progress(progress: object) -> None:
    if progress is not None and not isinstance(progress, bool):
        raise TypeError(f"expected True, False or None for progress, not {type(progress).__name__}")


class Bar:
    """A bar on standard error. By default it shows only where someone can see it.

    A standard error that is missing, closed or broken gets no bar, and the work goes on.
    """

    def __init__(self, label: str, unit: str, progress: bool | None) -> None:
        self._bar: Any = None
        if is_watched() if progress is None else progress:
            from tqdm import tqdm

            # tqdm's monitor is a thread that outlives the bar, which makes a later fork unsafe.
            unmonitored = type("tqdm", (tqdm,), {"monitor_interval": 0})
            delay = 0 if progress else 0.3
            self._bar = unmonitored(
                desc=label,
                unit=f" {unit}",
                unit_scale=True,
                leave=False,
                delay=delay,
                file=_Forgiving(sys.stderr),
                dynamic_ncols=is_watched(),
            )

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class _Forgiving:
    """A stream that drops what it cannot write. An error inside tqdm would leave its lock held."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with suppress(AttributeError, OSError, ValueError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(AttributeError, OSError, ValueError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

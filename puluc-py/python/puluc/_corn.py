"""How real kernels fall, estimated from records."""

from collections.abc import Iterable
from dataclasses import dataclass

from ._puluc import Record, _estimate_corn

_Five = tuple[int, int, int, int, int]


@dataclass(frozen=True)
class CornEstimate:
    """The bias of four kernels that are taken to be alike, and to fall independently."""

    black: float
    """The share of kernels that fell black."""
    interval: tuple[float, float]
    """Wilson's 95% interval for a kernel's chance of falling black."""
    corn_weights: _Five
    """The option of that name, for `black`."""
    corn_weights_interval: tuple[_Five, _Five]
    """The same for each end of the interval."""
    falls: _Five
    """How many throws showed 0, 1, 2, 3 and 4 black faces."""
    seeded: int
    """The throws left out because a seed made them."""
    unknown: int
    """The throws left out because their black faces are not known."""

    @property
    def throws(self) -> int:
        """How many throws counted."""
        return sum(self.falls)


def estimate_corn(records: Record | Iterable[Record]) -> CornEstimate:
    """The bias of the real corn in these records. One with no seed is taken to be of real corn.

    A throw counts if its black faces were noted, or if the rules score all five falls
    differently. With no such throw, this raises FormatError.
    """
    return CornEstimate(*_estimate_corn([records] if isinstance(records, Record) else records))

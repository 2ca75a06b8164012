"""Running many rule sets, on this machine or across workers."""

from .grid import grid
from .run import sweep
from .table import SweepTable

__all__ = ["SweepTable", "grid", "sweep"]

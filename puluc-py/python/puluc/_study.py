"""What search, compare and metrics return."""

from dataclasses import dataclass, field, fields

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Found:
    """What search found. An agent that weighs no actions has no values or visits."""

    action: int
    """The action to play."""
    values: dict[int, float]
    """The mover's expected score after each legal action. It is NaN for one never tried."""
    visits: dict[int, int]
    """The work behind each value: simulations for MCTS, and else positions or lines of play."""
    stopped: bool
    """Whether the search was stopped before it had spent its budget."""


@dataclass(frozen=True)
class Duel:
    """How agent a did against agent b, from compare."""

    score: float
    """a's mean score over both seats. An unfinished game scores 0.5."""
    interval: tuple[float, float]
    """The 95% interval of the score."""
    games: int
    """The games played: two for each pair."""
    wins: int
    """The games that a won."""
    draws: int
    losses: int
    unfinished: int
    """The games that reached max_length."""
    seed: int
    is_adjusted: bool
    """Whether each throw's luck was taken out of the score."""
    pairs: NDArray[np.float64] = field(repr=False, compare=False)
    """a's mean score in each pair of games, less its luck if that was taken out."""


@dataclass(frozen=True, repr=False)
class Measure:
    """A figure from a sample, with its 95% interval. The value is NaN if no game could show it."""

    value: float
    low: float
    high: float

    @property
    def interval(self) -> tuple[float, float]:
        """(low, high)."""
        return self.low, self.high

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        return f"<{self.value:.4g} ({self.low:.4g} to {self.high:.4g})>"


@dataclass(frozen=True)
class Metrics:
    """What kind of game some agents make of some rules. docs/studies.md defines each measure."""

    advantage: Measure
    completion: Measure
    drawishness: Measure
    duration: Measure
    branching_factor: Measure
    decisions: Measure
    drama: Measure
    lead_changes: Measure
    decisiveness: Measure
    board_coverage: Measure
    games: int
    unfinished: int
    """The games that reached max_length. If there are any, the measures of choices depend on it."""
    seed: int
    lead: str
    """What said who is ahead: "solution", "evaluator", or the game's own "estimate"."""
    occupancy: dict[int | str, tuple[float, float]] = field(repr=False)
    """For each space or point, the share of positions in which each side is on it."""

    def to_dict(self) -> dict[str, float]:
        """Each measure's value by its name, and its interval as NAME_low and NAME_high."""
        named = ((f.name, getattr(self, f.name)) for f in fields(self))
        return {
            name + end: figure
            for name, it in named
            if isinstance(it, Measure)
            for end, figure in (("", it.value), ("_low", it.low), ("_high", it.high))
        }

"""Numbers that know whether they are exact, and else their 95% interval."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import puluc

Z = 1.96


@dataclass(frozen=True)
class Number:
    value: float
    margin: float | None = None
    """Half the width of the 95% interval, or None if the value is exact."""

    @property
    def low(self) -> float:
        return self.value - (self.margin or 0)

    @property
    def high(self) -> float:
        return self.value + (self.margin or 0)

    def text(self, decimals: int = 1, scale: float = 1, unit: str = "") -> str:
        """Exact values are bold. A margin is rounded up, so that it never shows as zero."""
        shown = f"{self.value * scale:,.{decimals}f}"
        if self.margin is None:
            return f"**{shown}{unit}**"
        margin = max(1, math.ceil(self.margin * scale * 10**decimals)) / 10**decimals
        return f"{shown}\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}{margin:.{decimals}f}{unit}"

    def percent(self, decimals: int = 1) -> str:
        return self.text(decimals, 100, "%")

    def points(self, decimals: int = 2) -> str:
        return self.text(decimals, 100)


def score(summary: puluc.Summary, side: int = 0) -> Number:
    """A side's share of the wins, with a draw as half."""
    won, drawn = summary.wins[side] / summary.games, summary.draws / summary.games
    mean = won + drawn / 2
    return Number(mean, Z * math.sqrt((won + drawn / 4 - mean**2) / summary.games))


def share(count: int, games: int) -> Number:
    """The margin reaches the far end of Wilson's interval, which holds for rare events too."""
    centre = (count + Z**2 / 2) / (games + Z**2)
    half = Z * math.sqrt(count * (games - count) / games + Z**2 / 4) / (games + Z**2)
    return Number(count / games, half + abs(centre - count / games))


def length(summary: puluc.Summary) -> Number:
    """The mean length. Games that were cut off would leave only a lower bound, so are refused."""
    if summary.unfinished:
        raise ValueError(f"{summary.unfinished} games were cut off, so the mean length is unknown")
    low, high = summary.length_interval()
    return Number(summary.mean_length, (high - low) / 2)


def measured(measure: puluc.Measure) -> Number:
    """The margin reaches the far end of an interval that is not even about its value."""
    return Number(measure.value, max(measure.high - measure.value, measure.value - measure.low))


def average(one: Number, other: Number) -> Number:
    """The mean of two independent samples."""
    return Number((one.value + other.value) / 2, math.hypot(one.margin or 0, other.margin or 0) / 2)


def quotient(top: Number, bottom: Number) -> Number:
    """Of two independent samples."""
    value = top.value / bottom.value
    return Number(value, value * math.hypot(*((it.margin or 0) / it.value for it in (top, bottom))))


def ratio(tops: ArrayLike, bottoms: ArrayLike = 1) -> Number:
    """One total over another, from their sums in each game.

    Positions of one game are not independent, so the interval treats the game as the sample.
    """
    top, bottom = np.broadcast_arrays(np.asarray(tops, float), np.asarray(bottoms, float))
    value = top.sum() / bottom.sum()
    spread = (top - value * bottom).std(ddof=1) / bottom.mean()
    return Number(float(value), float(Z * spread / math.sqrt(len(top))))

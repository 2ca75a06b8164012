"""Exact results for two given agents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import SupportsIndex

from ._agent import Agent
from ._errors import PulucError
from ._puluc import Game, Noisy, Solution, _exact


@dataclass(frozen=True)
class Odds:
    """How games between two agents end."""

    wins: tuple[float, float]
    """The probability that each side wins."""
    draws: float
    """The probability of a draw."""
    unfinished: float
    """The probability that play goes on for ever."""
    mean_length: float
    """The expected number of choices. It is infinite if play may go on for ever."""
    _lengths: list[float] | Callable[[], list[float]] | None = field(repr=False, compare=False)

    @property
    def scores(self) -> tuple[float, float]:
        """What each side expects to score, with endless play worth a draw."""
        shared = (self.draws + self.unfinished) / 2
        return self.wins[0] + shared, self.wins[1] + shared

    @property
    def length_probabilities(self) -> dict[int, float]:
        """{length: probability of finishing at it}, until less than 1e-12 is to come."""
        lengths = self._lengths
        if lengths is None:
            raise PulucError("these odds were worked out with lengths=False")
        if callable(lengths):
            lengths = lengths()
            object.__setattr__(self, "_lengths", lengths)
        return {length: chance for length, chance in enumerate(lengths) if chance > 0}


def exact(
    game: Game,
    agents: Sequence[Agent] = ("random", "random"),
    *,
    lengths: bool | None = None,
    threads: SupportsIndex | None = None,
    max_memory: SupportsIndex | None = None,
    progress: bool | None = None,
) -> Odds:
    """The Odds of two-sided Puluc between agents whose probabilities are known, with no sampling.

    Such an agent is "random", "greedy", a solution, a Policy, or a function, which is taken to
    be deterministic. The distribution of lengths takes several times as long as the rest. By
    default it waits until it is first read, unless an agent is Python code, which may have
    changed by then. lengths=True works it out now, and lengths=False never.
    """
    deferred = lengths is None and _are_fixed(agents)
    now = not deferred if lengths is None else lengths
    wins, draws, unfinished, mean, by_length = _exact(
        game, agents, now, threads, max_memory, progress
    )
    later = partial(_lengths, game, tuple(agents), threads, max_memory, progress)
    return Odds(wins, draws, unfinished, mean, by_length if now else later if deferred else None)


def _are_fixed(agents: object) -> bool:
    return isinstance(agents, Sequence) and all(
        isinstance(agent, str | Solution | Noisy) for agent in agents
    )


def _lengths(
    game: Game,
    agents: Sequence[Agent],
    threads: SupportsIndex | None,
    max_memory: SupportsIndex | None,
    progress: bool | None,
) -> list[float]:
    return _exact(game, agents, True, threads, max_memory, progress)[4]

"""One piece of a sweep's work, wherever it runs."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from .._agent import Agent
from .._errors import TooLargeError
from .._exact import exact
from .._puluc import Game, Summary, simulate, solve
from .agents import with_best

EXACT_KEYS = ("win_0", "win_1", "draw", "unfinished", "mean_length")


@dataclass(frozen=True)
class Piece:
    """A range of one rule set's games, its exact values, or both."""

    index: int
    game: Game
    games: range
    exact: bool


@dataclass(frozen=True)
class Result:
    """What a piece found."""

    index: int
    first: int
    summary: Summary | None
    exact: tuple[float, ...] | None
    """The values that EXACT_KEYS names."""
    seconds: float = 0.0
    """The time that its games took."""


@dataclass(frozen=True)
class Worker:
    """What every piece shares, which is sent to a cluster only once."""

    agents: Sequence[Agent]
    seed: int
    max_length: int
    threads: int | None
    progress: bool | None

    def run(self, piece: Piece) -> Result:
        try:
            return self._run(piece)
        except TooLargeError as error:
            raise TooLargeError(f"{piece.game!r}: {error}") from None

    def _run(self, piece: Piece) -> Result:
        game, games, threads, progress = piece.game, piece.games, self.threads, self.progress
        agents = with_best(self.agents, lambda: solve(game, threads=threads, progress=progress))
        values = summary = None
        if piece.exact:
            odds = exact(game, agents, lengths=False, threads=threads, progress=progress)
            values = (*odds.wins, odds.draws, odds.unfinished, odds.mean_length)
        start = time.perf_counter()
        if games:
            count, first = games.stop - games.start, games.start
            summary = simulate(
                game, count, self.seed, agents, threads, first, self.max_length, progress=False
            )
        return Result(piece.index, games.start, summary, values, time.perf_counter() - start)

"""What a sweep has done, and how the rest is cut into pieces."""

import time
from bisect import bisect
from collections.abc import Iterator

from .._puluc import Summary, estimate
from .piece import Piece, Result
from .plan import Plan


class Ledger:
    """The results so far, in which no game is counted twice."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.played = 0
        self.summaries: dict[int, Summary] = {}
        self.exact: dict[int, tuple[float, ...]] = {}
        self._done: list[list[tuple[int, int]]] = [[] for _ in plan.rule_sets]

    def add(self, result: Result) -> None:
        """Counts a result, unless it holds games that are counted already."""
        index, summary = result.index, result.summary
        if result.exact is not None:
            self.exact[index] = result.exact
        if summary is None:
            return
        done, start, stop = self._done[index], result.first, result.first + summary.games
        at = bisect(done, (start, stop))
        if (at and done[at - 1][1] > start) or (at < len(done) and done[at][0] < stop):
            return
        done.insert(at, (start, stop))
        self.played += stop - start
        before = self.summaries.get(index)
        self.summaries[index] = summary if before is None else before + summary

    def gaps(self, index: int) -> list[range]:
        """The games of a rule set that are still to play."""
        done = self._done[index]
        starts = [0, *(stop for _, stop in done)]
        stops = [*(start for start, _ in done), self.plan.games]
        return [gap for gap in map(range, starts, stops) if gap]


class Cutter:
    """Cuts the work that is left into pieces, sized by how long the last ones took.

    Agents differ in speed by a factor of millions, so no fixed size would suit them all.
    """

    def __init__(self, ledger: Ledger, smallest: int) -> None:
        self._ledger, self._smallest = ledger, smallest
        self._sizes: dict[str, int] = {}
        self._start = time.monotonic()

    def pieces(self) -> Iterator[Piece]:
        plan = self._ledger.plan
        order, solves = list(enumerate(plan.rule_sets)), plan.solves
        if solves:
            # The largest goes first, so that one too large to solve is refused at once.
            order.sort(key=lambda item: -estimate(item[1]).num_states)
        for index, game in order:
            gaps = self._ledger.gaps(index)
            exact = index not in self._ledger.exact and plan.is_exact(game)
            if solves and gaps:
                # Each piece would solve the rules again, so they are not cut.
                yield from (Piece(index, game, gap, exact and gap is gaps[0]) for gap in gaps)
                continue
            if exact:
                yield Piece(index, game, range(0), exact=True)
            for gap in gaps:
                while gap:
                    size = max(self._sizes.get(game.name, 8), self._smallest)
                    yield Piece(index, game, gap[:size], exact=False)
                    gap = gap[size:]

    def learn(self, result: Result) -> None:
        if result.summary is None:
            return
        # Pieces lengthen as a sweep goes on, which keeps a long one's checkpoint small.
        seconds = min(max(0.5, (time.monotonic() - self._start) / 100), 30)
        growth = min(seconds / max(result.seconds, 1e-9), 32)
        name, size = self._ledger.plan.rule_sets[result.index].name, result.summary.games * growth
        # A quick piece may only have been a small one, so it is no reason to shrink.
        self._sizes[name] = max(int(size), self._sizes.get(name, 1) if growth > 1 else 1)

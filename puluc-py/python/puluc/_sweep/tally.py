"""What a sweep has done so far."""

from bisect import bisect

from .._errors import PulucError
from .._puluc import Summary
from .piece import Result
from .plan import Plan


class Tally:
    """The results so far, in which no game is counted twice."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.played = 0
        self.summaries: dict[int, Summary] = {}
        self.exact: dict[int, tuple[float, ...]] = {}
        self.metrics: dict[int, tuple[float | None, ...]] = {}
        self._done: list[list[tuple[int, int]]] = [[] for _ in plan.rule_sets]

    def add(self, result: Result) -> None:
        """Counts a result, unless it holds games that are counted already."""
        index, summary = result.index, result.summary
        if result.exact is not None:
            self.exact[index] = result.exact
        if result.metrics is not None:
            self.metrics[index] = result.metrics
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

    def check_complete(self) -> None:
        """Refuses results that are not exactly those that the plan asks for."""
        for index, game in enumerate(self.plan.rule_sets):
            held = self.summaries[index].games if index in self.summaries else 0
            if held != self.plan.games or self.gaps(index):
                raise PulucError(
                    f"the sweep is incomplete: {game!r} has {held:,} games, "
                    f"which are not the {self.plan.games:,} asked for",
                    kind="incomplete-sweep",
                    rule_set=index,
                )
            lacks_exact = index not in self.exact and self.plan.is_exact(game)
            if lacks_exact or (self.plan.metrics and index not in self.metrics):
                lacking = "exact values" if lacks_exact else "metrics"
                raise PulucError(
                    f"the sweep is incomplete: {game!r} lacks its {lacking}",
                    kind="incomplete-sweep",
                    rule_set=index,
                )

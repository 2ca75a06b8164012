"""Figures of lengths, sweeps, ratings, boards and single games. They need the matplotlib extra.

Each function draws on `ax`, or else on a new figure, and returns the Axes, so that
`.figure.savefig("name.pdf")` saves it. None relies on colour.
"""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import PulucError
from ._exact import Odds
from ._extras import needs_extra
from ._puluc import Summary
from ._study import Metrics
from ._sweep import SweepTable
from ._sweep.text import option_text
from ._tournament import Tournament
from ._values import Analysis

with needs_extra("matplotlib"):
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.patches import Patch, Wedge
    from matplotlib.ticker import MaxNLocator, PercentFormatter

__all__ = ["heatmap", "lengths", "occupancy", "ratings", "win_chance"]

_DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)))
_MOST_BINS = 80
_MOST_TICKS = 40
_SHOWN = 0.999


def lengths(
    results: Summary | Odds | Mapping[str, Summary | Odds], *, ax: Axes | None = None
) -> Axes:
    """The distribution of games' lengths, from simulate or exact, or from a dict of several.

    The axis stops where 99.9% of the finished games have ended. The legend gives each mean, or
    else the share of unfinished games, which are not drawn and leave the mean unknown.
    """
    named = results if isinstance(results, Mapping) else {"": results}
    if not named:
        raise PulucError(
            "there is nothing to draw; give at least one Summary or Odds",
            kind="missing",
            name="results",
        )
    curves = [_shares(result) for result in named.values()]
    ax = _axes(ax, 6.4, 3.6)
    handles, labels, right = [], [], 1.0
    for (name, result), shares, dashes in zip(named.items(), curves, cycle(_DASHES)):
        heights, edges = _binned(shares)
        handles.append(ax.plot(*_outline(heights, edges), linestyle=dashes, linewidth=1.4)[0])
        if len(curves) == 1:
            ax.stairs(heights, edges, fill=True, alpha=0.2, color=handles[0].get_color())
        labels.append(_literal(f"{name}: " if name else "") + _caption(result))
        right = max(right, edges[-1])
    ax.set(xlabel="length of the game, in choices", ylabel="share of games at each length")
    ax.set(xlim=(0, right), ylim=(0, 1.1 * ax.dataLim.ymax or 1))
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    _legend_above(ax, handles, labels, columns=1 if len(labels) < 4 else 2)
    return ax


def _shares(result: object) -> dict[int, float]:
    """The share of all games that finished at each length."""
    if isinstance(result, Odds):
        return result.length_probabilities
    if not isinstance(result, Summary):
        raise TypeError(f"expected a Summary or Odds, not {type(result).__name__}")
    counts = result.length_counts
    counts[max(counts)] -= result.unfinished
    return {length: count / result.games for length, count in counts.items() if count > 0}


def _binned(shares: dict[int, float]) -> tuple[NDArray[Any], NDArray[Any]]:
    if not shares:
        return np.zeros(1), np.array([0.0, 1.0])
    at, weights = np.array(list(shares)), np.array(list(shares.values()))
    last = at[np.searchsorted(weights.cumsum(), _SHOWN * weights.sum())]
    width = int(last - at[0]) // _MOST_BINS + 1
    # Turns come in twos and fours, so other widths would draw a ripple that is not there.
    width = width if width <= 2 else -(-width // 4) * 4
    edges = np.arange(at[0], last + width + 1, width) - 0.5
    return np.histogram(at, edges, weights=weights)[0] / width, edges


def _outline(heights: NDArray[Any], edges: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    return edges.repeat(2), np.pad(heights.repeat(2), 1)


def _caption(result: Summary | Odds) -> str:
    if isinstance(result, Odds):
        source, unfinished = "exact", result.unfinished
    else:
        source = "1 game" if result.games == 1 else f"{result.games:,} games"
        unfinished = result.unfinished / result.games
    if unfinished:
        return f"{100 * unfinished:.3g}% unfinished ({source})"
    return f"mean {result.mean_length:,.1f} ({source})"


def heatmap(
    table: SweepTable,
    x: str | Sequence[str],
    y: str | Sequence[str],
    value: str = "win_rate_0",
    *,
    ax: Axes | None = None,
) -> Axes:
    """A sweep's column `value`, with one or more options across (`x`) and down (`y`).

    A cell that several rows share shows their mean, and the colour bar says so. A cell with no
    value, or with a row that lacks one, shows a dash. A mean over games of which some were cut
    off is marked as a lower bound.
    """
    if not isinstance(table, SweepTable):
        raise TypeError(f"expected the SweepTable from sweep, not {type(table).__name__}")
    across, down = ([names] if isinstance(names, str) else list(names) for names in (x, y))
    (columns, xs), (lines, ys) = _places(table, across), _places(table, down)
    sums, counts = np.zeros((2, len(lines), len(columns)))
    np.add.at(sums, (ys, xs), _numbers(table, value))
    np.add.at(counts, (ys, xs), 1)
    means = np.ma.masked_invalid(sums / np.where(counts, counts, np.nan))
    cut_off = np.zeros(means.shape)
    if value.startswith(("mean_", "duration")):
        np.add.at(cut_off, (ys, xs), _numbers(table, "unfinished"))

    wide, tall = min(len(columns), _MOST_TICKS), min(len(lines), _MOST_TICKS)
    margin = 2.2 + 0.08 * max(map(len, map(", ".join, lines)))
    ax = _axes(ax, margin + 0.7 * max(wide, 2), 1.0 + 0.2 * len(across) + 0.36 * max(tall, 5))
    image = ax.imshow(means, cmap="cividis", aspect="auto", interpolation="nearest")
    for axis, keys, names, joint in (
        (ax.xaxis, columns, across, "\n"),
        (ax.yaxis, lines, down, ", "),
    ):
        ticks = range(0, len(keys), -(-len(keys) // _MOST_TICKS))
        axis.set_ticks(ticks, [_literal(joint.join(keys[tick])) for tick in ticks])
        axis.set_label_text(", ".join(names))
    ax.tick_params(length=0)
    least, most = int(counts[counts > 0].min()), int(counts.max())
    pooled = f"{least} to {most}" if least < most else most
    title = value if most == 1 else f"{value}\n(mean of {pooled} rule sets)"
    if cut_off.any():
        title += "\n(a lower bound where games were cut off)"
    ax.figure.colorbar(image, ax=ax, label=title)
    if means.shape == (tall, wide):
        decimals = 3 if means.filled(0).max() < 10 else 1
        middle = sum(image.get_clim()) / 2
        for (line, column), mean in np.ndenumerate(means.filled(np.nan)):
            sign = "\N{GREATER-THAN OR EQUAL TO}" if cut_off[line, column] else ""
            text = "\N{EN DASH}" if np.isnan(mean) else f"{sign}{mean:.{decimals}f}"
            ink = None if np.isnan(mean) else "white" if mean < middle else "black"
            ax.text(column, line, text, ha="center", va="center", color=ink, fontsize="small")
    return ax


def _column(table: SweepTable, name: str) -> list[Any]:
    if name not in table.rows[0]:
        raise PulucError(
            f"there is no column {name!r}; use one of {', '.join(table.rows[0])}",
            kind="bad-argument",
            name="column",
            choices=list(table.rows[0]),
        )
    return [row[name] for row in table.rows]


def _numbers(table: SweepTable, name: str) -> NDArray[np.float64]:
    values = _column(table, name)
    if not all(isinstance(value, int | float | None) for value in values):
        raise PulucError(
            f"value must be a column of numbers, such as mean_length, not {name}",
            kind="bad-argument",
            name="value",
        )
    return np.array(values, dtype=float)


def _places(table: SweepTable, names: list[str]) -> tuple[list[tuple[str, ...]], list[int]]:
    """The labels along one axis, in the order that the sweep met them, and each row's place."""
    if not names:
        raise PulucError("x and y each need at least one column", kind="missing", name="column")
    texts = [list(map(option_text, _column(table, name))) for name in names]
    ranks = [{text: rank for rank, text in enumerate(dict.fromkeys(each))} for each in texts]
    keys = list(zip(*texts, strict=True))
    labels = sorted(set(keys), key=lambda key: list(map(dict.get, ranks, key)))
    places = {label: place for place, label in enumerate(labels)}
    return labels, [places[key] for key in keys]


def win_chance(analysis: Analysis, *, ax: Axes | None = None) -> Axes:
    """One side's chance through a game, from solution.analyse(record). A draw counts as half.

    Triangles mark the choices that gave away at least one point in a hundred.
    """
    if not isinstance(analysis, Analysis):
        raise TypeError(
            f"expected the Analysis from solution.analyse, not {type(analysis).__name__}"
        )
    ax = _axes(ax, 6.4, 3.6)
    # A throw is drawn half a step before the choice that plays it.
    at, choices = [0.0], 0
    for step in analysis:
        choices += step.best is not None
        at.append(choices + 0.5 * (step.best is None))
    ax.axhline(0.5, color="0.6", linewidth=0.8, linestyle=":")
    values = [analysis.start, *(step.value for step in analysis)]
    ax.plot(at, values, linewidth=1.4, marker="" if analysis.steps else "o", clip_on=False)
    handles = []
    for side in (0, 1):
        marks = [
            (place, step.value)
            for place, step in zip(at[1:], analysis, strict=True)
            if step.side == side and abs(step.error) >= 0.01
        ]
        if marks:
            own = side == analysis.side
            handles += ax.plot(
                *zip(*marks, strict=True),
                "v" if own else "^",
                color="C3" if own else "C2",
                markerfacecolor="C3" if own else "white",
                label=f"side {side} gives away 1% or more",
                clip_on=False,
            )
    ax.set(xlabel="choices made", ylabel=f"side {analysis.side}'s chance with best play")
    ax.set(xlim=(0, max(at[-1], 1)), ylim=(0, 1))
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    if handles:
        _legend_above(ax, handles, [str(line.get_label()) for line in handles], columns=2)
    return ax


def ratings(tournament: Tournament, *, ax: Axes | None = None) -> Axes:
    """Each agent's rating with its 95% interval, the strongest at the top."""
    if not isinstance(tournament, Tournament):
        raise TypeError(f"expected the Tournament from tournament, not {type(tournament).__name__}")
    rows = sorted(tournament.rows, key=lambda row: row["rating"])
    value, low, high = np.array(
        [[row["rating"], row["rating_low"], row["rating_high"]] for row in rows]
    ).T
    names = [_literal(row["name"]) for row in rows]
    ax = _axes(ax, 5 + 0.08 * min(max(map(len, names)), 100), 1.2 + 0.32 * len(rows))
    ax.axvline(0, color="0.6", linewidth=0.8, linestyle=":")
    bounded = np.isfinite(high - low)
    reach = np.where(bounded, [value - low, high - value], 0)
    ax.errorbar(value, range(len(rows)), xerr=reach, fmt="o", markersize=4, capsize=3)
    ax.set_yticks(range(len(rows)), names)
    caption = "Elo rating, " + ("with its 95% interval" if bounded.all() else "from too few games")
    if tournament.unfinished:
        caption += f"\n({tournament.unfinished:,} unfinished games count as draws)"
    ax.set(xlabel=caption, ylim=(-0.6, len(rows) - 0.4))
    return ax


def occupancy(metrics: Metrics, *, ax: Axes | None = None) -> Axes:
    """How often each side is on each space of the road, or on each point of Bouge Shodra's board.

    The road has bars. A point has a half disc for each side, whose area is that side's share.
    """
    if not isinstance(metrics, Metrics):
        raise TypeError(f"expected the Metrics from metrics, not {type(metrics).__name__}")
    places, shares = list(metrics.occupancy), np.nan_to_num(list(metrics.occupancy.values()))
    styles: list[dict[str, Any]] = [
        {"facecolor": fill, "edgecolor": "0.1", "linewidth": 0.7} for fill in ("0.25", "white")
    ]
    labels = ["side 0", "side 1"]
    if isinstance(places[0], int):
        ax = _axes(ax, 6.4, 3.6)
        for side, style in enumerate(styles):
            ax.bar(np.array(places) + 0.4 * side - 0.2, shares[:, side], 0.4, **style)
        ax.set(xlabel="space, from side 0's end", ylabel="share of positions")
        ax.set(xlim=(0.4, len(places) + 0.6))
        ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    else:
        ax = _axes(ax, 4.4, 7.2)
        labels = ["bulls (left)", "stones (right)"]
        for point, pair in zip(map(str, places), shares, strict=True):
            x, y = ord(point[0]) - ord("a"), int(point[1:])
            for side, radius in enumerate(0.32 * np.sqrt(pair / (shares.max() or 1))):
                turn = 180 * side
                ax.add_patch(Wedge((x, y), radius, 90 + turn, 270 + turn, **styles[side]))
            figures = f"{100 * pair[0]:.0f} | {100 * pair[1]:.0f}"
            ax.text(x, y - 0.37, figures, ha="center", va="top", fontsize="x-small")
        ax.set_xticks(range(5), "abcde")
        ax.set_yticks(range(1, 10))
        ax.set(xlim=(-0.6, 4.6), ylim=(0.3, 9.5), aspect="equal", xlabel="% of positions")
    _legend_above(ax, [Patch(**style) for style in styles], labels, columns=2)
    return ax


def _axes(ax: Axes | None, width: float, height: float) -> Axes:
    if ax is None:
        ax = pyplot.figure(figsize=(width, height), layout="constrained").add_subplot()
        ax.spines[["top", "right"]].set_visible(False)
    elif not isinstance(ax, Axes):
        raise TypeError(f"expected matplotlib Axes for ax, not {type(ax).__name__}")
    return ax


def _legend_above(ax: Axes, handles: Sequence[Any], labels: Sequence[str], columns: int) -> None:
    legend = ax.legend(
        handles,
        [""] * len(labels),
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns,
        frameon=False,
        fontsize="small",
    )
    # Set afterwards, since older matplotlibs leave out a label that starts with an underscore.
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)


def _literal(text: str) -> str:
    """Text that matplotlib will not read as mathematics."""
    return text.replace("$", r"\$")

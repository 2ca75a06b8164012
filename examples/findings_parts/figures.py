"""The figures, in black and grey."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .measure import BLACK, Result, has_choices
from .numbers import Number
from .thumbs import RULES, Cost

# The salt fixes the names inside an SVG, so that the same figure is the same file.
STYLE = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 9,
    "legend.frameon": False,
    "svg.hashsalt": "puluc",
}
MARKS = (("o", "black", "-"), ("s", "white", "--"), ("^", "0.6", ":"))


def draw(
    folder: Path, menu: list[Result], kernels: dict[str, list[Result]], costs: dict[str, Cost]
) -> None:
    with matplotlib.rc_context(STYLE):
        for name, figure in (
            ("menu", menu_figure(menu)),
            ("kernels", kernels_figure(kernels)),
            ("rules", rules_figure(costs)),
        ):
            figure.savefig(folder / f"findings-{name}.svg", metadata={"Date": None})


def values(numbers: Sequence[Number]) -> list[float]:
    return [it.value for it in numbers]


def margins(numbers: Sequence[Number]) -> list[float]:
    return [it.margin or 0 for it in numbers]


def score_axis(ax: Axes) -> None:
    ax.axhline(0.5, color="0.6", linewidth=0.8, zorder=0)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.yaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], nbins=6))


def menu_figure(menu: list[Result]) -> Figure:
    figure = Figure(figsize=(7, 3.2), layout="constrained")
    many = [it for it in menu if has_choices(it.game)]
    panels = {
        "One pile: no choices": [(it, it.random) for it in menu if not has_choices(it.game)],
        "Many piles: random play": [(it, it.random) for it in many],
        "Many piles: best play": [(it, it.best) for it in many if it.best],
    }
    roads = sorted({it.game.options["road"] for it in menu})
    axes = figure.subplots(1, 3, sharex=True, sharey=True)
    for ax, (title, points) in zip(axes, panels.items(), strict=True):
        for shift, fire, (marker, face, _) in zip((-0.2, 0.2), (False, True), MARKS, strict=False):
            chosen = [(it.game.options, score) for it, score in points]
            chosen = [it for it in chosen if bool(it[0]["fire"]) == fire]
            ax.plot(
                [roads.index(it["road"]) + shift + 0.06 * (it["counters"] - 5) for it, _ in chosen],
                [score.value for _, score in chosen],
                marker,
                color="black",
                markerfacecolor=face,
                markersize=3,
                markeredgewidth=0.5,
                label="middle fire" if fire else "no fire",
            )
        ax.set_title(f"{title}\n({len(points)} rule sets)")
        ax.set_xticks(range(len(roads)), map(str, roads))
        ax.set_xlabel("spaces on the road")
        score_axis(ax)
    axes[0].set_ylabel("first thrower's score")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def kernels_figure(kernels: dict[str, list[Result]]) -> Figure:
    figure = Figure(figsize=(7, 2.9), layout="constrained")
    left, right = figure.subplots(1, 2, sharex=True)
    for (name, results), (marker, face, dashes) in zip(kernels.items(), MARKS, strict=True):
        for ax, numbers in (
            (left, [it.random for it in results]),
            (right, [it.length for it in results]),
        ):
            ax.errorbar(
                BLACK,
                values(numbers),
                margins(numbers),
                color="black",
                linewidth=0.9,
                linestyle=dashes,
                marker=marker,
                markersize=4,
                markerfacecolor=face,
                label=name.title(),
            )
    score_axis(left)
    left.set_ylabel("first thrower's score")
    right.set(ylabel="throws in a game", ylim=(0, None))
    left.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.supxlabel("chance that a kernel falls black", fontsize="medium")
    figure.legend(*left.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure


def rules_figure(costs: dict[str, Cost]) -> Figure:
    figure = Figure(figsize=(7, 3.4), layout="constrained")
    ax = figure.subplots()
    names = sorted(costs, key=lambda name: costs[name].gain.value)
    for shift, face, label, numbers in (
        (0.18, "0.25", "following the rule", [costs[it].followed for it in names]),
        (-0.18, "0.85", "breaking it", [costs[it].broken for it in names]),
    ):
        ax.barh(
            np.arange(len(names)) + shift,
            100 * np.array(values(numbers)),
            0.36,
            xerr=100 * np.array(margins(numbers)),
            error_kw={"linewidth": 0.8},
            color=face,
            edgecolor="black",
            linewidth=0.5,
            label=label,
        )
    ax.set_yticks(range(len(names)), [RULES[it].words for it in names])
    ax.tick_params(axis="y", length=0)
    ax.set_xlabel("points lost against the best move")
    ax.legend(loc="lower right")
    return figure

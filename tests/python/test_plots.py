"""The figures hold the right numbers, and render."""

import io
import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot

import puluc
from puluc import Puluc, plots

matplotlib.use("agg")
SMALL = Puluc(road=5, counters=2)


@pytest.fixture(autouse=True)
def rendered():
    yield
    for number in pyplot.get_fignums():
        pyplot.figure(number).savefig(io.BytesIO(), format="png")
    pyplot.close("all")


def area(line):
    x, y = line.get_data()
    return np.sum(np.diff(x) * y[1:])


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_each_distribution_has_an_area_of_one_and_its_own_dashes():
    largest = puluc.simulate(Puluc(road=32, counters=15), 500, 2)
    ax = plots.lengths({"_small $^$": puluc.exact(SMALL), "large": largest})
    assert [area(line) for line in ax.lines] == pytest.approx([1, 1], abs=0.003)
    assert len({line.get_linestyle() for line in ax.lines}) == 2
    assert legend(ax)[0].startswith("_small")
    assert legend(ax)[0].endswith("(exact)")
    assert legend(ax)[1] == f"large: mean {largest.mean_length:.1f} (500 games)"


@pytest.mark.parametrize("cap", [1, 20])
def test_unfinished_games_are_stated_and_not_drawn(cap):
    summary = puluc.simulate(SMALL, 100, 1, max_length=cap)
    ax = plots.lengths(summary)
    assert area(ax.lines[0]) == pytest.approx(1 - summary.unfinished / 100)
    assert legend(ax) == [f"{summary.unfinished}% unfinished (100 games)"]


def test_a_heat_map_puts_each_row_in_its_cell():
    table = puluc.sweep(puluc.grid(SMALL, fire=[None, "middle"], road=[5, 9, 14]), 100, 1)
    ax = plots.heatmap(table, "road", "fire", "mean_length")
    assert ax.images[0].get_array().ravel().tolist() == [row["mean_length"] for row in table.rows]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["5", "9", "14"]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["none", "middle"]


def test_a_heat_map_says_when_it_averages():
    table = puluc.sweep(puluc.own_rules_menu(), 10, 1)
    (image,) = plots.heatmap(table, ["road", "fire"], "counters").images
    assert image.get_array().shape == (5, 6)
    assert image.get_array().mean() == pytest.approx(table.to_pandas()["win_rate_0"].mean())
    assert "mean of 12 rule sets" in image.colorbar.ax.get_ylabel()


@pytest.mark.parametrize(("limit", "dashes"), [(1, 4), (5000, 3)])
def test_cells_with_no_value_show_a_dash(limit, dashes):
    table = puluc.sweep([SMALL, Puluc()], 10, 1, exact=limit)
    ax = plots.heatmap(table, "road", "counters", "exact_win_0")
    assert [text.get_text() for text in ax.texts].count("\N{EN DASH}") == dashes


def test_win_chance_follows_the_analysis_on_the_axes_given():
    record = puluc.playout(SMALL, 3)
    analysis = puluc.solve(SMALL).analyse(record, side=1)
    _, ax = pyplot.subplots()
    assert plots.win_chance(analysis, ax=ax) is ax
    _, curve, *marks = ax.lines
    assert list(curve.get_ydata()) == [analysis.start, *(step.value for step in analysis)]
    assert curve.get_xdata()[-1] == record.length
    errors = sum(abs(step.error) >= 0.01 for step in analysis)
    assert sum(len(line.get_xdata()) for line in marks) == errors > 0


def test_bad_input_opens_no_figure():
    table = puluc.sweep([SMALL], 1, 1)
    for draw, error, message in [
        (lambda: plots.lengths({}), puluc.PulucError, "nothing"),
        (lambda: plots.lengths(table), TypeError, "Summary"),
        (lambda: plots.heatmap(table, "raod", "fire"), puluc.PulucError, "raod.*road"),
        (lambda: plots.heatmap(table, "road", "fire", "carry"), puluc.PulucError, "numbers"),
        (lambda: plots.win_chance(puluc.playout(SMALL)), TypeError, "analyse"),
    ]:
        with pytest.raises(error, match=message):
            draw()
    assert not pyplot.get_fignums()


def test_a_missing_matplotlib_names_the_extra():
    code = "import sys; sys.modules['matplotlib'] = None; import puluc.plots"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "puluc[matplotlib]" in run.stderr


def test_a_heat_map_marks_the_means_of_games_that_were_cut_off():
    table = puluc.sweep(puluc.grid(SMALL, counters=[1, 15]), 20, 1, max_length=100)
    ax = plots.heatmap(table, "counters", "road", "mean_length")
    assert [text.get_text()[0] == "≥" for text in ax.texts] == [False, True]
    assert "lower bound" in ax.images[0].colorbar.ax.get_ylabel()


@pytest.mark.parametrize("games", [2, 100])
def test_ratings_are_drawn_in_order_with_their_intervals(games):
    agents = {"$a^^$": "best", "b": "random", "c": "greedy"}
    found = puluc.tournament(SMALL, agents, games, seed=7)
    rows, ax = sorted(found.rows, key=lambda row: row["rating"]), plots.ratings(found)
    marks, _, (bars,) = ax.containers[0]
    assert list(marks.get_xdata()) == [row["rating"] for row in rows]
    names = [it.get_text().replace("\\", "") for it in ax.get_yticklabels()]
    assert names == [row["name"] for row in rows]
    assert ("too few games" in ax.get_xlabel()) == (games == 2)
    if games > 2:
        ends = [[row["rating_low"], row["rating_high"]] for row in rows]
        assert np.allclose(np.array(bars.get_segments())[:, :, 0], ends)


@pytest.mark.parametrize("game", [SMALL, puluc.TeamPuluc(players=2), puluc.BougeShodra()])
def test_occupancy_is_drawn_in_proportion(game):
    found = puluc.metrics(game, games=5, seed=7, max_length=200)
    shares, patches = np.array(list(found.occupancy.values())), plots.occupancy(found).patches
    if isinstance(game, puluc.BougeShodra):
        areas = np.array([it.r**2 for it in patches])
        assert np.allclose(areas / areas.max(), shares.ravel() / shares.max())
    else:
        assert np.allclose([it.get_height() for it in patches], shares.T.ravel())
    for draw in plots.occupancy, plots.ratings:
        with pytest.raises(TypeError, match="expected the"):
            draw(found.occupancy)

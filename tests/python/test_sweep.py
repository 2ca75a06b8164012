"""Sweeps: their rows, their executors and their checkpoints."""

import codecs
import copy
import csv
import io
import json
import multiprocessing
import os
import pickle
import random
import re
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import puluc
from puluc import BougeShodra, Puluc, TeamPuluc, sweep

SMALL = Puluc(road=5, counters=2)
MIXED = [
    Puluc(road=5, counters=1),
    TeamPuluc("ant", players=2, counters=1),
    BougeShodra(stones_to_take=1),
]


def first_action(state):
    return state.legal_actions()[0]


def picking(place):
    return lambda state: state.legal_actions()[place]


def csv_rows(table):
    return list(csv.DictReader(io.StringIO(table.to_csv())))


def test_each_row_is_what_simulate_gives():
    table = sweep(iter(MIXED), 3000, 7, agents=("greedy", "random"), max_length=20)
    assert table.rule_sets == MIXED
    for game, row, summary in zip(MIXED, table.rows, table.summaries, strict=True):
        assert summary == puluc.simulate(game, 3000, 7, ("greedy", "random"), max_length=20)
        assert list(row) == list(table.rows[0])
        assert row.items() >= game.options.items()
        assert (row["game"], row["seed"], row["version"]) == (game.name, 7, puluc.__version__)
        assert (row["wins_0"], row["wins_1"]) == summary.wins
        assert (row["win_rate_1_low"], row["win_rate_1_high"]) == summary.win_interval(1)
        assert (row["unfinished"], row["method"]) == (summary.unfinished, "sampled")


def test_a_seed_that_is_picked_repeats_the_sweep():
    table = sweep(MIXED, np.int64(50))
    assert sweep(MIXED, 50, np.uint64(table.rows[0]["seed"])) == table


def test_a_grid_changes_its_last_option_fastest():
    assert puluc.grid(SMALL, road=range(6, 8), fire=[None, (2, 3)]) == [
        SMALL.replace(road=road, fire=fire) for road in (6, 7) for fire in (None, (2, 3))
    ]
    with pytest.raises(TypeError, match="list of values for far_end"):
        puluc.grid(SMALL, far_end="loop")
    with pytest.raises(puluc.RulesError, match="no values"):
        puluc.grid(SMALL, road=[])
    with pytest.raises(puluc.TooLargeError):
        puluc.grid(SMALL, road=range(10**12))


def test_exact_values_are_added_up_to_the_limit():
    limit = puluc.estimate(SMALL).num_states
    rows = sweep([SMALL, SMALL.replace(road=6), MIXED[1]], 10, 1, exact=limit).rows
    odds = puluc.exact(SMALL)
    assert [row["method"] for row in rows] == ["exact", "sampled", "sampled"]
    assert [row["exact_win_0"] for row in rows] == [odds.wins[0], None, None]
    assert rows[0]["exact_mean_length"] == odds.mean_length
    (searched,) = sweep([SMALL], 2, 1, agents=("mcts:5", "random"), exact=True).rows
    assert searched["method"] == "sampled"


def test_best_play_is_solved_for_each_rule_set():
    rule_sets = puluc.grid(SMALL, road=[5, 6])
    table = sweep(rule_sets, 500, 3, agents=(" Best", "best:.5"), exact=True)
    for game, row in zip(rule_sets, table.rows, strict=True):
        best = puluc.solve(game)
        assert [row] == sweep([game], 500, 3, agents=(best, best.noisy(0.5)), exact=True).rows
        assert (row["agent_0"], row["agent_1"]) == ("best", "best:0.5")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rule_sets": []}, puluc.PulucError, "at least one"),
        ({"rule_sets": SMALL}, TypeError, "list of games"),
        ({"rule_sets": {"road": [9, 14]}}, TypeError, "puluc.grid"),
        ({"games": 0}, puluc.PulucError, "games"),
        ({"games": True}, TypeError, "games"),
        ({"games": 10**400}, puluc.TooLargeError, "games"),
        ({"seed": -1}, puluc.PulucError, "seed"),
        ({"exact": -1}, puluc.PulucError, "exact"),
        ({"threads": 0}, puluc.PulucError, "threads"),
        ({"agents": "random"}, TypeError, "pair"),
        ({"agents": ("random", "clever")}, puluc.PulucError, "clever"),
        ({"agents": ("random", "best:2")}, puluc.PulucError, "0 to 1"),
        ({"agents": ("random", "best")}, puluc.RulesError, "two-sided"),
        ({"executor": ThreadPoolExecutor}, TypeError, "executor"),
    ],
)
def test_bad_arguments_leave_no_checkpoint(tmp_path, arguments, error, message):
    with pytest.raises(error, match=message):
        sweep(**{"rule_sets": MIXED, "games": 5} | arguments, checkpoint=tmp_path / "sweep")
    assert not list(tmp_path.iterdir())


def test_a_table_survives_pickling_and_copying():
    table = sweep(MIXED, 5, 1)
    assert pickle.loads(pickle.dumps(table)) == copy.deepcopy(table) == table
    assert "3 rule sets" in repr(table)


def test_a_large_seed_is_safe_in_every_form():
    seed = 2**64 - 1
    table = sweep(MIXED, 5, seed)
    assert json.loads(table.to_json())[0]["seed"] == str(seed)
    assert csv_rows(table)[0]["seed"] == "18_446_744_073_709_551_615"
    assert table.to_pandas()["seed"].tolist() == [seed] * 3


def test_options_in_csv_rebuild_the_games():
    rule_sets = [*MIXED, Puluc(fire=(3, 7), scoring=(1, 2, 3, 4, 5))]
    for game, row in zip(rule_sets, csv_rows(sweep(rule_sets, 1, 1)), strict=True):
        assert type(game)(**{name: row[name] for name in game.options}) == game


def test_names_in_csv_stay_text():
    names = ["=1+1", " @SUM(A1)", "-2", "Q'eqchi', \"ours\"\r=1"]
    rows = csv_rows(sweep(dict.fromkeys(names, SMALL), 1, 1))
    assert [row["name"] for row in rows] == ["'=1+1", "' @SUM(A1)", "'-2", names[3]]


def test_endless_play_is_strict_json_and_resumes(tmp_path):
    never_meet = Puluc(road=6, counters=1, scoring=(2, 2, 2, 2, 2))
    table = sweep([never_meet], 2, 1, None, tmp_path / "sweep", exact=True, max_length=9)
    assert table.rows[0]["exact_mean_length"] == float("inf")
    assert json.loads(table.to_json())[0]["exact_mean_length"] is None
    assert sweep([never_meet], 2, 1, None, tmp_path / "sweep", exact=True, max_length=9) == table


def test_one_game_gives_no_interval_for_the_length():
    table = sweep([SMALL], 1, 7)
    assert table.summaries[0].length_interval() == (0, np.inf)
    assert table.summaries[0].to_dict()["length_interval"] == [0, None]
    assert '"mean_length_high": null' in table.to_json()


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "rows.csv"
    saved = sweep(MIXED, 5, 1).to_csv(path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"rows\.csv"):
        sweep(MIXED, 5, 2).to_csv(path)
    assert path.read_bytes().decode() == saved
    assert list(tmp_path.iterdir()) == [path]


def test_importing_puluc_loads_no_extra():
    code = "import sys, puluc; print({'dask', 'pandas', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_executors_give_identical_rows():
    best = puluc.solve(SMALL)
    runs = [
        {"rule_sets": MIXED, "games": 5000, "exact": True},
        {"rule_sets": [SMALL], "games": 300, "agents": (best, first_action)},
        {"rule_sets": [SMALL, MIXED[0]], "games": 300, "agents": ("best", "mcts:9")},
    ]
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, spawn) as processes:
        for run in runs:
            here = sweep(seed=5, **run)
            assert sweep(seed=5, executor=threads, **run) == here
            assert sweep(seed=5, executor=processes, **run) == here


class Stalling:
    """An executor that leaves its first task pending, runs two, and fails the fourth."""

    def __init__(self, error):
        self.error, self.futures = error, []

    def submit(self, function, *arguments):
        future = Future()
        if len(self.futures) in (1, 2):
            future.set_result(function(*arguments))
        elif len(self.futures) == 3:
            future.set_exception(self.error)
        self.futures.append(future)
        return future


@pytest.mark.parametrize("error", [KeyboardInterrupt, RuntimeError])
def test_a_failure_cancels_what_is_pending_and_keeps_the_checkpoint(tmp_path, error):
    executor, path = Stalling(error()), tmp_path / "sweep"
    with pytest.raises(error):
        sweep(MIXED, 1000, 1, executor, path)
    assert executor.futures[0].cancelled()
    assert all(future.done() for future in executor.futures)
    kept = path.read_bytes()
    assert kept.count(b"\n") == 3
    assert sweep(MIXED, 1000, 1, None, path) == sweep(MIXED, 1000, 1)
    assert path.read_bytes().startswith(kept)


@pytest.fixture
def finished(tmp_path):
    """A complete checkpoint, and its table."""
    path = tmp_path / "sweep.jsonl"
    return path, sweep(MIXED, 20, 7, checkpoint=path, exact=True)


def test_a_checkpoint_survives_a_kill_at_any_byte(finished, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    path, table = finished
    whole = path.read_bytes()
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        assert sweep(MIXED, 20, 7, checkpoint=path, exact=True) == table
        header, *entries = map(json.loads, path.read_bytes().splitlines())
        assert header["seed"] == "7"
        assert sum(sum(entry["sums"]["wins"]) for entry in entries if "sums" in entry) == 60


def test_with_no_seed_the_checkpoint_gives_it(finished):
    path, table = finished
    assert sweep(MIXED, 20, checkpoint=path, exact=True) == table
    header = path.read_bytes().splitlines()[0]
    for size in range(len(header) - 12, len(header) + 1):
        path.write_bytes(header[:size])
        anew = sweep(MIXED, 20, checkpoint=path, exact=True)
        assert sweep(MIXED, 20, checkpoint=path, exact=True) == anew


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\n\n"),
        lambda data: resealed(b"", b"")(data),
        lambda data: data + data.partition(b"\n")[2],
    ],
)
def test_a_checkpoint_may_pass_through_an_editor(finished, edit):
    path, table = finished
    path.write_bytes(edited := edit(path.read_bytes()))
    assert sweep(MIXED, 20, 7, checkpoint=path, exact=True) == table
    assert path.read_bytes() == edited


@pytest.mark.parametrize(
    "change",
    [
        {"rule_sets": MIXED[::-1]},
        {"games": 21},
        {"seed": 8},
        {"max_length": 99},
        {"exact": False},
        {"agents": ("random", "greedy")},
    ],
)
def test_a_different_sweep_is_refused(finished, change):
    path, _ = finished
    before = path.read_bytes()
    same = {"rule_sets": MIXED, "games": 20, "seed": 7, "exact": True, "checkpoint": path}
    with pytest.raises(puluc.FormatError, match=f"different sweep: it has {next(iter(change))}"):
        sweep(**same | change)
    assert path.read_bytes() == before


def test_agents_are_told_apart_by_more_than_their_names(tmp_path):
    def run(name, agent):
        return sweep([SMALL], 10, 1, None, tmp_path / name, agents=("random", agent))

    replies = [puluc.best_response(SMALL, agent, 1) for agent in ("random", "greedy")]
    for name, one, same, other in [
        ("code", picking(0), picking(0), picking(-1)),
        ("search", " MCTS:7", puluc.MCTS(7), "mcts:8"),
        ("table", replies[0], pickle.loads(pickle.dumps(replies[0])), replies[1]),
    ]:
        assert run(name, one) == run(name, same)
        with pytest.raises(puluc.FormatError, match="agents"):
            run(name, other)

    def whim(state):
        return random.choice(state.legal_actions())

    assert run("whim", whim) == run("whim", whim)


def resealed(old, new):
    """An edit that puts the checksums right again."""

    def seal(line):
        return b'%s,"crc32":"%08x"}' % (line[1], zlib.crc32(line[1]))

    return lambda data: re.sub(rb'(.*),"crc32":.*', seal, data.replace(old, new, 1))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda _: b"2024", "not a sweep's checkpoint"),
        (lambda _: b"{}", "not a sweep's checkpoint"),
        (lambda _: b"\xff" * 100_000, "not a sweep's checkpoint"),
        (lambda _: SMALL.to_json().encode(), "not a sweep's checkpoint"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "newer"),
        (lambda data: data.replace(b'"passes":', b'"passes":1', 1), "line 3 is damaged"),
        (resealed(b'"wins":[', b'"wins":[1'), "line 3 is damaged"),
        (resealed(b'"rule_set":0', b'"rule_set":-1'), "line 2 is damaged"),
        (resealed(b'"mean_length":', b'"mean_length":-'), "line 2 is damaged"),
        (lambda data: data + b"[]\n", "is damaged"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_unchanged(finished, edit, message):
    path, _ = finished
    path.write_bytes(edited := edit(path.read_bytes()))
    with pytest.raises(puluc.FormatError, match=message):
        sweep(MIXED, 20, checkpoint=path, exact=True)
    assert path.read_bytes() == edited


def test_the_version_1_sample_still_opens(tmp_path):
    sample = Path(__file__).parents[1] / "samples/v1/sweep.jsonl"
    path = Path(shutil.copy(sample, tmp_path))
    settings = {"agents": ("greedy", "random"), "exact": True}
    table = sweep(MIXED, 20, checkpoint=path, **settings)
    fresh = sweep(MIXED, 20, 2**64 - 1, **settings)
    assert table.summaries == fresh.summaries
    assert table.rows[0]["exact_win_0"] == pytest.approx(fresh.rows[0]["exact_win_0"])
    assert path.read_bytes() == sample.read_bytes()

"""Metrics as columns of a sweep, and guided searches as its agents."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import puluc
from puluc import MCTS, Expectimax, Lookahead, Puluc, sweep
from puluc._cli import main

SMALL = Puluc(road=5, counters=2)
BEST = puluc.solve(SMALL)


@pytest.mark.parametrize(
    ("settings", "agents", "lead"),
    [
        ({}, ("random", "random"), None),
        ({"exact": True}, ("random", "random"), BEST),
        ({"exact": 10}, ("random", "random"), None),
        ({"agents": ("best", "greedy")}, (BEST, "greedy"), BEST),
        ({"agents": ("random", BEST)}, ("random", BEST), BEST),
    ],
)
def test_the_columns_are_those_of_metrics(settings, agents, lead):
    (row,) = sweep([SMALL], 100, 7, metrics=True, **settings).rows
    found = puluc.metrics(SMALL, agents, 100, 7, lead)
    added = found.to_dict() | {"metrics_games": 100, "lead": found.lead}
    assert row == sweep([SMALL], 100, 7, **settings).rows[0] | added


def test_the_games_measured_can_be_chosen():
    assert sweep([SMALL], 20_000, 7, metrics=True).rows[0]["metrics_games"] == 10_000
    (row,) = sweep([SMALL], 100, 7, metrics=30).rows
    assert row["drama"] == puluc.metrics(SMALL, games=30, seed=7).drama.value
    with pytest.raises(puluc.PulucError, match="metrics must be at least 0"):
        sweep([SMALL], 100, 7, metrics=-1)


@pytest.mark.parametrize("max_length", [2, 300])
def test_metrics_resume_from_any_line(tmp_path, max_length):
    path, rules = tmp_path / "file", [SMALL, puluc.TeamPuluc(players=2), puluc.BougeShodra()]
    settings = {"metrics": True, "max_length": max_length, "exact": True}
    whole = sweep(rules, 6, 7, checkpoint=path, **settings)
    assert (whole.rows[0]["drama"] is None) == (max_length == 2)
    lines = path.read_bytes().splitlines(keepends=True)
    assert b"Infinity" not in b"".join(lines) and b"NaN" not in b"".join(lines)
    for kept in range(1, len(lines) + 1):
        path.write_bytes(b"".join(lines[:kept]))
        with ThreadPoolExecutor(2) as pool:
            assert sweep(rules, 6, 7, pool, path, **settings).rows == whole.rows
        assert len(path.read_bytes().splitlines()) == len(lines)


@pytest.mark.parametrize(("first", "second"), [(True, False), (False, True), (5, 6)])
def test_other_metrics_make_another_sweep(tmp_path, first, second):
    sweep([SMALL], 10, 7, checkpoint=tmp_path / "file", metrics=first)
    with pytest.raises(puluc.FormatError, match="it has metrics"):
        sweep([SMALL], 10, 7, checkpoint=tmp_path / "file", metrics=second)


def test_the_command_adds_metrics(capsys):
    words = ["--road", "5", "--games", "50", "--seed", "7", "--metrics", "--counters", "2"]
    drama = puluc.metrics(SMALL, games=50, seed=7).drama
    assert main(["simulate", *words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["drama_high"] == drama.high
    for line in ["simulate", *words], ["sweep", *words, "3"]:
        assert main(line) == 0
        assert f"{drama.low:.3f} to {drama.high:.3f}" in capsys.readouterr().out


def leaning(sign):
    def guess(states):
        return 0.5 + 0.4 * np.tanh(sign * states.leads)

    return guess


def test_a_checkpoint_tells_guided_searches_apart(tmp_path):
    agents = [
        *(Lookahead(it) for it in (leaning(1), leaning(-1), BEST)),
        Lookahead(puluc.best_response(SMALL, "random", side=0)),
        *(Expectimax(9, evaluate=it) for it in (None, leaning(1), leaning(-1), BEST)),
        *(MCTS(9, exploration=it) for it in (None, 1, 2)),
        MCTS(9, evaluate=BEST),
        MCTS(9, prior=lambda observations, masks: masks),
    ]
    headers, rows = set(), []
    for number, agent in enumerate(agents):
        path = tmp_path / str(number)
        for _ in range(2):
            table = sweep([SMALL], 2, 7, checkpoint=path, agents=(agent, "random"), exact=True)
        headers.add(path.read_text().splitlines()[0])
        rows += table.rows
    assert len(headers) == len(agents)
    assert [row["method"] for row in rows] == ["exact"] * 4 + ["sampled"] * 9
    assert [rows[at]["agent_0"] for at in (0, 4, 7, 9)] == [
        "lookahead(evaluate=guess)",
        "expectimax:9",
        "expectimax:9(evaluate=best)",
        "mcts:9(exploration=1.0)",
    ]

"""Tournaments, and puluc compare."""

import csv
import io
import json
import math
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import puluc
from puluc import Puluc, tournament
from puluc._cli import main

SMALL = Puluc(road=5, counters=2)
AGENTS = ["random", "best", "greedy"]
BEST = puluc.solve(SMALL)


def test_each_duel_is_what_compare_gives():
    found = tournament(SMALL, AGENTS, 200, 7, BEST)
    agents = dict(zip(AGENTS, ["random", BEST, "greedy"], strict=True))
    assert list(found.duels) == [("random", "best"), ("random", "greedy"), ("best", "greedy")]
    for (a, b), duel in found.duels.items():
        assert duel == puluc.compare(SMALL, agents[a], agents[b], 200, 7, BEST)
        assert (found.cross_table[a][b], found.cross_table[b][a]) == (duel.score, 1 - duel.score)
    random, best, greedy = found.rows
    assert random["rating_high"] < best["rating_low"] and greedy["rating"] < best["rating"]
    assert sum(row["rating"] for row in found.rows) == pytest.approx(0, abs=1e-6)
    assert best["wins"] == found.duels["random", "best"].losses + found.duels["best", "greedy"].wins
    assert best["score"] == pytest.approx((sum(found.cross_table["best"].values()) - 0.5) / 2)
    assert best["wins"] + best["losses"] == best["games"] == 400
    assert repr(found).startswith("<Tournament of 200 games a duel, seed 7: best +")
    assert found.to_pandas().to_dict("records") == found.rows


def test_two_ratings_differ_by_the_elo_of_the_score():
    a, b = tournament(SMALL, ["best", "random"], 2000, 7).rows
    odds = a["score"] / b["score"]
    assert a["rating"] - b["rating"] == pytest.approx(400 * math.log10(odds), abs=0.2)


def test_an_agent_that_never_loses_has_a_finite_rating():
    game = puluc.BougeShodra(stones_to_take=3)
    first, _ = tournament(game, ["expectimax:300", "random"], 4, 7, max_length=300).rows
    assert first["losses"] == 0
    assert 0 < first["rating"] < first["rating_high"] < math.inf


def test_the_executor_changes_nothing():
    arguments = (SMALL, [*AGENTS, "mcts:8"], 40, 7, BEST)
    here = tournament(*arguments)
    for pool in ThreadPoolExecutor(2), ProcessPoolExecutor(1, get_context("spawn")):
        with pool:
            assert tournament(*arguments, pool) == here


def test_a_seed_that_was_picked_repeats_the_tournament():
    found = tournament(puluc.TeamPuluc(players=2, counters=2), ["random", "greedy", "random"], 4)
    game = puluc.TeamPuluc(players=2, counters=2)
    assert tournament(game, ["random", "greedy", "random"], 4, found.seed) == found


def test_names_are_distinct_and_stay_text():
    found = tournament(SMALL, ["Random", "random", "best:0.25", "random"], 2, 7)
    assert list(found.cross_table) == ["random", "random #2", "best:0.25", "random #3"]
    named = tournament(SMALL, {"=1+1": "random", "b": "greedy"}, 2, 7)
    assert next(csv.DictReader(io.StringIO(named.to_csv())))["name"] == "'=1+1"
    assert json.loads(named.to_json())["rows"][0]["rating_high"] is None


def test_unfinished_games_are_reported():
    found = tournament(SMALL, AGENTS, 10, 7, max_length=1)
    assert [row["unfinished"] for row in found.rows] == [20] * 3
    assert found.unfinished == 30 and "30 games unfinished" in repr(found)


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"agents": ["random"]}, puluc.PulucError, "at least two"),
        ({"agents": "random"}, TypeError, "list of agents"),
        ({"agents": {"random", "greedy"}}, TypeError, "not set"),
        ({"agents": {1: "random", 2: "greedy"}}, TypeError, "name is int"),
        ({"agents": iter(lambda: "random", None)}, puluc.TooLargeError, "at most 256"),
        ({"agents": ["random", "greedy", "gredy"]}, puluc.PulucError, "gredy"),
        ({"games": 10**12 + 1}, puluc.PulucError, "pairs|even"),
        ({"games": 0}, puluc.PulucError, "games"),
        ({"game": puluc.BougeShodra()}, puluc.RulesError, "two-sided"),
        ({"game": Puluc(), "solution": BEST}, puluc.PulucError, "rules"),
        ({"executor": 2}, TypeError, "executor"),
    ],
)
def test_bad_arguments_are_refused(changes, error, words):
    with pytest.raises(error, match=words):
        tournament(**{"game": SMALL, "agents": AGENTS} | changes)


def test_the_command_gives_a_duel_or_a_tournament(capsys):
    def run(words):
        status = main(f"compare --road 5 --counters 2 --games 100 --seed 7 {words}".split())
        return status, capsys.readouterr().out

    duel = puluc.compare(SMALL, BEST, "random", 100, 7, BEST)
    printed = json.loads(run("--agents best random --adjust --json")[1])
    assert (printed["score"], printed["score_low"]) == (duel.score, duel.interval[0])
    assert "best plays better" in run("--agents random best --adjust")[1]
    found = tournament(SMALL, AGENTS, 100, 7)
    assert run("--agents random best greedy --json") == (0, found.to_json())
    assert run("--agents random best greedy --csv") == (0, found.to_csv())
    assert "300 games were cut off" in run("--agents random best greedy --max-length 1")[1]
    assert run("--agents random") == run("") == (2, "")

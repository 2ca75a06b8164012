"""Sweeps on a real Dask cluster, kept on loopback."""

import os
import time

import dask
import pytest
from distributed import Client, LocalCluster

import puluc
from puluc import BougeShodra, Puluc, TeamPuluc, sweep

SMALL = Puluc(road=5, counters=2)


@pytest.fixture(scope="module")
def client():
    with (
        # By default, a call on the killed worker would wait 30 seconds for it.
        dask.config.set({"distributed.comm.timeouts.connect": "5s"}),
        LocalCluster(
            host="127.0.0.1",
            processes=True,
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            n_workers=2,
            threads_per_worker=1,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_rows_are_identical(client):
    rule_sets = [SMALL, Puluc("collins"), TeamPuluc(players=4), BougeShodra(stones_to_take=2)]
    here = sweep(rule_sets, 3000, 7, exact=10**4)
    assert sweep(rule_sets, 3000, 7, client, exact=10**4) == here
    assert sweep(rule_sets, 3000, 7, client.get_executor(), exact=10**4) == here


def test_agents_are_sent_once(client):
    sent = []

    class Counted:
        def __call__(self, state):
            return state.legal_actions()[0]

        def __reduce__(self):
            sent.append(self)
            return str, ("greedy",)

    best = puluc.solve(SMALL)
    table = sweep([SMALL] * 40, 100, 7, client, agents=(best, Counted()))
    assert table.summaries == [puluc.simulate(SMALL, 100, 7, (best, "greedy"))] * 40
    # Dask pickles one submission a few times, but there are at least 40 tasks.
    assert 1 <= len(sent) < 10


def test_a_failure_leaves_nothing_on_the_cluster(client):
    caller = os.getpid()

    def broken(state):
        if os.getpid() != caller:
            raise ZeroDivisionError
        return state.legal_actions()[0]

    with pytest.raises(ZeroDivisionError):
        sweep([SMALL] * 50, 10**9, 7, client, agents=(broken, "random"))
    for _ in range(600):
        if not client.cluster.scheduler.tasks:
            break
        time.sleep(0.05)
    assert not client.cluster.scheduler.tasks


def test_a_worker_may_be_killed_in_mid_run(client, tmp_path):
    caller, path, death = os.getpid(), tmp_path / "sweep.jsonl", tmp_path / "death"

    def fatal(state):
        if os.getpid() != caller and not death.exists() and path.stat().st_size > 2000:
            death.touch()
            os.kill(os.getpid(), 9)
        return state.legal_actions()[0]

    rule_sets = puluc.grid(SMALL, road=range(5, 15))
    settings = {"agents": (fatal, "random"), "max_length": 50}
    table = sweep(rule_sets, 200, 7, client, path, **settings)
    assert death.exists()
    assert table == sweep(rule_sets, 200, 7, **settings)
    assert table == sweep(rule_sets, 200, 7, None, path, **settings)

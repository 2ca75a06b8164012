"""Prints each speed as a ratio to a rival that is timed in turn with it. Run it by benches/run."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

import puluc

ROUNDS = 5
SAPPER = puluc.Puluc()

Rate = Callable[[], float]
"""Does some work, and returns how much of it was done in a second."""
Row = tuple[str, str, str]


def timed(work: Callable[[], float]) -> float:
    started = time.perf_counter()
    done = work()
    return done / (time.perf_counter() - started)


def compare(name: str, ours: Rate, theirs: Rate, rounds: int = ROUNDS) -> Row:
    """The median ratio over rounds that alternate, so that both meet the same load."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ratios = sorted(a / b for a, b in pairs)
    a, b = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    spread = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    return name, spread, f"{a:,.0f} against {b:,.0f} a second"


def baseline(throws: bool = False) -> float:
    printed = subprocess.check_output([sys.argv[1], "500000"], text=True).split()
    games = float(printed[-1])
    return games * float(printed[printed.index("length") + 1]) if throws else games


def playing(game: puluc.Game, games: int, actions: bool = False, **settings: Any) -> Rate:
    def work() -> float:
        summary = puluc.simulate(game, games, seed=7, progress=False, **{"threads": 1, **settings})
        return games * summary.mean_length if actions else games

    return partial(timed, work)


def slowest_of(menu: Sequence[puluc.Game]) -> puluc.Game:
    """Judged by each game's best of three passes, so that a stall cannot pick a fast game."""
    passes = [[playing(game, 100_000, True)() for game in menu] for _ in range(3)]
    return menu[np.max(passes, axis=0).argmin()]


def simulate() -> Iterator[Row]:
    for kernel in puluc.kernels():
        games = 500_000 if kernel == "scalar" else 5_000_000
        yield compare(f"sapper, {kernel}", playing(SAPPER, games, kernel=kernel), baseline)
    slowest = slowest_of(puluc.own_rules_menu())
    name = f"throws of the menu's slowest, {slowest!r}"
    yield compare(name, playing(slowest, 2_000_000, True), partial(baseline, True))
    two, one = (playing(SAPPER, 10_000_000, threads=threads) for threads in (2, 1))
    yield compare("two threads against one", two, one)


def games() -> Iterator[Row]:
    rounds = ["ant", "eagle", "scorpion", "army-ants", "fire"]
    for game in [puluc.BougeShodra(), *map(puluc.TeamPuluc, ["collins", *rounds])]:
        yield compare(f"actions of {game!r}", playing(game, 20_000, True), partial(baseline, True))


def python() -> Iterator[Row]:
    """Both engines replay the same number of steps of random games, so no time goes on choosing."""
    import pyspiel

    maedn, rng, steps = pyspiel.load_game("maedn"), random.Random(7), 200_000
    our_games: list[list[int]] = []
    their_games: list[list[int]] = []
    while sum(map(len, our_games)) < steps:
        our_games.append(puluc.playout(SAPPER, 7, len(our_games)).actions)
    while sum(map(len, their_games)) < steps:
        state = maedn.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        their_games.append(state.history())

    def ours() -> float:
        for actions in our_games:
            state = SAPPER.initial_state()
            for action in actions:
                state.legal_actions()
                state = state.after(action)
        return sum(map(len, our_games))

    def theirs() -> float:
        for actions in their_games:
            state = maedn.new_initial_state()
            for action in actions:
                state.legal_actions()
                state.apply_action(action)
        return sum(map(len, their_games))

    yield compare("steps, against OpenSpiel's maedn", partial(timed, ours), partial(timed, theirs))


def search() -> Iterator[Row]:
    opening = SAPPER.initial_state().after("throw 3").after("enter").after("throw 2")

    def work() -> float:
        for seed in range(10):
            puluc.choose(puluc.MCTS(10_000), opening, seed=seed)
        return 100_000

    yield compare("tree-search simulations from the opening", partial(timed, work), baseline)


# Linux counts the parent's memory in ru_maxrss, so there the peak comes from /proc.
ALONE = """
import pathlib, pickle, resource, sys, time
from puluc import *
started = time.perf_counter()
{}
print(time.perf_counter() - started)
if sys.platform == "linux":
    print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def alone(code: str) -> tuple[float, float]:
    """The seconds that `code` takes in a process of its own, and that process's peak MiB."""
    printed = subprocess.check_output([sys.executable, "-c", ALONE.format(code)])
    seconds, peak = map(float, printed.split())
    return seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10)


def solve() -> Iterator[Row]:
    runs = [alone("solve(Puluc(), threads=2, progress=False)") for _ in range(3)]
    cost, seconds, mebibytes = sorted((run[0] * baseline(), *run) for run in runs)[1]
    detail = f"{seconds:.1f} s, and {mebibytes:.0f} MiB for the whole process"
    yield "solving sapper on two threads, in million baseline games", f"{cost / 1e6:.1f}", detail


def scale() -> Iterator[Row]:
    """Each job at a usual size and at ten times that."""
    endless = "Puluc(scoring=[3] * 5)"
    jobs = {
        "games": (10**7, "simulate(Puluc(), {}, 7, progress=False)"),
        "environments": (
            1024,
            "envs = VectorEnv(Puluc(), {}, 7)\nfor _ in range(500): envs.reset()",
        ),
        "choices recorded": (
            10**5,
            f"pickle.loads(pickle.dumps(playout({endless}, 7, max_length={{}})))",
        ),
        "choices in a match": (
            10**4,
            f"m = {endless}.start(7)\nfor _ in range({{}}): m.play(m.choose('random'))",
        ),
        "tree-search nodes": (10**4, "choose(MCTS({}), BougeShodra().initial_state(), seed=7)"),
        "rule sets swept": (360, "sweep([Puluc()] * {}, 1000, 7, progress=False)"),
    }
    for name, (size, code) in jobs.items():
        (time_1, memory_1), (time_10, memory_10) = (
            sorted(alone(code.format(n)) for _ in range(3))[1] for n in (size, 10 * size)
        )
        detail = f"{memory_10:.0f} against {memory_1:.0f} MiB"
        yield f"time for {10 * size:,} {name} against {size:,}", f"{time_10 / time_1:.1f}", detail


def sweep() -> Iterator[Row]:
    menu = puluc.own_rules_menu()

    def calls() -> float:
        return len([puluc.simulate(game, 100_000, 7, progress=False) for game in menu])

    def swept() -> float:
        return len(puluc.sweep(menu, games=100_000, seed=7, progress=False).rows)

    name = "cost of sweeping the menu, against its simulate calls"
    yield compare(name, partial(timed, calls), partial(timed, swept), rounds=3)


def vector() -> Iterator[Row]:
    """Each side steps through actions chosen beforehand, and makes observations and masks."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    size, steps, rng = 1024, 300, np.random.default_rng(7)

    def choose(mask: Any) -> Any:
        return (rng.random(mask.shape) * np.asarray(mask)).argmax(axis=1).astype(np.int32)

    rival = pgx.make("connect_four")
    keys = jax.random.split(jax.random.PRNGKey(7), size)
    first = jax.jit(jax.vmap(rival.init))(keys)
    rival_step = jax.jit(jax.vmap(auto_reset(rival.step, rival.init)))
    state, their_actions = first, []
    for _ in range(steps):
        their_actions.append(jax.numpy.asarray(choose(state.legal_action_mask)))
        state = rival_step(state, their_actions[-1], keys)

    def theirs() -> float:
        state = first
        for actions in their_actions:
            state = rival_step(state, actions, keys)
        jax.block_until_ready(state)
        return size * steps

    def ours(game: puluc.Game, script: list[Any]) -> float:
        envs = puluc.VectorEnv(game, size, seed=7)
        envs.reset()
        for actions in script:
            envs.step(actions)
        return size * steps

    for game in (SAPPER, puluc.TeamPuluc("ant"), puluc.BougeShodra()):
        envs, script = puluc.VectorEnv(game, size, seed=7), []
        step = envs.reset()
        for _ in range(steps):
            script.append(choose(step.mask))
            step = envs.step(script[-1])
        name = f"VectorEnv steps of {game!r}, against Pgx's connect_four"
        yield compare(name, partial(timed, partial(ours, game, script)), partial(timed, theirs))


PARTS = {
    part.__name__: part for part in (simulate, games, python, search, solve, scale, sweep, vector)
}


def main() -> None:
    names = sys.argv[2:] or list(PARTS)
    if unknown := set(names) - set(PARTS):
        sys.exit(f"unknown part {unknown.pop()}; the parts are {', '.join(PARTS)}")
    print(f"puluc {puluc.__version__}, kernels {', '.join(puluc.kernels())}\n")
    print("| measure | ratio | figures |\n|---|---|---|")
    for name in names:
        for row in PARTS[name]():
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()

"""Learn Puluc by TD(lambda) on afterstates, and print the exact exploitability on the way.

    python examples/self_play.py --plot self-play.svg

One network plays both sides. It values the state just after each action, and the best is played.
It needs only NumPy, and matplotlib for --plot.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from network import Network, for_side, sigmoid

# isort: split
import numpy as np

import puluc

NUM_ENVS, HORIZON = 512, 16  # Each environment takes HORIZON steps between rounds of learning.
LEARNING_RATE, EXPLORATION, LAMBDA = 4e-3, 0.15, 0.4


def play_and_learn(
    network: Network, envs: puluc.VectorEnv, rng: np.random.Generator, rate: float
) -> None:
    """Takes HORIZON steps, and moves each afterstate's value towards what followed it."""
    history = []
    for _ in range(HORIZON + 1):
        states = envs.states
        parents, actions, children = states.successors()
        values = network.evaluate(children)
        firsts = np.searchsorted(parents, np.arange(NUM_ENVS))
        best = np.lexsort((-for_side(states.sides[parents], values), parents))[firsts]
        at_random = firsts + rng.integers(np.bincount(parents))
        chosen = np.where(rng.random(NUM_ENVS) < EXPLORATION, at_random, best)
        history.append((children[chosen], values[best], chosen == best, envs.step(actions[chosen])))

    # A side often chooses twice running, so returns are kept as side 0's and not negated by ply.
    ahead = history.pop()[1]
    for after, best_value, was_best, step in reversed(history):
        target = np.where(step.terminated, (step.rewards[:, 0] + 1) / 2, ahead)
        layers = network.layers(after.observations())
        slope = sigmoid(layers[-1]) - for_side(after.sides, target)[:, None]
        network.learn(layers, slope * ~after.is_over[:, None], rate)
        # What follows an exploring action says nothing about best play.
        ahead = best_value + LAMBDA * was_best * (target - best_value)


def train(game: puluc.Game, steps: int, checks: int, seed: int) -> Iterator[tuple[int, float]]:
    """Yields the steps taken and the exploitability, at first and up to `checks` times more."""
    rng = np.random.default_rng(seed)
    network, envs = Network(game, 1, rng), puluc.VectorEnv(game, NUM_ENVS, seed)
    agent = puluc.Lookahead(network.evaluate)
    rounds = -(-steps // (NUM_ENVS * (HORIZON + 1)))
    # Closer together at first, where the curve is steep.
    checked = {round(rounds * (check / checks) ** 2) for check in range(checks + 1)}
    for done in range(rounds + 1):
        if done:
            play_and_learn(network, envs, rng, LEARNING_RATE * (1 - (done - 1) / rounds))
        if done in checked:
            found = puluc.exploitability(game, agent, progress=False)
            yield done * NUM_ENVS * (HORIZON + 1), found


def plot(curve: list[tuple[int, float]], baselines: dict[str, float], path: Path) -> None:
    """Saves the learning curve, with a level line for each baseline."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*curve, strict=True), marker="o", label=f"self-play, to {curve[-1][1]:.4f}")
    for (name, level), style in zip(baselines.items(), ("--", ":"), strict=True):
        axes.axhline(level, color="dimgrey", linestyle=style, label=f"{name}, {level:.4f}")
    axes.set(xlabel="steps of self-play", ylabel="exact exploitability", ylim=(0, None))
    figure.legend(frameon=False, loc="outside lower center", ncols=3)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn Puluc by self-play.")
    parser.add_argument("--counters", type=int, default=3, choices=range(1, 6))
    parser.add_argument("--steps", type=int, default=4_000_000, help="choices to learn from")
    parser.add_argument("--checks", type=int, default=4, help="measurements of exploitability")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--plot", type=Path, help="a picture of the curve to write")
    args = parser.parse_args()
    if args.steps < 1 or args.checks < 1 or not 0 <= args.seed < 2**64:
        parser.error("--steps and --checks must be positive, and --seed from 0 to 2**64 - 1")
    if args.plot and not (
        args.plot.suffix in (".png", ".svg", ".pdf") and args.plot.parent.is_dir()
    ):
        parser.error("--plot must name a .png, .svg or .pdf file in a folder that exists")

    game, curve = puluc.Puluc(counters=args.counters), []
    baselines = {name: puluc.exploitability(game, name) for name in ("random", "greedy")}
    for name, exploitability in baselines.items():
        print(f"{name:>16}  {exploitability:.4f}")
    for steps, exploitability in train(game, args.steps, args.checks, args.seed):
        print(f"{steps:>10,} steps  {exploitability:.4f}", flush=True)
        curve.append((steps, exploitability))
    if args.plot:
        plot(curve, baselines, args.plot)


if __name__ == "__main__":
    main()

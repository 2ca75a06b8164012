"""Learn Puluc by self-play through VectorEnv, and plot the exact exploitability on the way.

    python examples/self_play.py --plot self-play.svg

One small network plays both sides. It gives each action a value, the reward that the side to
choose expects, and learns by Q(lambda). It needs only NumPy and matplotlib.
"""

import argparse
import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

# The matrices are too small to gain from threads. This must be set before NumPy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from numpy.typing import NDArray

import puluc

Floats = NDArray[np.float32]
Cells = NDArray[np.int8]
Actions = NDArray[np.intp]

NUM_ENVS = 1024
HORIZON = 16  # Steps of every environment between rounds of learning.
HIDDEN = 128
LEARNING_RATE = 4e-3
EXPLORATION = 0.15
LAMBDA = 0.6


class Network:
    """Action values from two hidden layers, trained with Adam.

    The last output is added to all the others. It learns what the position is worth, which leaves
    the rest to learn the much smaller differences between actions.
    """

    def __init__(self, game: puluc.Game, rng: np.random.Generator) -> None:
        sizes = [game.observation_shape[0], HIDDEN, HIDDEN, game.num_actions + 1]
        self.weights = [
            rng.normal(0, rows**-0.5, (rows, columns)).astype(np.float32)
            for rows, columns in pairwise(sizes)
        ]
        self.weights[-1] *= 0.1
        self.biases = [np.zeros(size, np.float32) for size in sizes[1:]]
        self.means = [np.zeros_like(array) for array in self.weights + self.biases]
        self.squares = [np.zeros_like(array) for array in self.weights + self.biases]
        self.updates = 0

    def layers(self, observation: Cells) -> list[Floats]:
        """The input, each hidden layer and the output."""
        layers = [observation.astype(np.float32)]
        for weight, bias in zip(self.weights, self.biases, strict=True):
            total = layers[-1] @ weight + bias
            layers.append(total if weight is self.weights[-1] else np.maximum(total, 0, out=total))
        return layers

    def values(self, observation: Cells, mask: Cells) -> Floats:
        """The value of each action, or minus infinity if it is illegal."""
        output = self.layers(observation)[-1]
        return np.where(mask, output[:, :-1] + output[:, -1:], np.float32(-np.inf))

    def best_play(self, observation: Cells, mask: Cells) -> Floats:
        """Probability 1 for the action of highest value: a function for puluc.Policy."""
        best: Actions = self.values(observation, mask).argmax(axis=1)
        return np.eye(mask.shape[1], dtype=np.float32)[best]

    def learn(self, observation: Cells, actions: Actions, targets: Floats, rate: float) -> None:
        """Takes one step down the squared error of these actions' values."""
        *layers, output = self.layers(observation)
        rows = np.arange(len(actions))
        error = (output[rows, actions] + output[:, -1] - targets) / len(actions)
        slope = np.zeros_like(output)
        slope[rows, actions] = slope[:, -1] = error
        slopes = [slope]
        for layer, weight in zip(layers[:0:-1], self.weights[:0:-1], strict=True):
            slopes.insert(0, (slopes[0] @ weight.T) * (layer > 0))
        gradients = [layer.T @ slope for layer, slope in zip(layers, slopes, strict=True)]
        gradients += [slope.sum(axis=0) for slope in slopes]

        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for array, gradient, mean, square in zip(
            self.weights + self.biases, gradients, self.means, self.squares, strict=True
        ):
            # The offset keeps a dead unit's averages from decaying to slow, subnormal floats.
            mean += 0.1 * (gradient + 1e-15 - mean)
            square += 0.001 * (gradient**2 + 1e-30 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)


def play(
    network: Network, envs: puluc.VectorEnv, step: puluc.VectorStep, rng: np.random.Generator
) -> tuple[Cells, Actions, Floats, puluc.VectorStep]:
    """Plays HORIZON steps. Returns the observations, actions and targets, and the last step."""
    history = []
    for _ in range(HORIZON):
        values = network.values(step.observation, step.mask)
        at_random = np.where(step.mask, rng.random(step.mask.shape), -1).argmax(axis=1)
        explores = rng.random(NUM_ENVS) < EXPLORATION
        actions = np.where(explores, at_random, values.argmax(axis=1))
        before, step = step, envs.step(actions)
        history.append((before, values, actions, step))

    # A side often chooses twice running, so returns are kept as side 0's and not negated by ply.
    ahead = network.values(step.observation, step.mask).max(axis=1) * (1 - 2 * step.side)
    targets = []
    for before, values, actions, after in reversed(history):
        sign, best = 1 - 2 * before.side, values.max(axis=1)
        # After an end, `after` shows a new game. The cap is too far off for truncation to matter.
        ahead = np.where(after.terminated | after.truncated, after.rewards[:, 0], ahead)
        targets.append(ahead * sign)
        # What follows an exploring action says nothing about best play.
        followed = LAMBDA * ahead + (1 - LAMBDA) * best * sign
        ahead = np.where(actions == values.argmax(axis=1), followed, best * sign)
    return (
        np.concatenate([before.observation for before, *_ in history]),
        np.concatenate([actions for _, _, actions, _ in history]),
        np.concatenate(targets[::-1]),
        step,
    )


def train(game: puluc.Game, steps: int, checks: int, seed: int) -> Iterator[tuple[int, float]]:
    """Yields the steps taken and the exploitability, at first and up to `checks` times more."""
    rng = np.random.default_rng(seed)
    network = Network(game, rng)
    policy = puluc.Policy(network.best_play)
    envs = puluc.VectorEnv(game, NUM_ENVS, seed, skip_forced=True)
    step = envs.reset()
    rounds = -(-steps // (NUM_ENVS * HORIZON))
    # Closer together at first, where the curve is steep.
    checked = {max(1, round(rounds * (check / checks) ** 2)) for check in range(1, checks + 1)}

    yield 0, puluc.exploitability(game, policy, tolerance=1e-6, progress=False)
    for done in range(1, rounds + 1):
        observations, actions, targets, step = play(network, envs, step, rng)
        rate = LEARNING_RATE * (1 - (done - 1) / rounds)
        for batch in rng.permutation(len(actions)).reshape(HORIZON, NUM_ENVS):
            network.learn(observations[batch], actions[batch], targets[batch], rate)
        if done in checked:
            exploitability = puluc.exploitability(game, policy, tolerance=1e-6, progress=False)
            yield done * NUM_ENVS * HORIZON, exploitability


def plot(curve: list[tuple[int, float]], baselines: dict[str, float], title: str) -> Figure:
    """The learning curve, with a level line for each baseline."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*curve, strict=True), marker="o", label=f"self-play, to {curve[-1][1]:.4f}")
    for (name, level), style in zip(baselines.items(), ("--", ":"), strict=True):
        axes.axhline(level, color="dimgrey", linestyle=style, label=f"{name}, {level:.4f}")
    axes.set(title=title, xlabel="steps of self-play", ylabel="exact exploitability")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(frameon=False, loc="outside lower center", ncols=3)
    return figure


def main() -> None:
    """Trains, prints each measurement, and saves the plot."""
    parser = argparse.ArgumentParser(description="Learn Puluc by self-play.")
    parser.add_argument("--counters", type=int, default=3, choices=range(1, 6))
    parser.add_argument("--steps", type=int, default=5_000_000, help="choices to learn from")
    parser.add_argument("--checks", type=int, default=8, help="measurements of exploitability")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--plot", type=Path, default="self-play.png", help="the picture to write")
    args = parser.parse_args()
    if args.steps < 1 or args.checks < 1 or not 0 <= args.seed < 2**64:
        parser.error("--steps and --checks must be positive, and --seed from 0 to 2**64 - 1")
    if args.plot.suffix not in (".png", ".svg", ".pdf") or not args.plot.parent.is_dir():
        parser.error("--plot must name a .png, .svg or .pdf file in a folder that exists")

    game = puluc.Puluc(counters=args.counters)
    baselines = {name: puluc.exploitability(game, name) for name in ("random", "greedy")}
    for name, exploitability in baselines.items():
        print(f"{name:>16}  {exploitability:.4f}")
    curve = []
    for steps, exploitability in train(game, args.steps, args.checks, args.seed):
        print(f"{steps:>10,} steps  {exploitability:.4f}", flush=True)
        curve.append((steps, exploitability))
    plot(curve, baselines, f"Learning {game!r}").savefig(args.plot)
    print(f"wrote {args.plot}")


if __name__ == "__main__":
    main()

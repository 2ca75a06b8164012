"""Solves the menu's rule sets, smallest first, and adds each to docs/data/solved.csv.

python examples/solve_menu.py                        # up to 3e8 positions, in 16 GiB
python examples/solve_menu.py --up-to 2.5e9 --folder big --only road=14 counters=6 fire=none

Rule sets that the file already has are skipped, so after a kill the same command carries on.
"""

import argparse
import math
import shutil
import time
from pathlib import Path

from findings_parts import measure, solved

import puluc

GAMES = 20_000


def solve(game: puluc.Puluc, folder: Path | None, threads: int | None) -> solved.Solved:
    solution = puluc.solve(game, threads=threads, folder=folder)
    value = solution.value(game.initial_state())
    played = measure.score(measure.play(game, GAMES, 0, (solution, solution)))
    print(f"  value {value:.7f}; {GAMES:,} games of best play score {played.text(4)}", flush=True)
    if abs(played.value - value) > 2.5 * (played.margin or 0):
        raise SystemExit("best play does not score its value")
    skill = measure.skill_of(solution, GAMES)
    # The file rounds the value, and must not round the bound down.
    bound = solution.error_bound + 5e-11
    unit = 10 ** (math.floor(math.log10(bound)) - 1)
    return solved.Solved(solution.num_states, value, math.ceil(bound / unit) * unit, skill)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--up-to", type=float, default=3e8, help="the most positions")
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME=VALUE")
    parser.add_argument("--folder", type=Path, help="solve on disk there, and delete each table")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--output", type=Path, default=solved.FILE)
    arguments = parser.parse_args()
    only = dict(option.split("=", 1) for option in arguments.only)
    menu = [game for game in puluc.own_rules_menu() if game.replace(**only) == game]
    sizes = {game: puluc.estimate(game).num_states for game in menu}
    numbers = {game: number for number, game in enumerate(puluc.own_rules_menu())}
    done = solved.read(arguments.output)
    for game in sorted(menu, key=sizes.__getitem__):
        if sizes[game] > arguments.up_to or game in done:
            continue
        print(f"{game}: {sizes[game]:,} positions", flush=True)
        folder = arguments.folder and arguments.folder / f"menu-{numbers[game]}"
        started = time.monotonic()
        result = solve(game, folder, arguments.threads)
        print(f"  {time.monotonic() - started:.0f} s", flush=True)
        solved.write({**solved.read(arguments.output), game: result}, arguments.output)
        if folder:
            shutil.rmtree(folder)


if __name__ == "__main__":
    main()

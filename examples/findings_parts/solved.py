"""The menu's solved rule sets, which are kept in a CSV file since they take long to solve."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

import puluc

from .numbers import Number

FILE = Path(__file__).resolve().parents[2] / "docs/data/solved.csv"
OPTIONS = ("road", "counters", "scoring", "on_road", "far_end", "fire")
FIGURES = ("positions", "value", "error_bound", "against_random", "against_random_margin")


@dataclass(frozen=True)
class Solved:
    positions: int
    value: float
    """The first thrower's score under best play."""
    error_bound: float
    skill: Number
    """What best play scores against random play, throwing first in half the games."""


def read(path: Path = FILE) -> dict[puluc.Puluc, Solved]:
    if not path.exists():
        return {}
    return {
        puluc.Puluc(**{name: row[name] for name in OPTIONS}): Solved(
            int(row["positions"]),
            float(row["value"]),
            float(row["error_bound"]),
            Number(float(row["against_random"]), float(row["against_random_margin"]) or None),
        )
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    }


def write(solved: dict[puluc.Puluc, Solved], path: Path = FILE) -> None:
    """In the menu's order. A kill leaves the old file whole."""
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(OPTIONS + FIGURES)
    for game in filter(solved.__contains__, puluc.own_rules_menu()):
        options = {**game.options, "fire": "middle" if game.options["fire"] else "none"}
        it = solved[game]
        figures = f"{it.value:.10f}", f"{it.error_bound:.1e}"
        skill = f"{it.skill.value:.5f}", f"{it.skill.margin or 0:.5f}"
        rows.writerow([*(options[name] for name in OPTIONS), it.positions, *figures, *skill])
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".tmp")
    unfinished.write_text(text.getvalue(), encoding="utf-8", newline="\n")
    unfinished.replace(path)

"""Every combination of some options."""

import math
import warnings
from collections.abc import Iterable
from itertools import islice, product
from typing import Any

from .._errors import RulesError, TooLargeError
from .._puluc import Game

MAX_RULE_SETS = 100_000


def grid(game: Game, /, **options: Iterable[Any]) -> list[Game]:
    """`game` with every combination of the options' values, the last option changing fastest.

    Each option takes a list, as in grid(Puluc(), road=[9, 14], fire=[None, "middle", (3, 7)]).
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a game to vary, such as Puluc(), not {type(game).__name__}")
    axes = [_values(name, values) for name, values in options.items()]
    for name, values in options.items():
        warn_if_unordered(values, f"the values of {name}", stacklevel=2)
    check_size(math.prod(map(len, axes)), "a grid")
    return [game.replace(**dict(zip(options, values, strict=True))) for values in product(*axes)]


def check_size(count: int, name: str) -> None:
    if count > MAX_RULE_SETS:
        message = f"{name} holds at most {MAX_RULE_SETS:,} rule sets"
        raise TooLargeError(
            message, kind="too-long", name=name, maximum=MAX_RULE_SETS, unit="rule sets"
        )


def _values(name: str, given: object) -> list[Any]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(f"expected a list of values for {name}, not {type(given).__name__}")
    values = list(islice(given, MAX_RULE_SETS + 1))
    if not values:
        raise RulesError(f"{name} has no values; give at least one", kind="missing", name=name)
    return values


def warn_if_unordered(given: object, what: str, stacklevel: int) -> None:
    """Each row names its rules, so a set gives no wrong row, but its order is not the one typed."""
    if isinstance(given, set | frozenset) and len(given) > 1:
        warnings.warn(
            f"{what} are a set, so the rows come in no fixed order, and a checkpoint may not "
            "resume; give a list",
            RuntimeWarning,
            stacklevel=stacklevel + 1,
        )

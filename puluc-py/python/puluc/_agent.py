"""What may be given as an agent."""

from collections.abc import Callable
from typing import SupportsIndex, TypeAlias

from ._puluc import MCTS, Expectimax, Lookahead, Noisy, Policy, Solution, State

Agent: TypeAlias = (
    str
    | Lookahead
    | Expectimax
    | MCTS
    | Solution
    | Noisy
    | Policy
    | Callable[[State], SupportsIndex | str]
)

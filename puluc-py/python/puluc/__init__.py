"""A rules engine for the Maya corn game Puluc (bul) and the Tuvan game Bouge Shodra.

Build a game (Puluc, TeamPuluc, BougeShodra), then step its states, start a Match, simulate it or
solve it. The adapters puluc.pettingzoo, puluc.gymnasium and puluc.openspiel, and puluc.plots,
are imported on their own, and each needs its extra.
"""

from ._agent import Agent
from ._corn import CornEstimate, estimate_corn
from ._errors import FormatError, IllegalActionError, PulucError, RulesError, TooLargeError
from ._exact import Odds, exact
from ._puluc import (
    MCTS,
    BougeShodra,
    Expectimax,
    Game,
    Match,
    Noisy,
    Policy,
    Puluc,
    Record,
    Solution,
    State,
    States,
    Summary,
    TeamPuluc,
    VectorEnv,
    __version__,
    best_response,
    choose,
    corn_weights,
    dataset,
    estimate,
    exploitability,
    kernels,
    load_record,
    load_rules,
    load_solution,
    own_rules_menu,
    picture_words,
    playout,
    simulate,
    solve,
)
from ._sweep import SweepTable, grid, sweep
from ._values import Analysis, AnalysisStep, Estimate, Event, Move, OptionSpec, Pile, VectorStep

__all__ = [
    "MCTS",
    "Agent",
    "Analysis",
    "AnalysisStep",
    "BougeShodra",
    "CornEstimate",
    "Estimate",
    "Event",
    "Expectimax",
    "FormatError",
    "Game",
    "IllegalActionError",
    "Match",
    "Move",
    "Noisy",
    "Odds",
    "OptionSpec",
    "Pile",
    "Policy",
    "Puluc",
    "PulucError",
    "Record",
    "RulesError",
    "Solution",
    "State",
    "States",
    "Summary",
    "SweepTable",
    "TeamPuluc",
    "TooLargeError",
    "VectorEnv",
    "VectorStep",
    "__version__",
    "best_response",
    "choose",
    "corn_weights",
    "dataset",
    "estimate",
    "estimate_corn",
    "exact",
    "exploitability",
    "grid",
    "kernels",
    "load_record",
    "load_rules",
    "load_solution",
    "own_rules_menu",
    "picture_words",
    "playout",
    "simulate",
    "solve",
    "sweep",
]

# Pickles and tracebacks then hold the public names, which outlive any change of private modules.
for _public in map(globals().get, __all__):
    if isinstance(_public, type) and _public.__module__.startswith("puluc._"):
        _public.__module__ = __name__

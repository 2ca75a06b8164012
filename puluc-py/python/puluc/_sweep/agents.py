"""Best play by name, and what agents are called in rows and checkpoints."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from .._agent import Agent
from .._errors import RulesError
from .._puluc import (
    MCTS,
    AlphaBeta,
    Expectimax,
    Game,
    Lookahead,
    Noisy,
    Policy,
    Puluc,
    Solution,
    State,
    _agent_names,
    _agent_spec,
    _digest,
    playout,
)

_PROBE_RULE_SETS, _PROBE_GAMES, _PROBE_LENGTH = 4, 8, 200


def noise_of(agent: object) -> float | None:
    """0 for "best", the noise of "best:0.25", and None for any other agent."""
    return _agent_spec(agent)[1] if isinstance(agent, str) else None


def check_agents(agents: Sequence[Agent], game: Game, start: State | None = None) -> None:
    """Refuses agents that cannot play `game`, without solving it."""
    if isinstance(agents, str) or not isinstance(agents, Sequence):
        raise TypeError(f"expected a pair of agents, not {type(agents).__name__}")
    best = [noise_of(agent) is not None for agent in agents]
    others = ["random" if is_best else agent for agent, is_best in zip(agents, best, strict=True)]
    playout(game, 0, agents=others, max_length=1, start=start)
    if any(best) and not isinstance(game, Puluc):
        raise RulesError(
            f'"best" plays two-sided Puluc only; for {game.name} use a search agent',
            kind="not-solvable",
            game=game.name,
        )


def with_best(agents: Sequence[Agent], solve: Callable[[], Solution]) -> list[Agent]:
    """The agents, with a solution wherever best play is named. It calls `solve` at most once."""
    noises = [noise_of(agent) for agent in agents]
    if all(noise is None for noise in noises):
        return list(agents)
    solution = solve()
    return [
        agent if noise is None else solution.noisy(noise) if noise else solution
        for agent, noise in zip(agents, noises, strict=True)
    ]


def is_search(agent: Agent) -> bool:
    """Whether a valid agent is a search, guided or not. Exact values cannot be had for one.

    A Lookahead is none, since its probabilities are known.
    """
    if isinstance(agent, str):
        # A search's label has its budget, so it is no bare name.
        name, noise = _agent_spec(agent)
        return noise is None and name not in _agent_names()
    return isinstance(agent, Expectimax | AlphaBeta | MCTS)


def table_of(agent: object) -> Solution | None:
    """The solution that an agent carries with it."""
    if isinstance(agent, Noisy):
        return agent.solution
    return agent if isinstance(agent, Solution) else None


def best_table(agents: Iterable[object]) -> Solution | None:
    """The table of best play that one of these plays by. A best response is not one."""
    tables = map(table_of, agents)
    return next((it for it in tables if it is not None and it.responder is None), None)


def _guides(agent: object) -> dict[str, object]:
    """What a search was given besides its budget, by keyword."""
    if not isinstance(agent, Lookahead | Expectimax | MCTS):
        return {}
    parts = {name: getattr(agent, name, None) for name in ("evaluate", "prior", "exploration")}
    return {name: part for name, part in parts.items() if part is not None}


def tables_in(agent: object) -> list[Solution]:
    """Every solution that goes with an agent, as its own table or as a guide."""
    if (table := table_of(agent)) is not None:
        return [table]
    return [table for part in _guides(agent).values() for table in tables_in(part)]


def label(agent: object) -> str:
    """A valid agent's name in a row: the same however it was spelt, and in any process."""
    table = table_of(agent)
    noise = agent.noise if isinstance(agent, Noisy) else noise_of(agent)
    if table is not None or noise is not None:
        name = "best" if table is None or table.responder is None else "best response"
        return f"{name}:{noise}" if noise else name
    if isinstance(agent, str | Lookahead | Expectimax | AlphaBeta | MCTS):
        name = "lookahead" if isinstance(agent, Lookahead) else _agent_spec(agent)[0]
        guides = ", ".join(
            f"{key}={part if isinstance(part, float) else label(part)}"
            for key, part in _guides(agent).items()
        )
        return f"{name}({guides})" if guides else name
    function: object = agent.function if isinstance(agent, Policy) else agent
    while isinstance(function, partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


def identity(agent: Agent, side: int, starts: Sequence[State]) -> str:
    """The label, and whatever else tells this agent from another that has the same one."""
    name = label(agent)
    name += "".join(f" (table {_digest(table)})" for table in tables_in(agent))
    if not _has_code(agent):
        return name
    # Code cannot be compared, since it may read weights from anywhere. Its play can be.
    play = _probe(agent, side, starts)
    return f"{name} (play {play if play == _probe(agent, side, starts) else 'varies'})"


def _has_code(part: object) -> bool:
    if isinstance(part, Lookahead | Expectimax | MCTS):
        return any(map(_has_code, _guides(part).values()))
    return not isinstance(part, str | float | AlphaBeta | Solution | Noisy)


def _probe(agent: Agent, side: int, starts: Sequence[State]) -> str:
    agents = ("random", agent) if side else (agent, "random")
    spread = starts[:: -(-len(starts) // _PROBE_RULE_SETS)]
    games = [
        playout(start.game, 0, index, agents, _PROBE_LENGTH, start=start).actions
        for start in spread
        for index in range(_PROBE_GAMES)
    ]
    return hashlib.sha256(repr(games).encode()).hexdigest()[:16]

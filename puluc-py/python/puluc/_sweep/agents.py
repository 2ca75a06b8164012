"""Best play by name, and what agents are called in rows and checkpoints."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial

from .._agent import Agent
from .._errors import PulucError, RulesError
from .._puluc import MCTS, Expectimax, Game, Noisy, Policy, Puluc, Solution, playout

_SEARCHES = {"expectimax": Expectimax, "mcts": MCTS}
_PROBE_RULE_SETS, _PROBE_GAMES, _PROBE_LENGTH = 4, 8, 200


def noise_of(agent: object) -> float | None:
    """0 for "best", the noise of "best:0.25", and None for any other agent."""
    if not isinstance(agent, str):
        return None
    name, colon, text = agent.partition(":")
    if name.strip().lower() != "best":
        return None
    try:
        if 0 <= (noise := float(text) if colon else 0.0) <= 1:
            return noise
    except ValueError:
        pass
    raise PulucError(f'the noise in "best:NOISE" must be from 0 to 1, not {text[:40]!r}')


def check_agents(agents: Sequence[Agent], game: Game) -> None:
    """Refuses agents that cannot play `game`, without solving it."""
    if isinstance(agents, str) or not isinstance(agents, Sequence):
        raise TypeError(f"expected a pair of agents, not {type(agents).__name__}")
    best = [noise_of(agent) is not None for agent in agents]
    others = ["random" if is_best else agent for agent, is_best in zip(agents, best, strict=True)]
    try:
        playout(game, 0, agents=others, max_length=1)
    except PulucError as error:
        if str(error).startswith("unknown agent"):
            raise PulucError(f'{error}; or "best", with any noise as in "best:0.25"') from None
        raise
    if any(best) and not isinstance(game, Puluc):
        raise RulesError(f'"best" plays two-sided Puluc only; for {game.name} use a search agent')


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


def search_of(agent: Agent) -> Expectimax | MCTS | None:
    """The search that a valid agent is, by name or as an object."""
    if isinstance(agent, str):
        name, _, nodes = agent.partition(":")
        search = _SEARCHES.get(name.strip().lower())
        return None if search is None else search(int(nodes)) if nodes else search()
    return agent if isinstance(agent, Expectimax | MCTS) else None


def table_of(agent: Agent) -> Solution | None:
    """The solution that an agent carries with it."""
    if isinstance(agent, Noisy):
        return agent.solution
    return agent if isinstance(agent, Solution) else None


def label(agent: Agent) -> str:
    """A valid agent's name in a row: the same however it was spelt, and in any process."""
    if search := search_of(agent):
        name = f"{type(search).__name__.lower()}:{search.nodes}"
        if isinstance(search, Expectimax) and search != Expectimax(search.nodes):
            return f"{name} to depth {search.depth}"
        return name
    table = table_of(agent)
    noise = agent.noise if isinstance(agent, Noisy) else noise_of(agent)
    if table is not None or noise is not None:
        name = "best" if table is None or table.responder is None else "best response"
        return f"{name}:{noise}" if noise else name
    if isinstance(agent, str):
        return agent.strip().lower()
    function: object = agent.function if isinstance(agent, Policy) else agent
    while isinstance(function, partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


def identity(agent: Agent, side: int, rule_sets: Sequence[Game]) -> str:
    """The label, and whatever else tells this agent from another that has the same one."""
    name = label(agent)
    if (table := table_of(agent)) is not None:
        return f"{name} (table {_digest(table)})"
    if isinstance(agent, str) or search_of(agent):
        return name
    # Code cannot be compared, since it may read weights from anywhere. Its play can be.
    play = _probe(agent, side, rule_sets)
    return f"{name} (play {play if play == _probe(agent, side, rule_sets) else 'varies'})"


def _digest(table: Solution) -> str:
    # Only the values count, since the header may differ from one release to the next.
    data = memoryview(table.to_bytes())
    start = 16 + int.from_bytes(data[12:16], "little")
    return hashlib.sha256(data[start:-4]).hexdigest()[:16]


def _probe(agent: Agent, side: int, rule_sets: Sequence[Game]) -> str:
    agents = ("random", agent) if side else (agent, "random")
    spread = rule_sets[:: -(-len(rule_sets) // _PROBE_RULE_SETS)]
    games = [
        playout(game, 0, index, agents, _PROBE_LENGTH).actions
        for game in spread
        for index in range(_PROBE_GAMES)
    ]
    return hashlib.sha256(repr(games).encode()).hexdigest()[:16]

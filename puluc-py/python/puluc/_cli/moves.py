"""Showing a person the moves, and reading the one that they type."""

import re

from .._errors import IllegalActionError
from .._puluc import BougeShodra, State


def menu(state: State) -> str:
    actions = state.legal_actions()
    names = [state.action_name(action) for action in actions]
    if not _is_numbered(state):
        return "Moves: " + " ".join(names)
    width = max(map(len, names))
    return "\n".join(
        f"{number:>3}) {name:<{width}}  {_preview(state, action)}"
        for number, (action, name) in enumerate(zip(actions, names, strict=True), 1)
    )


def _is_numbered(state: State) -> bool:
    """Bouge Shodra has too many moves for a line each, and their names say all."""
    return not isinstance(state.game, BougeShodra)


def _preview(state: State, action: int) -> str:
    mover = rf"^(side {state.side}|player {state.player}) "
    return "; ".join(re.sub(mover, "", str(event)) for event in state.events(action))


def read(state: State, typed: str) -> int:
    """The action that a number from the menu or a name means. Nothing means the only action."""
    actions = state.legal_actions()
    if not typed and len(actions) == 1:
        return actions[0]
    for number, action in enumerate(actions, 1):
        is_number = _is_numbered(state) and typed == str(number)
        if is_number or _parts(typed) == _parts(state.action_name(action)):
            return action
    reason = ""
    try:
        state.after(typed)
    except IllegalActionError as error:
        # The whole message lists actions by numbers that are not the menu's.
        reason = f"{error.reason}.\n" if typed else ""
    example = state.action_name(actions[-1])
    what = "a move's number or name" if _is_numbered(state) else "a move"
    raise IllegalActionError(f'{reason}Type {what}, such as {example}, or "help".')


def _parts(name: str) -> list[str]:
    """So that "c3 c5", "C3-C5" and "c3c5" all mean c3xc5."""
    return re.findall(r"[a-e]\d|\d+|[^\W\dx]+", name.lower())

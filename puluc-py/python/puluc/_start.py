"""A position to start from, given as a State or as its text."""

from ._errors import FormatError
from ._puluc import Game, State


def checked_start(game: Game, given: State | str | None) -> State | None:
    """The State, unless it is of other rules or is over."""
    if given is None:
        return None
    if isinstance(given, str):
        try:
            given = game.parse(given)
        except FormatError as error:
            error.args = (f"the start is not a position of {game!r}: {error}",)
            raise
    if not isinstance(given, State):
        raise TypeError(f"expected a State or its text for start, not {type(given).__name__}")
    # A match refuses what cannot be a start.
    game.start(0, state=given)
    return given

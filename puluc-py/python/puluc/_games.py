"""The class of each game, by its name."""

import json
from typing import Any, Final

from ._puluc import Game

GAMES: Final = {game.name: type(game) for game in Game._all()}


def stored_options(game: Game) -> dict[str, Any]:
    """The options that a rules file holds, so that a new one at its default changes nothing."""
    stored = json.loads(game.to_json())
    return {name: value for name, value in game.options.items() if name in stored}

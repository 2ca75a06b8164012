"""Telling a person what rules are."""

from .._games import GAMES
from .._puluc import Game
from .output import option_cell


def title(game: Game) -> str:
    """The game, its nearest preset, and the options that differ from that."""

    def changes(base: Game) -> list[str]:
        different = ((name, it) for name, it in game.options.items() if it != base.options[name])
        return [f"{name} {option_cell(value)}" for name, value in different]

    kind = GAMES[game.name]
    titles = [[name, *changes(kind().replace(preset=name))] for name in kind.presets()]
    words = min(titles, key=len) if titles else changes(kind())
    return f"{game.name} ({', '.join(words)})" if words else game.name

"""Telling a person what rules are, and what an option takes."""

import re

from .._errors import RulesError
from .._puluc import Game
from .output import option_cell


def allowed(game: Game, option: str) -> str:
    """What an option takes, in the words of the engine's refusal. Empty if there is no such one."""
    try:
        game.replace(**{option: "?"})
    except RulesError as error:
        return str(error).partition("it must be ")[2]
    return ""


def preset_names(game: Game) -> list[str]:
    return re.findall(r'"([^"]+)"', allowed(game, "preset"))


def title(game: Game) -> str:
    """The game, its nearest preset, and the options that differ from that."""

    def changes(base: Game) -> list[str]:
        different = ((name, it) for name, it in game.options.items() if it != base.options[name])
        return [f"{name} {option_cell(value)}" for name, value in different]

    titles = [[name, *changes(type(game)().replace(preset=name))] for name in preset_names(game)]
    words = min(titles, key=len) if titles else changes(type(game)())
    return f"{game.name} ({', '.join(words)})" if words else game.name

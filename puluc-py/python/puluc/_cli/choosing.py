"""Which rules a command line means."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from .._errors import PulucError, RulesError
from .._puluc import BougeShodra, Game, Puluc, TeamPuluc, load_rules
from .._sweep import grid
from .naming import allowed, preset_names
from .output import option_cell
from .parser import plain

_GAMES: tuple[Game, ...] = (Puluc(), TeamPuluc(), BougeShodra())
_OPTIONS = tuple({name: 0 for game in _GAMES for name in game.options if name != "preset"})
FLAGS = ("rules", "preset", *_OPTIONS)


def add_flags(parser: ArgumentParser, *, many: bool = False, also: str = "") -> None:
    """With `many`, each flag takes several values."""
    group = parser.add_argument_group("rules")
    games = ", ".join(game.name for game in _GAMES)
    group.add_argument(
        "names",
        nargs="*",
        metavar="RULES",
        help=f"{also}a preset, such as sapper (the default) or verbeeck, or a game: {games}",
    )

    def add(name: str, metavar: str, purpose: str) -> None:
        flag = f"--{name.replace('_', '-')}"
        if many:
            group.add_argument(flag, nargs="+", action="extend", metavar=metavar, help=purpose)
        else:
            group.add_argument(flag, nargs=1, metavar=metavar, help=purpose)

    add("rules", "FILE", "a rules file, in TOML or JSON")
    presets = [f"for {it.name}, {known}" for it in _GAMES if (known := allowed(it, "preset"))]
    add("preset", "NAME", "; ".join(presets))
    for name in _OPTIONS:
        owners = [game for game in _GAMES if name in game.options]
        usual = option_cell(owners[0].options[name])
        where = " and ".join(game.name for game in owners)
        add(name, "VALUE", f"{allowed(owners[0], name)} (default {usual}; for {where})")


def options_of(args: Namespace) -> dict[str, list[str]]:
    options = {name: values for name in _OPTIONS if (values := getattr(args, name))}
    for name, values in options.items():
        for one, following in pairwise(values):
            if one.rstrip().endswith(",") or following.lstrip().startswith(","):
                raise RulesError(
                    f"--{plain(name)} {one:.40} {following:.40} could be one list or several "
                    "values; a list has commas and no spaces, as in --fire 3,7, and values to "
                    "sweep have spaces and no commas"
                )
    return options


def one_game(args: Namespace, default: Game | None = None) -> Game:
    """The rules for a command that takes one rule set."""
    bases = named_games(args) or [("", default or default_game(args))]
    if len(bases) > 1:
        names = " and ".join(name for name, _ in bases)
        raise PulucError(f"give one preset or rules file, not {names}")
    return varied(bases[0][1], args)[0]


def named_games(args: Namespace) -> list[tuple[str, Game]]:
    """Each game that a name or a file gives, before any options."""
    names, kinds = list(args.names), _GAMES
    if args.preset and len(names) == 1 and (kind := _game_named(names[0])):
        names, kinds = [], (kind,)
    return [
        *((name, _named(name, kinds, args)) for name in [*names, *(args.preset or ())]),
        *((path, load_rules(path)) for path in args.rules or ()),
    ]


def default_game(args: Namespace) -> Game:
    return _fitting(_GAMES, args)


def varied(game: Game, args: Namespace) -> list[Game]:
    """`game` with every combination of the options given."""
    return grid(game, **options_of(args))


def is_file_name(name: str) -> bool:
    return os.path.isfile(name) or "." in name or bool(os.path.dirname(name))


def _game_named(name: str) -> Game | None:
    return next((game for game in _GAMES if game.name == "-".join(plain(name).split())), None)


def _named(name: str, kinds: Sequence[Game], args: Namespace) -> Game:
    if game := _game_named(name):
        return game
    found, presets = [], []
    for kind in kinds:
        try:
            found.append(kind.replace(preset=name))
        except RulesError:
            if known := allowed(kind, "preset"):
                presets.append(f"of {kind.name} ({known})")
    if found:
        return _fitting(found, args)
    if name.lower().endswith(".csv"):
        raise PulucError(f"--csv prints its table; to keep it, write --csv > {name}")
    if re.fullmatch(r"[\d,]+", name):
        raise RulesError(f"unexpected {name}; a list has commas and no spaces, as in --fire 3,7")
    if is_file_name(name):
        raise RulesError(f"{name} is not a preset; give a rules file as --rules {name}")
    games = ", ".join(game.name for game in _GAMES)
    advice = " or ".join([f"a game ({games})", *(f"a preset {each}" for each in presets)])
    words = [game.name for game in _GAMES] + [it for kind in kinds for it in preset_names(kind)]
    near = get_close_matches(plain(name)[:40], words, 1)
    hint = f'did you mean "{near[0]}"? ' if near else ""
    raise RulesError(f"unknown rules {name!r:.40}; {hint}name {advice}")


def _fitting(games: Sequence[Game], args: Namespace) -> Game:
    """The first game that has the most of the options given, so that --players means teams."""
    return max(games, key=lambda game: len(game.options.keys() & options_of(args).keys()))

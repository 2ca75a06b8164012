"""puluc rules."""

from argparse import ArgumentParser, Namespace

from .._sweep.text import to_csv
from . import choosing, flags, output


def add_flags(parser: ArgumentParser) -> None:
    choosing.add_flags(parser)
    flags.add_save(parser, "also save them as a .toml or .json rules file")
    output.add_flags(parser)


def run(args: Namespace) -> None:
    """Show a rule set, as a rules file."""
    game = choosing.one_game(args)
    flags.check_save(args)
    if args.save:
        game.save(args.save)
    row = output.rules_cells(game)
    output.emit(
        args, text=game.to_toml().rstrip, json=game.to_json, csv=lambda: to_csv([row], list(row))
    )

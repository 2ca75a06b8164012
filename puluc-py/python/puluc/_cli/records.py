"""The one game that replay and analyse look at: from a file, or from a seed."""

from argparse import ArgumentParser, Namespace

from .._errors import PulucError
from .._puluc import Record, load_record, playout
from .._sweep.plan import new_seed
from . import choosing, flags, output
from .best import BestPlay
from .naming import title


def add_flags(parser: ArgumentParser) -> None:
    choosing.add_flags(parser, also="a saved game's file; or, to play out a seed, ")
    flags.add(parser, "seed", "index", "agents", "max-length", "table")


def chosen(args: Namespace) -> tuple[Record, BestPlay]:
    if any(map(choosing.is_file_name, args.names)):
        if len(args.names) > 1:
            raise PulucError(f"give one saved game, not {' and '.join(args.names)}")
        record = from_file(args.names[0], args, "index", "agents", "max_length")
        return record, BestPlay(args, record.game)
    if args.index is not None and args.seed is None:
        raise PulucError("--index needs the --seed of its run")
    best = BestPlay(args)
    seed = new_seed() if args.seed is None else args.seed
    settings = flags.given(args, "index", "max_length")
    record = playout(best.game, seed, agents=best.agents(args.agents), **settings)
    if args.seed is None and args.csv:
        output.note(f"seed {seed}")
    return record, best


def from_file(path: str, args: Namespace, *settled: str) -> Record:
    """A saved game, which settles the rules, the seed and any other flags named."""
    flags.refuse_with("a saved game", args, (*choosing.FLAGS, "seed", *settled))
    return load_record(path)


def heading(record: Record) -> str:
    if record.seed is None:
        return f"{title(record.game)}, no seed"
    index = f", index {record.index}" if record.index else ""
    return f"{title(record.game)}, seed {record.seed}{index}"

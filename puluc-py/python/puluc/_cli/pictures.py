"""The pictures that replay writes."""

import os
from argparse import ArgumentParser, Namespace

from .._errors import PulucError
from .._puluc import Record, _write_atomically, picture_words
from . import flags
from .parser import whole


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("pictures").add_argument
    add("--svg", metavar="FILE", help="write the game as an animated SVG (--force replaces a file)")
    add(
        "--step",
        type=whole,
        metavar="N",
        help="write only the board after step N: 0 is the start, and -1 the end",
    )
    add("--seconds", type=float, metavar="S", help="the time for each step (default 0.8)")
    add("--sides", nargs=2, metavar="NAME", help="the names of side 0 and side 1")
    add("--label", action="append", metavar="KEY=TEXT", help="replace one of the picture's words")
    add("--no-labels", action="store_const", const=True, help="leave out its other words")


def check(args: Namespace) -> None:
    if args.svg is None:
        settings = ["step", "seconds", "sides", "label", "no_labels"]
        flags.refuse_with("no --svg FILE to write", args, settings)
        return
    if args.step is not None:
        flags.refuse_with("--step", args, ["seconds"])
    if args.save and os.path.realpath(args.save) == os.path.realpath(args.svg):
        raise PulucError("--save and --svg need a file each", kind="bad-command")
    if os.path.isdir(args.svg) or not args.svg:
        raise PulucError(f"--svg needs a file's name, not {args.svg!r}", kind="bad-command")
    if os.path.splitext(args.svg)[1].lower() in (".png", ".gif", ".jpg", ".jpeg", ".pdf"):
        raise PulucError(f"--svg writes only SVG, so not {args.svg!r}", kind="bad-command")
    flags.check_save(Namespace(save=args.svg, force=args.force))


def write(record: Record, args: Namespace) -> None:
    if args.svg is None:
        return
    words = dict.fromkeys(picture_words() if args.no_labels else (), "")
    for label in args.label or ():
        key, equals, text = label.partition("=")
        if not equals:
            raise PulucError(f"--label needs KEY=TEXT, not {label!r:.40}", kind="bad-command")
        words[key] = text
    svg = record.to_svg(step=args.step, seconds=args.seconds, names=args.sides, words=words)
    _write_atomically(args.svg, svg.encode())

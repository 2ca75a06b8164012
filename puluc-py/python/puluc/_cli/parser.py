"""Reading arguments: tolerant of spelling, and never ignoring one."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from typing import Any, NoReturn

from .._errors import PulucError


class _Once(Action):
    """Stores a value, where argparse would let a second replace the first unnoticed."""

    given = False

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, flag: str | None = None
    ) -> None:
        if self.given:
            parser.error(f"{flag} is given twice")
        self.given = flag is not None
        setattr(namespace, self.dest, values)


class Parser(ArgumentParser):
    """A parser for one use, whose mistakes are errors of one line."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, **settings)
        self.register("action", None, _Once)
        self.set_defaults(parser=self)

    def error(self, message: str) -> NoReturn:
        raise PulucError(f'{message} (see "{self.prog} --help")', kind="bad-command")

    def read(self, arguments: Sequence[str]) -> Namespace:
        args, unknown = self.parse_known_args([_plain_flag(word) for word in arguments])
        if unknown:
            flags = [flag for action in args.parser._actions for flag in action.option_strings]
            near = get_close_matches(unknown[0], flags, 1) if unknown[0].startswith("-") else []
            advice = f"; did you mean {near[0]}?" if near else ""
            args.parser.error(f"unexpected {unknown[0]!r:.60}{advice}")
        return args


def _plain_flag(word: str) -> str:
    if not word.startswith("--"):
        return word
    flag, equals, value = word.partition("=")
    return plain(flag) + equals + value


def plain(word: str) -> str:
    return word.strip().lower().replace("_", "-")


def whole(text: str) -> int:
    """A whole number, which may be written 1e6, 14.0, 1_000 or 1,000,000."""
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text.strip()):
        raise ArgumentTypeError(f"{text:.40} could mean thousands or decimals; leave out the dots")
    grouped = re.fullmatch(r"\d{1,3}(,\d{3})+", text.strip())
    try:
        number = Decimal(text.replace(",", "") if grouped else text)
        if number.is_finite() and number.adjusted() < 40 and number == int(number):
            return int(number)
    except InvalidOperation:
        pass
    raise ArgumentTypeError(f"expected a whole number, not {text!r:.40}")

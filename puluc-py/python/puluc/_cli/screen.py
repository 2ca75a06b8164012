"""A position and its moves, laid out for a terminal of 80 columns and 24 rows."""

import shutil
import textwrap
from itertools import zip_longest

from .._puluc import BougeShodra, State
from . import moves

_WIDTH, _GAP = 79, 4
# For the prompt, and for what was last played.
_SPARE_ROWS = 3


def draw(state: State) -> str:
    menu = [] if state.is_over or state.is_chance else [moves.menu(state)]
    if isinstance(state.game, BougeShodra):
        # Its board alone takes 18 rows, so the words go beside it.
        headline, board, letters, *notes = state.to_text().split("\n\n")
        return _side_by_side(f"{board}\n{letters}", [headline, *notes, *menu])
    lines = ["", *state.to_text().splitlines(), "", *"".join(menu).splitlines()]
    fits = len(lines) + _SPARE_ROWS <= shutil.get_terminal_size().lines
    return "\n".join(line for line in lines if line or fits)


def _side_by_side(picture: str, paragraphs: list[str]) -> str:
    left = picture.splitlines()
    indent = max(map(len, left)) + _GAP
    filled = (textwrap.fill(it, _WIDTH - indent, break_on_hyphens=False) for it in paragraphs)
    rows = zip_longest(left, "\n\n".join(filled).splitlines(), fillvalue="")
    return "\n".join(f"{drawn:{indent}}{words}".rstrip() for drawn, words in rows)

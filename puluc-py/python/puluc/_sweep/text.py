"""Rows as CSV and JSON."""

import csv
import io
import json
import math
from collections.abc import Mapping, Sequence
from os import PathLike, fsdecode
from typing import Any

from .._puluc import _write_atomically

# A spreadsheet keeps 15 digits of a number.
_ROUNDED = 10**15
_FORMULA_SIGNS = ("=", "+", "-", "@")


def option_text(value: object) -> str:
    """An option's value as the games read it. A comma could be taken for a decimal point."""
    if isinstance(value, tuple | list):
        return " ".join(map(str, value))
    return "none" if value is None else str(value)


def to_csv(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> str:
    text = io.StringIO()
    # With CRLF as the line ending, csv quotes a cell that holds either character.
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        is_formula = value.lstrip().startswith(_FORMULA_SIGNS) or value.startswith(("\t", "\r"))
        return f"'{value}" if is_formula else value
    if isinstance(value, int) and value >= _ROUNDED:
        return f"{value:_}"
    return option_text(value) if isinstance(value, tuple | list) else value


def saved(content: str, path: str | PathLike[str] | None) -> str:
    """`content`, which is also written to `path` if there is one."""
    if path is not None:
        _write_atomically(fsdecode(path), content.encode(errors="backslashreplace"))
    return content


def to_json(value: object) -> str:
    return json.dumps(_strict(value), indent=2, allow_nan=False) + "\n"


def _strict(value: object, key: str = "") -> object:
    """`value` with seeds as strings and infinity as null, which any JSON reader can take."""
    if isinstance(value, Mapping):
        return {key: _strict(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    if isinstance(value, int) and (key == "seed" or value > 2**53):
        return str(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value

"""`read_table`, and what it leaves on the DataFrame for `diagnose` to find."""

import json
import os
import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from gengap.tables.columns import Interpreter
from gengap.tables.layout import find_table
from gengap.tables.sheets import MOST_BYTES, check_size, sheet_of


class TableWarning(UserWarning):
    """Says what was left out of a file, or read as something else."""


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
) -> pd.DataFrame:
    """The table of measurements in a CSV, TSV, text, xlsx, xls or ods file.

    One `TableWarning` lists whatever was left out or reinterpreted. The options are needed only
    where that, or an error, asks for them.
    """
    table = parse(contents(path), os.fspath(path), sheet=sheet, decimal=decimal, dayfirst=dayfirst)
    if notes := record(table)["notes"]:
        warnings.warn("\n".join(notes), TableWarning, stacklevel=2)
    return table


def contents(path: str | os.PathLike[str]) -> bytes:
    try:
        with (file := Path(path).expanduser()).open("rb") as source:
            check_size(file.name, size=file.stat().st_size)
            return source.read(MOST_BYTES + 1)
    except OSError as error:
        raise type(error)(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def parse(content: bytes, path: str, **options: Any) -> pd.DataFrame:
    if (decimal := options.get("decimal")) not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    check_size(name := Path(path).name, size=len(content))
    if not content.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise ValueError(f"{name} is empty. Save or export it again.")
    sheet = sheet_of(content, name, options.get("sheet"))
    found = find_table(sheet, name)
    check_size(name, rows=found.rows, columns=len(found.columns))
    reader = Interpreter(decimal, options.get("dayfirst"), sheet.separator, found.notes)
    table = reader.table(found.columns, found.rows)
    given = "".join(f", {key}={value!r}" for key, value in options.items() if value is not None)
    kept = {"notes": reader.notes, "limits": reader.limits, "call": f"read_table({path!r}{given})"}
    # As one string, since pandas copies `attrs` deeply at every step.
    table.attrs["gengap"] = json.dumps(kept | {"fingerprint": fingerprint(table)})
    return table


def record(table: pd.DataFrame) -> dict[str, Any]:
    return dict(json.loads(table.attrs.get("gengap", '{"notes": [], "limits": {}}')))


def fingerprint(table: pd.DataFrame) -> str:
    """Tells whether a table is still as it was read."""
    return f"{pd.util.hash_pandas_object(table).to_numpy().sum()}{list(table.columns)}"

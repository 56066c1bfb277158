"""Which column tells the time, which ties rows together, and which are fit to be inputs.

None of this looks at the target's values.
"""

import re

import numpy as np
import pandas as pd

from gengap.tables import names
from gengap.tables.cleaning import categories

FEWEST = 3  # Groups or times: one each to train, to validate and to test.


def is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "fmM"


def levels(column: pd.Series) -> int:
    return (categories(column) if is_text(column) else column).nunique()


def find_time(table: pd.DataFrame) -> str | None:
    """The first that is mostly filled: of dates, then of years, then of counts that only rise."""
    ranked = []
    for place, (name, column) in enumerate((name, table[name]) for name in table.columns):
        if column.count() < len(column) / 2:
            continue
        if column.dtype.kind == "M" or (names.dates(name) and _could_be_dates(column)):
            ranked.append((column.dtype.kind != "M", place, name))
        elif (column.dtype.kind == "m" or names.counts_time(name)) and _runs_on(column):
            ranked.append((True, len(table.columns) + place, name))
    return next((name for *_, name in sorted(ranked) if levels(table[name]) >= FEWEST), None)


def find_group(table: pd.DataFrame) -> str | None:
    """Of the identifiers that repeat, the coarsest: it keeps those within it together too."""
    found = {
        name: count
        for name in table.columns
        if is_identifier(name, table[name])
        and not re.fullmatch(r"rep\w*|run|trial", " ".join(names.words(name)))
        and FEWEST <= (count := levels(table[name])) < table[name].count() > len(table) / 2
    }
    return min(found, key=lambda name: (not names.identifies(name), found[name]), default=None)


def is_identifier(name: str, column: pd.Series) -> bool:
    if not is_text(column):
        return column.dtype.kind == "f" and names.identifies(name) and _whole(column)
    if names.identifies(name) or names.dates(name):
        return True
    distinct = column.dropna().unique()
    numbered = len(distinct) >= 8 and len({re.sub(r"\d+$", "#", x) for x in distinct}) == 1
    return numbered or len(distinct) > min(30, max(8, column.count() / 3))


def objection(name: str, column: pd.Series, whole: pd.Series, alone: bool) -> str | None:
    """Why a column is no input. `whole` is that column before any rows were left out."""
    if not (count := levels(column)):
        return "empty"
    if column.count() < len(column) / 2:
        return "more than half missing"
    if count == 1:
        return "constant"
    if column.dtype.kind == "M":
        return "dates"
    if is_identifier(name, column):
        return "an identifier, or free text"
    if column.dtype.kind == "f" and _whole(whole) and whole.nunique() == whole.count() > 5:
        first, last = whole.min(), whole.max()
        gapless = last - first + 1 == whole.count() and first in (0, 1)
        if names.is_unnamed(name) or (gapless and _runs_on(whole) and not alone):
            return "row numbers"
    return None


def _whole(column: pd.Series) -> bool:
    return bool((column.dropna() % 1 == 0).all())


def _could_be_dates(column: pd.Series) -> bool:
    """As 25-Jan, years, serial days or 20210105. A "year" from 3 to 40 is an age."""
    if is_text(column):
        return bool(column.str.contains(r"\d").mean() > 0.5)
    return column.dtype.kind == "f" and bool(column.min() > 1000 or _runs_on(column))


def _runs_on(column: pd.Series) -> bool:
    if is_text(column):
        return False
    steps = np.sign(np.diff(column.dropna().to_numpy().astype(float)))
    return bool(len(steps)) and abs(steps.sum()) > 0.9 * len(steps)

"""Any DataFrame, brought to the form that `read_table` gives, with its detection limits used."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from gengap.arguments import LARGEST
from gengap.tables import names
from gengap.tables.columns import Interpreter
from gengap.tables.numbers import codes_for_missing
from gengap.tables.reading import record
from gengap.tables.sheets import check_size


@dataclass(frozen=True)
class Clean:
    table: pd.DataFrame  # Rows count from 0. Columns hold floats, dates, times of day or labels.
    labels: list[Hashable]  # What the user's table calls those rows.
    notes: list[str]


def cleaned(given: pd.DataFrame) -> Clean:
    check_size("The table", rows=len(given), columns=given.shape[1])
    earlier, labels = record(given), given.index.tolist()
    named = given.index.name not in (None, *given.columns) or any(given.index.names[1:])
    table = given.reset_index(drop=not (named or isinstance(given.index, pd.DatetimeIndex)))
    table.attrs, table.columns = {}, pd.Index(names.distinct(table.columns))
    reader, texts = Interpreter(notes=earlier["notes"]), {}
    columns: dict[str, Any] = {}
    for name in table.columns:
        column = table[name]
        if types.is_numeric_dtype(column) and not types.is_complex_dtype(column):
            values = column.to_numpy(float, copy=True, na_value=np.nan)
            codes = [] if names.identifies(name) else codes_for_missing(values)
            if (wrong := np.isin(values, codes) | (abs(values) >= LARGEST)).any():
                found = names.listed(np.unique(values[wrong]).tolist())
                reader.notes.append(f"In {name!r}, read {found} as missing.")
            columns[name] = pd.Series(np.where(wrong, np.nan, values))
        elif column.dtype.kind in "mM":
            columns[name] = column
        elif isinstance(column.dtype, pd.CategoricalDtype):
            columns[name] = column.astype("str")
        else:
            texts[name] = column.astype("str").fillna("").to_numpy(object)
    columns |= {str(name): found for name, found in reader.table(texts, len(table)).items()}

    places = {label: place for place, label in enumerate(labels)} if earlier["limits"] else {}
    for name, cells in earlier["limits"].items():
        here = [(places[row], bound, limit) for row, bound, limit in cells if row in places]
        if name in columns and columns[name].iloc[[row for row, *_ in here]].isna().all():
            reader.limits[name] = here
        elif name in columns:
            reader.notes.append(f"{name!r} has changed since it was read, so no limits are used.")
    for name in columns:
        if columns[name].dtype.kind == "i":
            columns[name] = columns[name].astype(float)
        if cells := reader.limits.get(name):
            stand_ins = [limit / 2 if bound == "<" else limit for _, bound, limit in cells]
            columns[name].iloc[[row for row, *_ in cells]] = stand_ins
            above = " (or at the limit, if above it)" * any(bound == ">" for _, bound, _ in cells)
            reader.notes.append(
                f"Cells of {name!r} beyond a detection limit, {len(cells)} in all, are kept at "
                f"half the limit{above}. Dropping them would bias the fit."
            )
    return Clean(
        pd.DataFrame({name: columns[name] for name in table.columns}), labels, reader.notes
    )


def categories(column: pd.Series) -> pd.Series:
    """Labels, with those that differ only in case or spacing made the same."""
    return column.map({label: names.folded(label) for label in column.dropna().unique()})

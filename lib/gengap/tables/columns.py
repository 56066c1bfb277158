"""Deciding what each column of cells holds: numbers, dates or labels."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from gengap.tables import names
from gengap.tables.dates import from_day_numbers, moments_in
from gengap.tables.numbers import DASH, GAPS, OTHER, Cells, Numbers, codes_for_missing, numbers_in
from gengap.tables.sheets import Cell

type Limits = dict[str, list[tuple[Any, str, float]]]  # By column: row, "<" or ">", and limit.


@dataclass
class Interpreter:
    decimal: str | None = None
    dayfirst: bool | None = None
    separator: str = ""
    notes: list[str] = field(default_factory=list)
    limits: Limits = field(default_factory=dict)

    def table(self, columns: dict[str, Cells], rows: int) -> pd.DataFrame:
        filled, numeric, typed = {}, {}, {}
        for name, cells in columns.items():
            present = ~pd.Series(cells, dtype=object, copy=False).isin([*GAPS, None, np.nan])
            filled[name] = where, cells = np.flatnonzero(present), cells[present.to_numpy()]
            if not len(cells):
                typed[name] = pd.Series(dtype=float)
            elif found := moments_in(cells, self.dayfirst):
                typed[name] = pd.Series(found[0], where)
                self.notes += [f"The dates in {name!r} {found[1]}."] * bool(found[1])
                self._report(name, cells[found[0].isna()])
            elif (numbers := numbers_in(cells)) and _measures(name, cells, numbers):
                numeric[name] = numbers
            else:
                codes, distinct = pd.factorize(cells)
                labels = np.array([label(cell) or None for cell in distinct], object)
                typed[name] = pd.Series(labels[codes], where, dtype="str")
        marks = {mark for numbers in numeric.values() for mark in numbers.marks}
        for name, numbers in numeric.items():
            typed[name] = self._settle(name, *filled[name], numbers, marks)
            if (
                names.words(name)[-1:] == ["date"]
                and (days := from_day_numbers(typed[name])) is not None
            ):
                typed[name] = days
                self.notes.append(f"Read the numbers in {name!r} as dates.")
        index = pd.RangeIndex(rows)
        return pd.DataFrame({name: typed[name].reindex(index) for name in columns})

    def _settle(
        self, name: str, rows: Any, cells: Cells, numbers: Numbers, marks: set[str]
    ) -> pd.Series:
        values = numbers.values
        for mark, doubtful in numbers.doubts.items():
            if doubtful.any() and self._groups(name, cells[doubtful][0], mark, numbers, marks):
                values[doubtful] = np.round(1000 * values[doubtful])
                self.notes.append(
                    f"In {name!r}, read {cells[doubtful][0]!r} as {values[doubtful][0]:.0f}, and "
                    f"others likewise. If that is wrong, give decimal={mark!r}."
                )
        if numbers.unit:
            self.notes.append(f"In {name!r}, dropped the unit {numbers.unit!r} from the numbers.")
        if not names.identifies(name):
            values[np.isin(values, codes_for_missing(values))] = np.nan
        unread = np.isnan(values)
        for bound, where in numbers.bounds.items():
            if where.any():  # For a cell such as "<LOD", the least value seen serves as the limit.
                limits = np.nan_to_num(values[where], nan=min(values[values > 0], default=0))
                found = zip(rows[where].tolist(), limits.tolist(), strict=True)
                self.limits.setdefault(name, []).extend((r, bound, limit) for r, limit in found)
                self._report(name, cells[where], ", beyond a detection limit. diagnose keeps them")
                values[where], unread[where] = np.nan, False
        self._report(name, cells[unread])
        whole = (values == values.round()).all() and abs(values).max() < 2**53
        return pd.Series(values.astype(np.int64) if whole else values, rows)

    def _groups(self, name: str, cell: str, mark: str, numbers: Numbers, marks: set[str]) -> bool:
        """Does `mark` set thousands apart? The column's other cells decide, and then the file's."""
        if self.decimal:
            return mark != self.decimal
        if numbers.marks or len(marks) == 1:
            return mark not in (numbers.marks or marks)
        whole = ~numbers.doubts[mark] & ~np.isnan(numbers.values)
        if mark == "." and not (whole.mean() > 0.1 and (marks or self.separator == ";")):
            return False
        raise ValueError(
            f"In {name!r}, {cell!r} could be {cell.replace(mark, '')} or {cell.replace(mark, '.')}"
            f": give decimal={OTHER[mark]!r} for the first or decimal={mark!r} for the second."
        )

    def _report(self, name: str, cells: Cells, why: str = "") -> None:
        if len(cells):
            self.notes.append(
                f"In {name!r}, read {len(cells)} cell{'s' * (len(cells) > 1)} as missing: "
                f"{names.listed(map(label, pd.unique(cells)), 4)}{why}."
            )


def label(cell: Cell) -> str:
    text = unicodedata.normalize(
        "NFC", str(cell).removesuffix("" if isinstance(cell, str) else ".0")
    )
    return " ".join(re.sub(r"\x1b\[[\d;]*m|[\x00\u200b\ufeff]", "", text).split())


def _measures(name: str, cells: Cells, numbers: Numbers) -> bool:
    """Whether these are numbers with some remarks among them, and not labels with some numbers."""
    read = ~np.isnan(numbers.values) | numbers.bounds.get("<", False)
    others = pd.Series(cells[~read], dtype=object).value_counts()
    words = others[[not DASH.fullmatch(label(cell)) for cell in others.index]]
    if words.sum() >= read.sum():
        return False
    values = numbers.values[~np.isnan(numbers.values)]
    if (values != values.round()).any():
        return True
    if names.identifies(name):
        return not (len(words) or numbers.unit or abs(values).max(initial=0) >= 2**53)
    return not (words.sum() > max(2, 0.05 * len(cells)) and len(np.unique(values)) <= 12)

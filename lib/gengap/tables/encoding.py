"""From a table's inputs to standardised numbers, learnt from the training rows alone."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gengap.arguments import Array
from gengap.rows import Scale
from gengap.tables.cleaning import categories
from gengap.tables.roles import is_text

MOST_LEVELS = 30


class Coding:
    """Turns a table into floats, with a number for each label. It learns nothing but spellings."""

    def __init__(self, inputs: pd.DataFrame) -> None:
        self.names = list(inputs.columns)
        self.labelled = np.array([is_text(inputs[name]) for name in self.names])
        self._labels = {
            name: pd.Index(sorted(categories(inputs[name]).dropna().unique()))
            for name in inputs.columns[self.labelled]
        }

    def __call__(self, table: pd.DataFrame) -> Array:
        return np.column_stack([self._column(name, table[name]) for name in self.names])

    def _column(self, name: str, column: pd.Series) -> Array:
        if name in self._labels:
            if not is_text(column):  # In a few new rows, the labels may all look like numbers.
                column = column.astype("str").str.removesuffix(".0")
            return 1.0 * self._labels[name].get_indexer(pd.Index(categories(column)))
        if is_text(column):
            raise ValueError(f"{name!r} must hold numbers, not {column.dropna().iloc[0]!r}.")
        if column.dtype.kind in "mM":
            since = (
                column - pd.Timestamp(0, tz=column.dt.tz) if column.dtype.kind == "M" else column
            )
            column = since.dt.total_seconds()
        return column.to_numpy(float)


class Encoder:
    """A gap gets the median, and each common label a column of its own.

    With `log`, an input that is positive and lopsided is replaced by its logarithm.
    """

    def __init__(self, cells: Array, labelled: NDArray[np.bool_], log: bool) -> None:
        self._labelled = labelled
        numbers = cells[:, ~self._labelled]
        self._median = np.zeros(numbers.shape[1])
        some = ~np.isnan(numbers).all(axis=0)
        self._median[some] = (np.nanmedian if np.isnan(numbers).any() else np.median)(
            numbers[:, some], axis=0
        )
        numbers = np.where(np.isnan(numbers), self._median, numbers)
        self._least = numbers.min(axis=0)
        self._logged = np.array([log and lopsided(column) for column in numbers.T], bool)
        self._levels = []
        for column in cells[:, self._labelled].T:
            found, counts = np.unique(column, return_counts=True)
            self._levels.append(found[np.argsort(-counts, kind="stable")[:MOST_LEVELS]])
        self._scale = Scale.of(self._expand(cells))

    def __call__(self, cells: Array) -> Array:
        return self._scale.standardise(self._expand(cells))

    def _expand(self, cells: Array) -> Array:
        numbers = cells[:, ~self._labelled]
        numbers = np.where(np.isnan(numbers), self._median, numbers)
        floor = self._least[self._logged] / 2  # A new row may hold a zero.
        numbers[:, self._logged] = np.log10(np.maximum(numbers[:, self._logged], floor))
        labels = zip(cells[:, self._labelled].T, self._levels, strict=True)
        return np.hstack([numbers, *(column[:, None] == found for column, found in labels)])


def lopsided(values: Array) -> bool:
    """Positive, spread over a factor of ten or more, and nearer symmetric as logarithms."""
    if values.min() <= 0:
        return False
    low, middle, high = np.quantile(values, [0.05, 0.5, 0.95])
    return bool(high > 10 * low and high - middle > 2 * (middle - low))

"""Examples as users bring them (arrays, lists, DataFrames), checked and put on a common scale."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gengap.arguments import LARGEST, Array
from gengap.splits import Index


class Rows(NamedTuple):
    X: Any  # An array, or a DataFrame if one was given.
    y: Array


class Part(Rows):
    """One part of a split. It unpacks as X, y."""

    rows: Index  # Where its rows stood in the whole table.
    groups: Index  # Rows that share a number were kept together.


def names_of(X: Any) -> list[Any] | None:
    return list(X.columns) if hasattr(X, "columns") else None


def table(name: str, values: Any, names: list[Any] | None = None) -> Array:
    """Rows × columns of finite floats. A DataFrame's columns are put in the order of `names`."""
    if names and (given := names_of(values)) and given != names:
        if missing := [column for column in names if column not in given]:
            raise ValueError(f"{name} has no column {missing[0]!r}. It needs {names}.")
        values = values[names]
    try:
        cells = np.asarray(values)
    except ValueError:
        lengths = [np.size(row) for row in values]
        row = next((i for i, length in enumerate(lengths) if length != lengths[0]), 0)
        message = f"{name} has {lengths[row]} values in row {row}, but {lengths[0]} in row 0."
        raise ValueError(message) from None
    if (cells := cells[:, None] if cells.ndim == 1 else cells).ndim != 2 or not cells.shape[1]:
        raise ValueError(f"{name} must be a table of rows × columns, not of shape {cells.shape}.")
    if cells.dtype.kind in "biuf":
        numbers = cells.astype(float, copy=False)
    else:
        numbers = np.vectorize(_number, [float])(cells.astype(str))
    if not (good := abs(numbers) < LARGEST).all():
        row, column = np.argwhere(~good)[0].tolist()
        label = repr(given[column]) if (given := names_of(values)) else column
        place = f"row {row}" + f", column {label}" * (cells.shape[1] > 1 or bool(given))
        raise ValueError(f"{name} has {cells[row, column]} in {place}, and needs a finite number.")
    return numbers


def checked(name: str, pair: Any, least: int, like: Any = None) -> tuple[Array, Array]:
    """The X and y of `pair`, with `least` rows or more, and the columns of the table `like`."""
    try:
        inputs, targets = pair
    except TypeError, ValueError:
        raise ValueError(f"{name} must be a pair, (X, y).") from None
    prefix = f"{name} " * bool(name)
    X, y = table(f"{prefix}X", inputs, names_of(like)), table(f"{prefix}y", targets)
    if y.shape[1] != 1:
        raise ValueError(f"{prefix}y must be one column, not {y.shape[1]}.")
    if len(X) != len(y):
        raise ValueError(f"{prefix}X has {len(X)} rows, but y has {len(y)}.")
    if len(X) < least:
        raise ValueError(f"{prefix}X has too few rows: {len(X)}, and needs {least} or more.")
    return X, y[:, 0]


@dataclass(frozen=True)
class Scale:
    """Each column's mean and standard deviation, as found in the training rows."""

    mean: Array
    deviation: Array  # Exactly 0 for a constant column.

    @classmethod
    def of(cls, values: Array) -> Scale:
        shifted = values - values[0]  # Or a column of 0.1 would have a deviation of 10⁻¹⁷.
        return cls(values[0] + shifted.mean(0), shifted.std(0))

    def standardise(self, values: Array) -> Array:
        """A column that was constant stays at 0: training has learnt nothing about its changes."""
        spread = np.where(self.deviation > 0, self.deviation, np.inf)
        return np.divide(values - self.mean, spread, order="F")

    def restore(self, values: Array) -> Array:
        return values * self.deviation + self.mean


def _number(text: str) -> float:
    try:
        return float({"True": "1", "False": "0"}.get(text, text))
    except ValueError:
        return np.nan

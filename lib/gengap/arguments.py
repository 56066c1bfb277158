"""Checks that turn an impossible argument into a ValueError that names it."""

import reprlib

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]

MEMORY_LIMIT = 4 * 2**30
LARGEST = 1e100  # Squares and products of smaller numbers cannot overflow.


def finite(name: str, values: ArrayLike) -> Array:
    """`values` as an array of floats, none of them NaN or infinite."""
    try:
        array = np.asarray(values).astype(float, casting="same_kind", copy=False)
    except TypeError, ValueError:
        raise ValueError(f"{name} must be numeric, not {reprlib.repr(values)}.") from None
    if array.size and not -LARGEST < array.min() <= array.max() < LARGEST:
        index = tuple(np.argwhere(~(abs(array) < LARGEST))[0].tolist())
        place = f"{name}{list(index)}" if index else name
        raise ValueError(f"{place} must be finite and under {LARGEST:g}, not {array[index]}.")
    return array


def counts(name: str, values: ArrayLike, least: int = 0) -> Array:
    """Whole numbers from `least` up, as floats."""
    array = finite(name, values)
    if (wrong := array[(array < least) | (array != np.floor(array))]).size:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {wrong[0]:g}.")
    return array


def count(name: str, value: int, least: int = 0) -> int:
    """One whole number from `least` up."""
    if type(value) is not int or value < least:
        _single(name, counts(name, value, least))
    return int(value)


def amounts(name: str, values: ArrayLike) -> Array:
    """Finite numbers that are not negative."""
    if (array := finite(name, values)).min(initial=0) < 0:
        raise ValueError(f"{name} must be 0 or more, not {array.min():g}.")
    return array


def amount(name: str, value: float) -> float:
    """One finite number that is not negative."""
    if type(value) is float and 0 <= value < LARGEST:
        return value
    return _single(name, amounts(name, value))


def examples(X: ArrayLike, y: ArrayLike, least: int = 1) -> tuple[Array, Array]:
    """A table of inputs with a row for each target."""
    X, y = finite("X", X), finite("y", y)
    if X.ndim != 2 or not X.shape[1]:
        raise ValueError(f"X must be a table of examples × inputs, not of shape {X.shape}.")
    if y.shape != X.shape[:1]:
        raise ValueError(f"y must hold one number for each of X's {len(X)} rows, not {y.shape}.")
    if len(X) < least:
        raise ValueError(f"X must have {least} or more rows, not {len(X)}.")
    return X, y


def afford(floats: int, **sizes: int) -> None:
    """Refuse a job that holds `floats` numbers at once, if they pass the memory limit."""
    if 8 * floats > MEMORY_LIMIT:
        asked = ", ".join(f"{name}={size:,}" for name, size in sizes.items())
        raise ValueError(
            f"{asked} would need about {8 * floats // 2**30:,} GiB of memory, and the limit is "
            f"{MEMORY_LIMIT // 2**30} GiB. Ask for less."
        )


def _single(name: str, array: Array) -> float:
    if array.ndim:
        raise ValueError(f"{name} must be a single number, not an array of shape {array.shape}.")
    return float(array)

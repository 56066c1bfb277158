"""Running a lesson's own experiment many times, with something to show almost at once."""

import time
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from numpy.typing import ArrayLike

from gengap.arguments import Array, count

FIRST, LATER = 0.002, 0.015  # Seconds of work before the first frame, and between the others.


def repeat(
    trial: Callable[..., ArrayLike], *args: Any, trials: int = 200, seed: int = 0, first: int = 2
) -> Iterator[Array]:
    """Yield the results of `trial(*args, seed=...)`, a row for each trial, with ever more rows.

    Each trial gets a seed of its own. A slider that leaves `args` alone reuses the trials so far.
    The first result has `first` rows or more: it takes two to show a spread.
    """
    trials, seed = count("trials", trials, 1), count("seed", seed)
    shell, rows = get_ipython(), []
    if shell and all(isinstance(arg, float | int | str) for arg in args):
        # Any cell may have changed what `trial` does, so running one forgets everything.
        rows = _remembered(trial, args, trials, seed, shell.execution_count)
    deadline = time.perf_counter() + FIRST
    while len(rows) < trials:
        rows.append(np.asarray(trial(*args, seed=seed * trials + len(rows)), float))
        if first <= len(rows) < trials and time.perf_counter() > deadline:
            yield np.array(rows)
            deadline = time.perf_counter() + LATER
    yield np.array(rows)


@lru_cache(maxsize=24)
def _remembered(*_: Hashable) -> list[Array]:
    return []

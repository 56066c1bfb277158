"""Many trials at once, each of them really fitted.

A trial depends on the seed and on its own number alone. So `trials` may be a count, or a range of
trial numbers, and the results for ranges laid end to end are those for the whole.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gengap import linear, nested, teachers
from gengap.arguments import Array, afford, amount, count, counts, examples

BATCH = 2**17  # Inputs fitted at once: enough to hide Python's overhead, few enough for the cache.
FRAME = 0.002  # Seconds of work after which `refine` shows what it has.


@dataclass(frozen=True)
class Trials:
    """Errors with a row for each trial. Column j belongs to the fit with j + 1 examples."""

    training: Array

    @property
    def trials(self) -> int:
        return len(self.training)


@dataclass(frozen=True)
class Curves(Trials):
    generalization: Array


@dataclass(frozen=True)
class HeldOutCurves(Trials):
    test: Array
    ridge_test: Array  # A column for each number of examples in `ridge_at`.


def learning_curves(
    p: int, n_max: int, noise: float, signal: float = 1, trials: int | range = 200, seed: int = 0
) -> Curves:
    """Errors of the smallest-norm fit to the linear teacher, as each trial's sample grows."""
    p, n_max, seed = count("p", p, 1), count("n_max", n_max, 1), count("seed", seed)
    noise, signal = amount("noise", noise), amount("signal", signal)
    parts = []
    for batch in _batches(trials, n_max, p):
        fit = _remembered_parts if len(batch) * n_max <= 2**13 else _parts
        missed, amplified, unfitted = fit(p, n_max, seed, batch)
        generalization = signal**2 * missed + noise**2 * (1 + amplified)
        parts.append(Curves(noise**2 * unfitted, generalization))
    return _join(parts)


def _parts(p: int, n_max: int, seed: int, trials: range) -> tuple[Array, Array, Array]:
    """The errors for unit signal and unit noise. The fit is linear, so any others only rescale."""
    fits = nested.fits_by_examples(*teachers.standard_normals(n_max, p, seed, trials))
    missed = np.zeros_like(fits.training)
    found = np.cumsum((fits.directions[:, : p - 1] @ teachers.linear_weights(p)) ** 2, axis=1)
    missed[:, : p - 1] = np.maximum(1 - found, 0)
    return missed, np.vecdot(fits.weights, fits.weights), fits.training


_remembered_parts = lru_cache(maxsize=64)(_parts)  # At most 13 MB.


def held_out_curves(
    X: ArrayLike,
    y: ArrayLike,
    n_max: int,
    ridge_at: ArrayLike = (),
    trials: int | range = 200,
    seed: int = 0,
) -> HeldOutCurves:
    """Errors of the smallest-norm fit, with an intercept, on a table whose rows all differ.

    Each trial shuffles the rows, fits the first 1, 2, … n_max and tests on those after n_max.
    At the numbers of examples in `ridge_at`, it also fits the same rows with `linear.tuned_ridge`.
    """
    n_max, seed = count("n_max", n_max, 2), count("seed", seed)
    X, y = examples(X, y, least=n_max + 1)
    sizes = counts("ridge_at", ridge_at, 2).astype(int).ravel()
    if np.any(sizes > n_max):
        raise ValueError(f"ridge_at must not pass n_max={n_max}, but holds {sizes.max()}.")
    afford(n_max * len(X), n_max=n_max, rows=len(X))
    table, n, parts = np.column_stack([X, y]), np.arange(1, n_max + 1), []
    for batch in _batches(trials, n_max, X.shape[1], rows=len(X)):
        rows = np.array([np.random.default_rng((seed, i)).permutation(table) for i in batch])
        train, test = rows[:, :n_max], rows[:, n_max:]
        # Helmert's contrasts, each row against the mean of those before, remove the intercept.
        means = train.cumsum(1) / n[:, None]
        contrasts = (train[:, 1:] - means[:, :-1]) * np.sqrt(n[:-1] / n[1:])[:, None]
        fits = nested.fits_by_examples(contrasts[..., :-1], contrasts[..., -1])
        # With −1 as the weight of y, a row times the weights is that row's residual.
        weights = np.zeros_like(means)
        weights[:, 1:, :-1], weights[..., -1] = fits.weights, -1
        misses = weights @ test.mT - np.vecdot(weights, means)[..., None]
        training = np.insert(fits.training * n[:-1] / n[1:], 0, 0, axis=1)
        ridge = [[_ridge_error(a[:k], b) for k in sizes] for a, b in zip(train, test, strict=True)]
        parts.append(HeldOutCurves(training, np.mean(misses**2, axis=2), np.array(ridge)))
    return _join(parts)


def _ridge_error(train: Array, test: Array) -> float:
    fit = linear.tuned_ridge(train[:, :-1], train[:, -1], intercept=True)
    return float(np.mean((fit.predict(test[:, :-1]) - test[:, -1]) ** 2))


def refine[T: Trials](
    simulate: Callable[..., T], *args: Any, trials: int = 200, piece: int = 25, **options: Any
) -> Iterator[T]:
    """Yield `simulate(*args, **options)` with more trials each time, and at last with `trials`.

    `piece` trials are run at a time: choose as many as take about five milliseconds.
    """
    trials, piece = count("trials", trials, 1), count("piece", piece, 1)
    parts, started = [], time.perf_counter()
    for first in range(0, trials, piece):
        last = min(first + piece, trials)
        parts.append(simulate(*args, trials=range(first, last), **options))
        if last == trials or time.perf_counter() - started > FRAME:
            parts = [_join(parts)]
            yield parts[0]
            started = time.perf_counter()


def _batches(trials: int | range, n_max: int, p: int, rows: int = 0) -> Iterator[range]:
    """The trial numbers in batches, once it is clear that the job fits in memory."""
    if not isinstance(trials, range):
        total = count("trials", trials, 1)
        trials = range(total)
    elif trials and trials.start >= 0 and trials.step == 1:
        total = trials.stop - trials.start
    else:
        raise ValueError(f"trials must count upward from 0 or more, not {trials}.")
    one = max(n_max, rows) * (p + 2)
    afford(4 * total * n_max + 8 * one, trials=total, n_max=n_max, p=p)
    size = max(1, BATCH // max(one, n_max * rows))
    return (trials[first : first + size] for first in range(0, total, size))


def _join[T: Trials](parts: list[T]) -> T:
    columns = ([getattr(part, field.name) for part in parts] for field in fields(parts[0]))
    return type(parts[0])(*map(np.concatenate, columns))

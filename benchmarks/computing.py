"""Each computation against a peer on the same work: `python -m benchmarks.computing`."""

import itertools
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeCV
from sklearn.model_selection import cross_val_predict, learning_curve

from gengap import (
    Array,
    datasets,
    experiments,
    linear,
    logistic,
    nested,
    remedies,
    selection,
    teachers,
)

type Job = Callable[[], object]
type Race = tuple[str, Job, str, Job]

SHAPES = [(30, 8), (300, 900), (20_000, 150)]
PENALTIES = np.logspace(-8, 2, 41)
SEEDS = itertools.count(1)  # A new seed for each call, so that no cache can answer.


def ours(p: int, n_max: int, trials: int) -> object:
    return experiments.learning_curves(p, n_max, 0.5, trials=trials, seed=next(SEEDS))


def lstsq_loop(p: int, n_max: int, trials: int) -> None:
    for trial in range(trials):
        X, y = teachers.linear_sample(n_max, p, 0.5, trial=trial)
        for n in range(1, n_max + 1):
            np.linalg.lstsq(X[:n], y[:n])


def sklearn_curves(p: int, n_max: int, trials: int) -> None:
    """It needs rows to score on, so each trial gets two more."""
    rows, model = np.arange(n_max + 2), LinearRegression(fit_intercept=False)
    for trial in range(trials):
        X, y = teachers.linear_sample(n_max + 2, p, 0.5, trial=trial)
        split, score = [(rows[:-2], rows[-2:])], "neg_mean_squared_error"
        learning_curve(model, X, y, train_sizes=rows[1:-1], cv=split, scoring=score)


def each_size(X: Array, y: Array) -> None:
    for size in range(1, X.shape[1] + 1):
        LinearRegression(fit_intercept=False).fit(X[:, :size], y)


def ridge_path(X: Array, y: Array) -> Array:
    return linear.Paths(X, y).ridge(PENALTIES)


def sklearn_path(X: Array, y: Array) -> object:
    """Its quickest way to a path: one decomposition, with a copy of y for each penalty."""
    model = Ridge(len(X) * PENALTIES, fit_intercept=False, solver="svd")
    return model.fit(X, np.tile(y[:, None], len(PENALTIES)))


def races() -> Iterator[Race]:
    for size in [(40, 120, 200), (7, 25, 50), (150, 400, 2)]:
        name = "learning_curves, p={}, n_max={}, {} trials".format(*size)
        yield name, partial(ours, *size), "lstsq loop", partial(lstsq_loop, *size)
    few = (40, 120, 10)
    name = "learning_curves, p=40, n_max=120, 10 trials"
    yield name, partial(ours, *few), "learning_curve", partial(sklearn_curves, *few)

    meat = datasets.tecator()
    tables = {f"{n} × {p}": teachers.linear_sample(n, p, 0.5) for n, p in SHAPES}
    for shape, (X, y) in (tables | {"Tecator": (meat.spectra, meat.fat)}).items():
        fit: Job = partial(linear.smallest_norm, X, y, intercept=True)
        peer = partial(LinearRegression(tol=1e-12).fit, X, y)
        yield f"smallest_norm, {shape}", fit, "LinearRegression", peer
        fit = partial(linear.tuned_ridge, X, y, intercept=True, penalties=PENALTIES)
        yield (
            f"tuned_ridge, {shape}",
            fit,
            "RidgeCV",
            partial(RidgeCV(len(X) * PENALTIES).fit, X, y),
        )
    for n, p in [(60, 6), (2000, 80)]:
        X, y = teachers.linear_sample(n, p, 2)
        fit = partial(ridge_path, X, y)
        yield f"Paths.ridge, 41 penalties, {n} × {p}", fit, "Ridge", partial(sklearn_path, X, y)
        fit = partial(selection.k_fold, remedies.nothing, X, y)
        peer = partial(cross_val_predict, LinearRegression(fit_intercept=False), X, y)
        yield f"k_fold, {n} × {p}", fit, "cross_val_predict", peer
        model = LogisticRegression(alpha=0, fit_intercept=False, solver="newton-cholesky", tol=1e-9)
        fit, peer = partial(logistic.fit, X, y > 0), partial(model.fit, X, y > 0)
        yield f"logistic.fit, {n} × {p}", fit, "LogisticRegression", peer
        fit = partial(nested.fits_by_size, X, y)
        yield f"fits_by_size, {n} × {p}", fit, "LinearRegression loop", partial(each_size, X, y)


def seconds(job: Job) -> float:
    """The mean over as many calls as fill a fifth of a second."""
    started, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < 0.2:
        job()
        calls += 1
    return elapsed / calls


def main() -> None:
    print("| Work | Time | Peer | Times faster |\n| :-- | --: | :-- | --: |")
    for name, job, peer_name, peer in races():
        rounds = [(seconds(job), seconds(peer)) for _ in range(3)]
        ms, ratio = 1000 * median(a for a, _ in rounds), median(b / a for a, b in rounds)
        print(f"| {name} | {ms:.3g} ms | {peer_name} | {ratio:.3g} |", flush=True)


if __name__ == "__main__":
    main()

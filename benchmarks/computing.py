"""Each computation against a peer on the same work: `python -m benchmarks.computing`."""

import itertools
import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import integrate, stats
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeCV
from sklearn.model_selection import cross_val_predict, learning_curve, train_test_split
from sklearn.preprocessing import PolynomialFeatures

from benchmarks.timing import Job, Race, table
from gengap import (
    Array,
    datasets,
    experiments,
    linear,
    logistic,
    nested,
    recipe,
    remedies,
    selection,
    teachers,
    theory,
    tournament,
)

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


def more_races() -> Iterator[Race]:
    for n, p in [(60, 6), (20_000, 40)]:
        X, y, shape = *teachers.linear_sample(n, p, 2), f"{n} × {p}"
        yield (
            f"recipe.split, {shape}",
            partial(recipe.split, X, y),
            "train_test_split",
            partial(split_twice, X, y),
        )
        peer: Job = partial(RidgeCV([n * 0.1], fit_intercept=False).fit, X, y)
        yield (
            f"leave_one_out, {shape}",
            partial(selection.leave_one_out, X, y, 0.1),
            "RidgeCV",
            peer,
        )
        yield (
            f"by_size, {shape}",
            partial(selection.by_size, X, y),
            "LinearRegression loop",
            partial(each_size, X, y),
        )
        peer = partial(PolynomialFeatures(p - 1).fit_transform, X[:, :1])
        yield (
            f"polynomial, {shape}",
            partial(linear.polynomial, X[:, 0], p),
            "PolynomialFeatures",
            peer,
        )
        pair = np.exp(X), np.exp(X[:, :1] / 2)
        peer = partial(ttest, *pair)
        yield f"tournament.compare, {shape}", partial(tournament.compare, *pair), "ttest_rel", peer
    meat = datasets.tecator()
    job = partial(experiments.held_out_curves, meat.spectra, meat.fat, 160, trials=2)
    yield (
        "held_out_curves, Tecator, 2 trials",
        job,
        "LinearRegression loop",
        partial(each_count, meat.spectra, meat.fat),
    )
    for settings in (np.array([0.3]), np.geomspace(0.01, 100, 200)):
        for name in ("ridge", "flow"):
            job = partial(getattr(theory, f"{name}_error"), 70, 30, 0.5, settings)
            yield (
                f"{name}_error, {len(settings)} settings",
                job,
                "quad",
                partial(by_quad, name, settings),
            )


def split_twice(X: Array, y: Array) -> None:
    _, X, _, y = train_test_split(X, y, train_size=0.5)
    train_test_split(X, y, train_size=0.5)


def ttest(a: Array, b: Array) -> object:
    return stats.ttest_rel(np.log(a), np.log(b)).confidence_interval()


def each_count(X: Array, y: Array) -> None:
    for n in [*range(1, 161)] * 2:
        LinearRegression().fit(X[:n], y[:n]).predict(X[160:])


def by_quad(name: str, settings: Array, ratio: float = 30 / 70) -> None:
    """The same errors, as integrals over Marchenko and Pastur's law."""
    low, high = (1 - ratio**0.5) ** 2, (1 + ratio**0.5) ** 2

    def cost(s: float, setting: float) -> float:
        kept = s / (s + setting) if name == "ridge" else -math.expm1(-setting * s)
        return ((1 - kept) ** 2 + 0.25 * ratio * kept**2 / s) / (math.tau * ratio * s)

    for setting in settings:
        integrate.quad(cost, low, high, (setting,), weight="alg", wvar=(0.5, 0.5))


def main() -> None:
    table(itertools.chain(races(), more_races()))


if __name__ == "__main__":
    main()

"""The recipe and its trainer against their peers: `python -m benchmarks.networks`."""

import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import median
from typing import Any

import numpy as np
from scipy.optimize import least_squares
from sklearn.datasets import make_friedman1, make_friedman3
from sklearn.neural_network import MLPRegressor

from benchmarks.timing import heading, row
from gengap import Array, datasets, recipe, teachers
from gengap.network import Network
from gengap.reservoir import reservoir
from gengap.rows import Scale
from gengap.threads import one_thread
from gengap.trainers import levenberg_marquardt

SEEDS, RATES = range(7), (0.003, 0.01, 0.03, 0.1)


def problems() -> Iterator[tuple[Any, ...]]:
    """A name, X, y and the number of hidden units."""
    x, y = teachers.curve_sample(200, 0.2)
    yield "curve, 200 × 1", x[:, None], y, 6
    meat = datasets.tecator()
    yield "Tecator, 193 × 10", meat.spectra[:, ::10], meat.fat, 6
    for n in (300, 1100):
        yield f"reservoir, {n} × 7", (water := reservoir(n)).X, water.y, 10
    yield "Friedman 3, 2,000 × 4", *make_friedman3(2000, noise=0.1, random_state=0), 10
    yield "Friedman 1, 2,000 × 10", *make_friedman1(2000, noise=1, random_state=0), 10
    yield "Friedman 1, 20,000 × 10", *make_friedman1(20_000, noise=1, random_state=0), 10
    yield "Friedman 1, 4,000 × 40", *make_friedman1(4000, 40, noise=1, random_state=0), 20


def fit(X: Array, y: Array, hidden: int, seed: int, rate: float | None) -> tuple[float, float]:
    """Seconds and test error: of the recipe, or with a `rate`, of MLPRegressor."""
    train, validation, test = recipe.split(X, y, seed)
    started = time.perf_counter()
    if rate is None:
        predicted = recipe.early_stopping(train, validation, hidden, seed).predict(test.X)
    else:
        X, y = np.vstack([train.X, validation.X]), np.append(train.y, validation.y)
        inputs, targets = Scale.of(X), Scale.of(y)
        model = MLPRegressor(
            hidden_layer_sizes=hidden,
            activation="tanh",
            learning_rate_init=rate,
            max_iter=2000,
            random_state=seed,
        )
        model.set_params(early_stopping=True, validation_fraction=1 / 3)
        model.fit(inputs.standardise(X), targets.standardise(y))
        predicted = targets.restore(model.predict(inputs.standardise(test.X)))
    return time.perf_counter() - started, float(np.mean((predicted - test.y) ** 2))


def to_the_same_error(n: int, inputs: int, hidden: int, seed: int) -> tuple[float, float]:
    """Seconds for each trainer to reach the higher of their errors after 25 Jacobians."""
    X, y = make_friedman1(n, inputs, noise=1, random_state=seed)
    X, y, net = Scale.of(X).standardise(X), Scale.of(y).standardise(y), Network(inputs, hidden)
    start, records = net.start(np.random.default_rng(seed)), list[list[tuple[float, float]]]()

    def residuals(w: Array) -> Array:
        misses = net.predict(w, X) - y
        records[-1].append((time.perf_counter(), misses @ misses))
        return misses

    def jacobian(w: Array) -> Array:
        next(allowance)
        return net.jacobian(w, X)

    with one_thread():
        records.append([(time.perf_counter(), np.inf)])
        list(islice(levenberg_marquardt(residuals, lambda w: net.jacobian(w, X), start), 26))
        records.append([(time.perf_counter(), np.inf)])
        allowance = iter(range(26))
        with suppress(StopIteration):
            least_squares(residuals, start, jacobian, method="lm")
    goal = max(min(error for _, error in record) for record in records)
    ours, theirs = (next(t for t, e in record if e <= goal) - record[0][0] for record in records)
    return ours, theirs


def main() -> None:
    warnings.simplefilter("ignore")
    heading("Recipe", "ms", "MLPRegressor's best rate", "Times faster", "Test error ÷ its")
    for name, X, y, hidden in problems():
        seeds = SEEDS if X.size < 100_000 else SEEDS[:3]
        runs = {r: np.median([fit(X, y, hidden, s, r) for s in seeds], 0) for r in (None, *RATES)}
        best = min(RATES, key=lambda rate: runs[rate][1])  # By the test error, in its favour.
        (ours, error), (theirs, its) = runs[None].tolist(), runs[best].tolist()
        row(name, 1000 * ours, best, theirs / ours, error / its)
    heading("Trainer: rows, weights", "ms", "Times faster than least_squares")
    ratios = []
    for n, inputs, hidden in [
        (100, 5, 2),
        (300, 10, 9),
        (2000, 10, 9),
        (1000, 20, 12),
        (10_000, 6, 15),
        (2000, 30, 20),
    ]:
        times = [to_the_same_error(n, inputs, hidden, seed) for seed in range(3)]
        size, ratio = Network(inputs, hidden).size, median(b / a for a, b in times)
        row(f"{n:,}, {size}", 1000 * median(a for a, _ in times), ratio)
        ratios += [ratio] * (size >= 100)
    row("Median, from 100 weights", "", median(ratios))


if __name__ == "__main__":
    main()

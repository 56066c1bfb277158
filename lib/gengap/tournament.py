"""Remedies compared fairly: on the same samples, and pair by pair."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from gengap import linear
from gengap.arguments import Array, amounts, examples, finite
from gengap.remedies import Remedy

PENALTIES = np.r_[0, np.geomspace(1e-4, 1e3, 57)]


def play(entrants: Mapping[str, Remedy], X: ArrayLike, y: ArrayLike, truth: ArrayLike) -> Array:
    """One round: each entrant's generalization error above the noise floor, and last the oracle's.

    Entrants get a copy of the examples and nothing else. The oracle is no remedy: it is ridge
    with the penalty that comes nearest to `truth`, the linear teacher's weights.
    """
    (X, y), truth = examples(X, y), finite("truth", truth)
    if truth.shape != X.shape[1:]:
        raise ValueError(f"truth must hold {X.shape[1]} weights, not shape {truth.shape}.")
    errors = []
    for name, remedy in entrants.items():
        w = finite(f"The weights from {name!r}", remedy(X.copy(), y.copy()))
        if w.shape != truth.shape:
            raise ValueError(f"{name!r} must return {len(truth)} weights, not shape {w.shape}.")
        errors.append(np.sum((w - truth) ** 2))
    oracle = np.sum((linear.Paths(X, y).ridge(PENALTIES) - truth) ** 2, axis=1).min()
    return np.array([*errors, oracle])


@dataclass(frozen=True)
class Comparison:
    ratio: Array  # The geometric mean of error ÷ the baseline's error in the same round.
    low: Array  # The ends of its 95% interval.
    high: Array
    wins: Array  # The share of rounds in which the error was below the baseline's.


def compare(errors: ArrayLike, baseline: ArrayLike) -> Comparison:
    """Paired differences of log errors, whose mean exists even where that of the errors does not.

    Both have a row for each round, and broadcast against each other.
    """
    logs = [  # Below 10⁻²⁰ an error is only rounding, so such errors tie.
        np.log(np.maximum(amounts(name, values), 1e-20))
        for name, values in [("errors", errors), ("baseline", baseline)]
    ]
    differences = np.atleast_1d(logs[0] - logs[1])
    if (rounds := len(differences)) < 2:
        raise ValueError(f"errors must have a row for each of 2 or more rounds, not {rounds}.")
    middle = differences.mean(0)
    reach = stdtrit(rounds - 1, 0.975) * differences.std(0, ddof=1) / np.sqrt(rounds)
    low, high = np.exp(np.clip([middle - reach, middle + reach], -700, 700))
    return Comparison(np.exp(middle), low, high, np.mean(differences < 0, axis=0))

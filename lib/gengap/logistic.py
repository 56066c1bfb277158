"""A yes-or-no model: the chance of answer 1 is 1 / (1 + exp(−w·x)). Errors are mean log losses."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, ndtri

from gengap.arguments import Array, examples, finite
from gengap.integrals import tanh_sinh

_NODES, _, _WEIGHTS = tanh_sinh(120)
_NORMAL = ndtri(_NODES / 2)  # One half of a standard normal, for averages of even functions.


class Separable(ValueError):
    """Some weights put no example on the wrong side, so larger ones always fit better."""


def fit(X: ArrayLike, y: ArrayLike) -> Array:
    """The weights of lowest training error, by Newton's method. Add a column for an intercept."""
    signed = _signed(X, y)
    w, margins, loss = np.zeros(signed.shape[1]), np.zeros(len(signed)), math.log(2)
    scale = np.maximum(np.linalg.norm(signed, axis=0), 1e-300)
    signed /= scale
    for _ in range(60):
        wrong = expit(-margins)
        weighted = signed * np.sqrt(wrong * (1 - wrong))[:, None]
        curvature = weighted.T @ weighted
        curvature.flat[:: len(w) + 1] += 1e-11 * curvature.trace() + 1e-300  # Columns may repeat.
        step = np.linalg.solve(curvature, wrong @ signed)
        change = signed @ step
        if (largest := abs(change).max()) < 1e-5:  # The next step would be its square.
            return (w + step) / scale
        if change.min() > -1e-9 * largest:
            break
        while (trial := _loss(margins + change)) > loss + 1e-14:
            step, change = step / 2, change / 2
        w, margins, loss = w + step, margins + change, trial
        if margins.min() > 0:
            break
    raise Separable("y's two classes can be separated, so the best weights are infinite.")


def error(weights: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """The mean of −ln(chance that the model gave to the answer that came)."""
    return _loss(_signed(X, y) @ finite("weights", weights))


def generalization_error(weights: ArrayLike, truth: ArrayLike) -> float:
    """`error` on all new examples with standard normal inputs and answers drawn from `truth`."""
    w, truth = finite("weights", weights), finite("truth", truth)
    if w.ndim != 1 or w.shape != truth.shape:
        raise ValueError(f"weights must match truth's shape, {truth.shape}, but is {w.shape}.")
    own, chance = np.linalg.norm(w) * _NORMAL, expit(np.linalg.norm(truth) * _NORMAL)
    # The loss is ln(1 + exp(w·x)) − y·w·x, and Stein's lemma gives the mean of the second term.
    return float(_WEIGHTS @ (np.logaddexp(own / 2, -own / 2) - w @ truth * chance * (1 - chance)))


def _signed(X: ArrayLike, y: ArrayLike) -> Array:
    """Rows turned so that a positive product with the weights is a right answer."""
    X, y = examples(X, y)
    if (wrong := y[(y != 0) & (y != 1)]).size:
        raise ValueError(f"y must hold only 0 and 1, not {wrong[0]:g}.")
    return X * (2 * y - 1)[:, None]


def _loss(margins: Array) -> float:
    total = np.log1p(np.exp(-abs(margins))).sum() - np.minimum(margins, 0).sum()
    return float(total) / len(margins)

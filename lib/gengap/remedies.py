"""Remedies for overfitting. Each turns examples into weights, and tunes itself on those alone.

They expect inputs of about unit size in random order, as the linear teacher gives.
"""

from collections.abc import Callable

import numpy as np

from gengap import linear, nested, selection, trainers
from gengap.arguments import Array, amount, examples

type Remedy = Callable[[Array, Array], Array]

TIMES = np.r_[0, np.geomspace(0.02, 1000, 32)]  # Evenly spaced checks would all come too late.
MEMBERS, COPIES = 20, 10


def nothing(X: Array, y: Array) -> Array:
    """The smallest-norm fit, which is where training ends."""
    return linear.smallest_norm(X, y).weights


def early_stopping(X: Array, y: Array, share: float = 0.25) -> Array:
    """Gradient flow on the first rows, stopped by the error on the last `share` of them."""
    X, y = examples(X, y, least=2)
    cut = _cut(len(y), share)
    path = linear.Paths(X[:cut], y[:cut]).flow(TIMES)
    X, y = X[cut:], y[cut:]
    return trainers.stop_early(path, lambda w: (miss := X @ w - y) @ miss / len(y)).weights


def ridge(X: Array, y: Array) -> Array:
    """The penalty is chosen by leave-one-out."""
    return linear.tuned_ridge(X, y).weights


def aic_selection(X: Array, y: Array) -> Array:
    """Least squares on the first few inputs. AIC's small-sample form says how many."""
    X, y = examples(X, y, least=4)
    n, p = X.shape
    seen = X[:, : n - 3]
    fits = np.pad(nested.fits_by_size(seen, y), [(0, p - seen.shape[1]), (1, 0)])  # Size 0 too.
    training = np.mean((X @ fits - y[:, None]) ** 2, axis=0)
    return fits[:, selection.aicc(training, n, np.arange(len(training))).argmin()]


def averaging(X: Array, y: Array) -> Array:
    """The mean of twenty fits, each to a random share of the rows.

    The share is chosen by predicting each row with the fits that left it out.
    """
    X, y = examples(X, y, least=2)
    places = np.random.default_rng(0).random((len(y), MEMBERS)).argsort().T
    used = places < MEMBERS * np.array([0.2, 0.4, 0.6, 0.8])[:, None, None]
    fits = _least_squares(used[..., None] * X, y)
    left_out = np.sum(~used * (fits @ X.T), axis=1) / np.sum(~used, axis=1)
    return fits[np.mean((left_out - y) ** 2, axis=1).argmin()].mean(0)


def input_noise(X: Array, y: Array) -> Array:
    """Least squares on ten jittered copies of each row.

    The last quarter of the rows chooses how much jitter, and then joins the rest for the fit.
    """
    X, y = examples(X, y, least=2)
    cut, levels = _cut(len(y), 0.25), np.array([0.03, 0.15, 0.3, 0.6, 1.2])[:, None, None]
    jitter = np.random.default_rng(0).standard_normal((COPIES // 2 * len(y), X.shape[1]))
    jitter = np.hstack([jitter, -jitter]).reshape(-1, X.shape[1])  # In opposite pairs.
    copies, answers = X.repeat(COPIES, axis=0) + levels * jitter, y.repeat(COPIES)
    fits = _least_squares(copies[:, : COPIES * cut], answers[: COPIES * cut])
    best = np.mean((fits @ X[cut:].T - y[cut:]) ** 2, axis=1).argmin()
    return _least_squares(copies[best], answers)


ALL: dict[str, Remedy] = {
    "nothing": nothing,
    "early stopping": early_stopping,
    "ridge": ridge,
    "AIC selection": aic_selection,
    "averaging": averaging,
    "input noise": input_noise,
}


def _cut(n: int, share: float) -> int:
    """How many rows train, leaving at least one on each side."""
    if not 0 < amount("share", share) < 1:
        raise ValueError(f"share must lie between 0 and 1, ends excluded, not {share:g}.")
    return min(max(round(n * (1 - share)), 1), n - 1)


def _least_squares(X: Array, y: Array) -> Array:
    """Smallest-norm fits to a stack of tables at once. A vanishing penalty picks the smallest."""
    gram = X.mT @ X + 1e-9 * np.eye(X.shape[-1])
    return np.linalg.solve(gram, (y @ X)[..., None])[..., 0]

"""Estimates of generalization error that need no test set. Lower is better in all of them.

The information criteria take the training error of a least-squares fit of p parameters to n
examples, or arrays of them. They count the noise as one more parameter, and drop constants.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gengap import linear, nested
from gengap.arguments import Array, amounts, count, counts, examples, finite


def aic(training: ArrayLike, n: int, p: ArrayLike) -> Array:
    """Akaike's criterion. A perfect fit scores minus infinity, which is its failing."""
    return _misfit(training, n) + 2 * (counts("p", p) + 1)


def aicc(training: ArrayLike, n: int, p: ArrayLike) -> Array:
    """AIC for small samples (Hurvich and Tsai, 1989). Infinite from p = n − 2 up."""
    misfit, p = _misfit(training, n), counts("p", p)
    room = n - p - 2
    return np.where(room > 0, misfit + 2 * n * (p + 1) / np.maximum(room, 1), np.inf)[()]


def bic(training: ArrayLike, n: int, p: ArrayLike) -> Array:
    """Schwarz's criterion, whose price for a parameter grows with n."""
    return _misfit(training, n) + np.log(n) * (counts("p", p) + 1)


def nic(losses: ArrayLike, gradients: ArrayLike, curvature: ArrayLike) -> float:
    """Training error + tr(GQ⁻¹)/n, for any loss, even if the model is wrong.

    Give each example's loss and its gradient (n × p) at the fitted weights, and the mean loss's
    second derivatives Q (p × p). G is the gradients' covariance (Murata and others, 1994).
    """
    losses, gradients = finite("losses", losses), finite("gradients", gradients)
    Q, n = finite("curvature", curvature), losses.size
    if gradients.ndim != 2 or not 0 < n == len(gradients) or Q.shape != gradients.shape[1:] * 2:
        raise ValueError(
            f"gradients must be n × p and curvature p × p for n = {n} losses, "
            f"not {gradients.shape} and {Q.shape}."
        )
    centred = gradients - gradients.mean(0)
    return float(losses.mean() + np.trace(np.linalg.lstsq(Q, centred.T @ centred / n)[0]) / n)


def leave_one_out(X: ArrayLike, y: ArrayLike, penalty: ArrayLike = 0) -> Array:
    """The error of ridge or the smallest-norm fit on each example, when fitted to the others."""
    return linear.Paths(X, y).leave_one_out(penalty)


def k_fold(fit: Callable[[Array, Array], Array], X: ArrayLike, y: ArrayLike, k: int = 5) -> Array:
    """The error on each of k blocks of rows, of the weights that `fit` finds from the other rows.

    `fit` may give a column of weights for each of several models. The blocks are consecutive, so
    shuffle the rows first if their order means something.
    """
    X, y = examples(X, y, least=(k := count("k", k, 2)))
    squares = []
    for fold in np.array_split(np.arange(len(y)), k):
        weights = fit(np.delete(X, fold, axis=0), np.delete(y, fold))
        squares.append((((X[fold] @ weights).T - y[fold]) ** 2).sum(-1))
    return np.sum(squares, axis=0) / len(y)


@dataclass(frozen=True)
class Scores:
    """Entry j belongs to the least-squares fit on the first j + 1 inputs."""

    training: Array
    aic: Array
    aicc: Array
    bic: Array
    nic: Array
    leave_one_out: Array  # Infinite where a fit cannot be made without one of the rows.


def by_size(X: ArrayLike, y: ArrayLike) -> Scores:
    """Every criterion for every size, from one decomposition."""
    residuals, leverage = nested.hat_by_size(X, y)
    (n, p), squares = residuals.shape, residuals**2
    training, sizes, free = squares.mean(0), np.arange(1, p + 1), 1 - leverage
    left_out = np.divide(squares, free**2, out=np.full((n, p), np.inf), where=free > 1e-10)
    a, c, b = (criterion(training, n, sizes) for criterion in (aic, aicc, bic))
    trace = 2 * np.vecdot(leverage, squares, axis=0)  # tr(GQ⁻¹), for least squares.
    return Scores(training, a, c, b, training + trace / n, left_out.mean(0))


def _misfit(training: ArrayLike, n: int) -> Array:
    with np.errstate(divide="ignore"):
        return count("n", n, 1) * np.log(amounts("training", training))

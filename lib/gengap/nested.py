"""Whole families of least-squares fits, for about the price of one.

The leading blocks of a QR decomposition are the decompositions of all the smaller problems. So one
of them serves every model size, or every number of examples up to the number of inputs.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gengap.arguments import Array, examples

BLOCK = 16  # Examples added at once. More would save Python's time and cost more arithmetic.


def fits_by_size(X: ArrayLike, y: ArrayLike) -> Array:
    """Weights of shape p × p, whose column j is the fit that uses the first j + 1 inputs alone."""
    inverse, along = _by_size(*examples(X, y))
    return np.cumsum(inverse * along, axis=1)


def hat_by_size(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Residuals and leverages (both n × p) of the fits that `fits_by_size` gives."""
    X, y = examples(X, y)
    inverse, along = _by_size(X, y)
    Q = X @ inverse
    return y[:, None] - np.cumsum(Q * along, axis=1), np.cumsum(Q**2, axis=1)


def _by_size(X: Array, y: Array) -> tuple[Array, Array]:
    """R⁻¹ and Qᵀy, where X = QR."""
    n, p = X.shape
    if n < p:
        raise ValueError(f"X must have a row for each of its {p} columns, but has only {n}.")
    R = np.linalg.qr(np.column_stack([X, y]), mode="r")
    return _inverse(R[:p, :p], "column"), R[:p, p]


@dataclass(frozen=True)
class Growth:
    """Smallest-norm fits to growing samples. Axis 0 counts trials, and axis 1 examples less one."""

    weights: Array
    training: Array
    directions: Array  # Orthonormal: the new direction that each of the first p examples explores.


def fits_by_examples(X: Array, y: Array) -> Growth:
    """Fit the first 1, 2, … n rows of each sample in X (trials × n × p) and y (trials × n)."""
    trials, n, p = X.shape
    weights, squares = np.empty((trials, n, p)), np.zeros((trials, n))
    Q, R = np.linalg.qr(X[:, :p].mT)
    inverse = _inverse(R, "example")
    np.cumsum(np.vecmat(y[:, :p], inverse)[..., None] * Q.mT, axis=1, out=weights[:, :p])

    # Past p examples, carry S with S Sᵀ = (XᵀX)⁻¹ through Potter's square-root update, in its form
    # for several rows (Kaminski, Bryson and Schmidt, 1971). Blocks start at one row, because S is
    # badly conditioned near n = p.
    S, done = Q @ inverse.mT, p
    while done < n:
        size = min((done - p + 1) ** 3, BLOCK, n - done)
        new, w, eye = slice(done, done + size), weights[:, done - 1], np.eye(size)
        F = X[:, new] @ S
        L = np.linalg.cholesky(F @ F.mT + eye)
        whiten = np.linalg.inv(L)
        surprise = np.matvec(whiten, y[:, new] - np.matvec(X[:, new], w))
        gain = whiten @ F @ S.mT
        weights[:, new] = w[:, None] + (np.tri(size) * surprise[:, None]) @ gain
        squares[:, new] = surprise**2
        if (done := done + size) < n:
            S -= gain.mT @ (np.linalg.inv(L + eye) @ F)
    return Growth(weights, squares.cumsum(1) / np.arange(1, n + 1), Q.mT)


def _inverse(R: Array, part: str) -> Array:
    """Invert the triangle of a QR decomposition, or say what makes that impossible."""
    fresh = abs(np.diagonal(R, axis1=-2, axis2=-1))
    if np.any(fresh <= 1e-14 * np.linalg.norm(R, axis=-2)):
        raise ValueError(f"One {part} of X repeats or combines others. Drop it.")
    return np.linalg.inv(R)

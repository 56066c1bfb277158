"""Linear fits to one sample: least squares of smallest norm, and ridge."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from gengap.arguments import Array, afford, count, examples, finite


@dataclass(frozen=True)
class Fit:
    weights: Array
    intercept: float = 0.0
    penalty: float = 0.0

    def predict(self, X: ArrayLike) -> Array:
        X = finite("X", X)
        if X.shape[-1:] != self.weights.shape:
            raise ValueError(f"X must have {len(self.weights)} columns, not shape {X.shape}.")
        return X @ self.weights + self.intercept


def polynomial(x: ArrayLike, size: int) -> Array:
    """`size` columns whose weighted sums are the polynomials of degree below `size`.

    They are Legendre's polynomials: on [−1, 1] they lose far fewer digits than powers of x do.
    """
    x, size = finite("x", x), count("size", size, 1)
    afford(x.size * size, x=x.size, size=size)
    return legvander(x, size - 1)


def smallest_norm(X: ArrayLike, y: ArrayLike, *, intercept: bool = False) -> Fit:
    """Least squares. Of several best fits, the one with the shortest weights, intercept aside."""
    X, y = examples(X, y)
    (X, x_mean), (y, y_mean) = _centre(X, intercept), _centre(y, intercept)
    wide = len(X) <= X.shape[1]
    rows = len(X) - (intercept and wide)  # Centred rows sum to zero, so the last adds nothing.
    A, b = X[:rows], y[:rows]
    if (factor := _cholesky(A @ A.T if wide else A.T @ A)) is None:
        w = np.linalg.lstsq(X, y)[0]
    else:
        w = np.zeros(X.shape[1])
        for _ in range(2):  # The second pass wins back the digits that squaring X cost the first.
            miss = b - A @ w
            step = lapack.dpotrs(factor, miss if wide else miss @ A)[0]
            w += step @ A if wide else step
    return Fit(w, float(y_mean - x_mean @ w))


def tuned_ridge(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = False, penalties: ArrayLike | None = None
) -> Fit:
    """Minimise training error + penalty·|w|², with the penalty that wins at leave-one-out.

    The default `penalties` run, four to a decade, from no effect to shrinking every weight away.
    """
    X, y = examples(X, y, least=2)
    (X, x_mean), (y, y_mean) = _centre(X, intercept), _centre(y, intercept)
    n = len(X)
    U, d = _spectrum(X, n - intercept)
    if not d.size:
        return Fit(np.zeros(X.shape[1]), float(y_mean))
    s = d**2 / n
    if penalties is None:
        penalties = s.max() * 10 ** np.arange(3, np.log10(s.min() / s.max()) - 3, -0.25)
    penalties = finite("penalties", penalties).ravel()
    if not penalties.size or penalties.min() <= 0:
        raise ValueError("penalties must hold at least one number, and all of them above 0.")

    # Leaving a row out divides its residual by 1 − leverage, so one fit gives all n of them.
    removed = penalties[:, None] / (s + penalties[:, None])
    along, squares = y @ U, U**2
    residuals, freedom = (removed * along) @ U.T, removed @ squares.T
    if len(d) < n - intercept:
        residuals += y - U @ along
        freedom += np.maximum(1 - intercept / n - squares.sum(1), 0)
    residuals /= freedom
    best = penalties[np.vecdot(residuals, residuals).argmin()]
    w = (U @ (along / (d**2 + n * best))) @ X
    return Fit(w, float(y_mean - x_mean @ w), float(best))


def _centre(values: Array, wanted: bool) -> tuple[Array, Array]:
    """`values` less their mean, and that mean."""
    if not wanted:
        return values, np.zeros(values.shape[1:])
    shifted = values - values[0]  # So that a large offset leaves no rounding error to be fitted.
    mean = shifted.mean(0)
    shifted -= mean
    return shifted, values[0] + mean


def _cholesky(gram: Array) -> Array | None:
    """The Cholesky factor, or None where working from `gram` would lose over half the digits."""
    if not gram.size:
        return None
    try:  # Not SciPy's: its BLAS has threads of its own, which would fight numpy's for the cores.
        factor = np.linalg.cholesky(gram).T
    except np.linalg.LinAlgError:
        return None
    return factor if lapack.dpocon(factor, np.linalg.norm(gram, 1))[0] > 1e-8 else None


def _spectrum(X: Array, most: int) -> tuple[Array, Array]:
    """The left singular vectors and the nonzero singular values of X, whose rank is at `most`."""
    wide = len(X) <= X.shape[1]
    gram = X @ X.T if wide else X.T @ X
    if _cholesky(gram[:most, :most]) is None:
        U, d, _ = np.linalg.svd(X, full_matrices=False)
        rank = min(most, int(np.sum(d > d[0] * max(X.shape) * np.finfo(float).eps)))
        return U[:, :rank], d[:rank]
    squares, vectors = np.linalg.eigh(gram)
    d, vectors = np.sqrt(squares[-most:]), vectors[:, -most:]
    return vectors if wide else X @ (vectors / d), d

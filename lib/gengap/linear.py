"""Linear fits to one sample: least squares of smallest norm, ridge, and gradient flow."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from gengap.arguments import Array, afford, amounts, count, examples, finite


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


class Paths:
    """One singular value decomposition, which serves every penalty and every time of training.

    Each method keeps some share of the smallest-norm fit along each direction, according to that
    direction's strength: its singular value squared, over n. Given many settings, it returns a row
    of weights for each. With `intercept`, X and y are centred first.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, *, intercept: bool = False) -> None:
        X, y = examples(X, y)
        (self._X, self._x_mean), (self._y, self._y_mean) = (_centre(a, intercept) for a in (X, y))
        self._U, d = _spectrum(self._X, len(X) - intercept)
        self._along, self._intercept = self._y @ self._U, intercept
        self.strengths = d**2 / len(X)

    def filtered(self, shares: ArrayLike) -> Array:
        """Weights that keep these shares of the directions, in the order of `strengths`."""
        scaled = finite("shares", shares) * self._along / (len(self._X) * self.strengths)
        afford(scaled.size // max(len(self.strengths), 1) * sum(self._X.shape), shares=scaled.size)
        return scaled @ self._U.T @ self._X

    def ridge(self, penalty: ArrayLike) -> Array:
        """The weights that minimise training error + penalty·|w|²."""
        s = self.strengths
        return self.filtered(s / (s + amounts("penalty", penalty)[..., None]))

    def flow(self, time: ArrayLike) -> Array:
        """The weights after gradient descent from zero in tiny steps, for time = rate × steps."""
        return self.filtered(-np.expm1(-amounts("time", time)[..., None] * self.strengths))

    def leave_one_out(self, penalty: ArrayLike) -> Array:
        """The error of `ridge` on each example when fitted to the others, with n·penalty fixed."""
        penalty, U, n = amounts("penalty", penalty)[..., None], self._U, len(self._y)
        if n < 2:
            raise ValueError("X must have 2 or more rows, to leave one out.")
        afford(3 * penalty.size * n, penalty=penalty.size, n=n)
        # Leaving a row out divides its residual by 1 − leverage, so one fit gives all n of them.
        inverse, squares = 1 / (self.strengths + penalty), U**2
        residuals, freedom = (inverse * self._along) @ U.T, inverse @ squares.T
        spare = 1 - self._intercept / n - squares.sum(1)
        if (free := spare > 1e-12).any():  # In the other rows the penalty cancels, even at 0.
            scale = penalty if free.all() else np.where(free, penalty, 1)
            residuals *= scale
            residuals += free * (self._y - U @ self._along)
            freedom *= scale
            freedom += free * spare
        residuals /= freedom
        return np.vecdot(residuals, residuals) / n

    def fit(self, penalty: float) -> Fit:
        w = self.ridge(penalty)
        return Fit(w, float(self._y_mean - self._x_mean @ w), float(penalty))


def tuned_ridge(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = False, penalties: ArrayLike | None = None
) -> Fit:
    """Minimise training error + penalty·|w|², with the penalty that wins at leave-one-out.

    The default `penalties` run, four to a decade, from no effect to shrinking every weight away.
    """
    paths = Paths(X, y, intercept=intercept)
    if penalties is None:
        s = paths.strengths if paths.strengths.size else np.ones(1)
        penalties = s.max() * 10 ** np.arange(3, np.log10(s.min() / s.max()) - 3, -0.25)
    if not (penalties := amounts("penalties", penalties).ravel()).size:
        raise ValueError("penalties must hold at least one number.")
    return paths.fit(penalties[paths.leave_one_out(penalties).argmin()])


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

"""The damped step that plain and Bayesian Levenberg–Marquardt training share."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from gengap.arguments import Array

type Residuals = Callable[[Array], Array]


class Bowl:
    """A Jacobian J, and the bowl |residuals + Jδ|² that it predicts for the error of a step δ.

    Where weights outnumber rows, the work is done on rows × rows, which gives the same answers.
    """

    def __init__(self, J: Array) -> None:
        self.J, self.wide = J, J.shape[1] > len(J)

    @cached_property
    def gram(self) -> Array:
        return np.asarray(self.J @ self.J.T if self.wide else self.J.T @ self.J, float)

    def step(self, w: Array, misses: Array, mu: float, penalties: Array | None) -> Array:
        """The δ that minimises the bowl + Σ penalty·(w + δ)² + μ|δ|². LinAlgError if singular."""
        J = self.J
        if penalties is None:
            if self.wide:
                return _solve(self.gram, mu, -misses) @ J
            return _solve(self.gram, mu, -(misses.astype(J.dtype, copy=False) @ J))
        if not self.wide:
            return _solve(self.gram, penalties + mu, -(misses @ J) - penalties * w)
        stiffness = penalties + mu
        decay, soft = -penalties * w / stiffness, J / stiffness
        return decay - _solve(soft @ J.T, 1, misses + J @ decay) @ soft

    def determined(self, penalties: Array) -> tuple[Array, float]:
        """How far the data, and not its penalty, fix each weight, from 0 to 1.

        With it comes ln det(I + JᵀJ / penalties), the price that the evidence puts on that.
        """
        if self.wide:
            soft = self.J / penalties
            factor = _factor(soft @ self.J.T, 1)
            shares = np.vecdot(soft, lapack.dpotrs(factor, self.J, lower=1)[0], axis=0)
            return shares.clip(0, 1), 2 * np.log(factor.diagonal()).sum()
        factor = _factor(self.gram, penalties)
        price = np.log(factor.diagonal() ** 2 / penalties).sum()
        inverse = lapack.dtrtri(factor, lower=1, overwrite_c=1)[0]
        return (1 - penalties * np.vecdot(inverse, inverse, axis=0)).clip(0, 1), price


class Damping:
    """Holds μ. `history` has its value at the start, and then the one that each step used."""

    def __init__(self) -> None:
        self.mu = 0.001
        self.history = [self.mu]

    def descend(
        self,
        residuals: Residuals,
        w: Array,
        misses: Array,
        bowl: Bowl,
        penalties: Array | None = None,
    ) -> tuple[Array, Array] | None:
        """New weights and their residuals, or None if no step, however short, lowers the cost.

        A step that helps divides μ by ten. One that fails is tried again with ten times μ.
        """

        def cost(w: Array, misses: Array) -> float:
            return misses @ misses + (0 if penalties is None else (penalties * w) @ w)

        with np.errstate(all="ignore"):  # A wild trial may overflow. It then simply fails.
            now = cost(w, misses)
            # The limits on μ give way to a problem whose units put its curvature beyond them.
            steepest = bowl.gram.diagonal().max() if penalties is None else 1
            floor, ceiling = 1e-20 * min(1, steepest), min(1e10 * max(1, steepest), 1e300)
            self.mu = min(self.mu, 1e9 * steepest or self.mu)
            while self.mu <= ceiling:
                try:
                    trial = w + bowl.step(w, misses, self.mu, penalties)
                except np.linalg.LinAlgError:
                    trial = None
                if trial is not None and cost(trial, left := residuals(trial)) < now:
                    self.history.append(self.mu)
                    self.mu = max(self.mu / 10, floor, 1e-300)
                    return trial, left
                self.mu *= 10
        self.mu = self.history[-1]
        return None


def _factor(gram: Array, diagonal: Array | float) -> Array:
    """The lower Cholesky factor of `gram` with `diagonal` added."""
    total = gram.copy()
    total.ravel()[:: len(total) + 1] += diagonal
    factor, failed = lapack.dpotrf(total.T, lower=1, overwrite_a=1)
    if failed:
        raise np.linalg.LinAlgError("The system is singular.")
    return factor


def _solve(gram: Array, diagonal: Array | float, right: Array) -> Array:
    return lapack.dpotrs(_factor(gram, diagonal), right, lower=1)[0]

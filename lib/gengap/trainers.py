"""A trainer yields weights, the start first, and leaves stopping to its caller."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator
from copy import copy
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gengap.arguments import Array, afford, amount, count, examples, finite
from gengap.damping import Bowl, Damping


def gradient_descent(X: ArrayLike, y: ArrayLike, rate: float | None = None) -> Iterator[Array]:
    """Steps of w ← w + rate·Xᵀ(y − Xw)/n from zero, without end.

    The default rate is half of that at which the steps would grow without limit.
    """
    X, y = examples(X, y)
    strongest = np.linalg.norm(X, 2) ** 2 / len(X) or 1
    rate = 1 / strongest if rate is None else amount("rate", rate)
    if not 0 < rate * strongest < 2:
        raise ValueError(f"rate must lie between 0 and {2 / strongest:.3g} here, not {rate:g}.")

    def steps(w: Array) -> Iterator[Array]:  # Apart, so that the checks above are made at once.
        while True:
            yield w
            w = w + rate / len(X) * ((y - X @ w) @ X)  # Not `+=`: the caller may keep the old ones.

    return steps(np.zeros(X.shape[1]))


def levenberg_marquardt(
    residuals: Callable[[Array], ArrayLike],
    jacobian: Callable[[Array], ArrayLike],
    start: ArrayLike,
    damping: Damping | None = None,
) -> Generator[Array, None, str]:
    """Steps that each lower Σ residuals², until none can. It returns its reason for ending.

    `jacobian` is the derivative of `residuals`, with a row for each. To watch μ, pass a `Damping`.
    """
    w, damping = finite("start", start).flatten(), damping or Damping()
    misses = finite("residuals(start)", residuals(w)).ravel()
    if not all(shape := (len(misses), len(w))):
        raise ValueError(f"There must be residuals and weights, not {shape[0]} and {shape[1]}.")
    afford(len(misses) * len(w) + 2 * min(shape) ** 2, residuals=len(misses), weights=len(w))

    def flat(w: Array) -> Array:
        return np.asarray(residuals(w), float).flatten()

    def steps(w: Array, misses: Array) -> Generator[Array, None, str]:
        while True:
            yield w.copy()
            J = np.asarray(jacobian(w))
            if (J := J if J.dtype == np.float32 else J.astype(float, copy=False)).shape != shape:
                raise ValueError(f"jacobian must be residuals × weights, {shape}, not {J.shape}.")
            with np.errstate(all="ignore"):
                if not math.isfinite((bowl := Bowl(J)).gram.trace()):
                    return "the Jacobian was not finite"
            if not (moved := damping.descend(flat, w, misses, bowl)):
                return "no step, however short, lowered the training error"
            w, misses = moved

    return steps(w, misses.copy())


@dataclass(frozen=True)
class Stop[W = Array]:
    step: int  # The one with the lowest validation error. The start is step 0.
    weights: W
    history: Array  # The validation error at each step taken.
    reason: str

    @property
    def last_step(self) -> int:
        return len(self.history) - 1


def stop_early[W](
    trainer: Iterable[W],
    validate: Callable[[W], float],
    patience: int = 6,
    steps: int = 10_000,
) -> Stop[W]:
    """The best weights seen, once `patience` steps in a row fail to beat them or `steps` have run.

    A tie does not beat the best, and a validation error of NaN never does.
    """
    patience, steps = count("patience", patience, 1), count("steps", steps)
    history, best, lowest, trainer = [], None, math.inf, iter(trainer)
    reason = f"the limit of {steps} steps was reached"
    for step in range(steps + 1):
        try:
            w = next(trainer)
        except StopIteration as end:
            reason = end.value or "training had nothing more to do"
            break
        history.append(error := float(validate(w)))
        if error < lowest:
            best, lowest = (step, copy(w)), error
        elif step - (best[0] if best else 0) >= patience:
            reason = (
                f"the validation error did not improve for {patience} step{'s' * (patience > 1)}"
            )
            break
    if best is None:
        raise ValueError(f"validate gave no finite error in {len(history)} sets of weights.")
    return Stop(*best, np.array(history), reason)

"""A trainer yields weights, the start first, and leaves stopping to its caller."""

import math
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from gengap.arguments import Array, amount, count, examples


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


@dataclass(frozen=True)
class Stop:
    step: int  # The one with the lowest validation error. The start is step 0.
    weights: Array
    history: Array  # The validation error at each step taken.
    reason: str

    @property
    def last_step(self) -> int:
        return len(self.history) - 1


def stop_early(
    trainer: Iterable[Array],
    validate: Callable[[Array], float],
    patience: int = 6,
    steps: int = 10_000,
) -> Stop:
    """The best weights seen, once `patience` steps in a row fail to beat them or `steps` have run.

    A tie does not beat the best, and a validation error of NaN never does.
    """
    patience, steps = count("patience", patience, 1), count("steps", steps)
    history, best, lowest, reason = [], None, math.inf, "training had nothing more to do"
    for step, w in enumerate(islice(trainer, steps + 1)):
        history.append(error := float(validate(w)))
        if error < lowest:
            best, lowest = (step, copy(w)), error
        elif step - (best[0] if best else 0) >= patience:
            reason = f"the validation error did not improve for {patience} steps"
            break
        if step == steps:
            reason = f"the limit of {steps} steps was reached"
    if best is None:
        raise ValueError(f"validate gave no finite error in {len(history)} sets of weights.")
    return Stop(*best, np.array(history), reason)

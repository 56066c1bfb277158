"""Bayesian regularization (MacKay 1992): the data choose the penalties while training goes on."""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from gengap.arguments import Array
from gengap.damping import Bowl, Damping, Residuals

HOLD = 5  # Steps before the penalties may move. Sooner, and a fit may shrink away to nothing.


@dataclass(frozen=True)
class Belief:
    """Weights that are on their way to minimising β·Σ residual² + Σ α·weight²."""

    weights: Array
    alpha: Array  # One for each group of weights.
    beta: float  # 1/β estimates the variance of the noise.
    effective: float  # The effective number of parameters: how many the data have fixed.
    evidence: float  # The log of the chance of the targets, given α and β.


def train(
    residuals: Residuals,
    jacobian: Callable[[Array], Array],
    w: Array,
    groups: NDArray[np.intp],
    damping: Damping,
) -> Generator[Belief, None, str]:
    """Damped steps on standardised data, with α and β estimated afresh after each.

    `groups` numbers the weights that share an α. It returns its reason for ending.
    """
    alpha, beta, misses = np.full(groups.max() + 1, 0.01), 1.0, residuals(w)
    n, settled = len(misses), 0
    for step in count():
        bowl, squares = Bowl(jacobian(w)), float(misses @ misses)
        try:
            shares, price = bowl.determined(alpha[groups] / beta)
        except np.linalg.LinAlgError:
            return "the fit was exact to within rounding"
        lengths, effective = np.bincount(groups, w * w), float(shares.sum())
        evidence = (n * math.log(beta / math.tau) - beta * squares - alpha @ lengths - price) / 2
        yield Belief(w, alpha, beta, effective, evidence)
        if settled == 3:
            break
        before = np.concatenate([w, np.log(alpha), [math.log(beta)]])
        if step >= HOLD:
            alpha = (np.bincount(groups, shares) / np.maximum(lengths, 1e-300)).clip(1e-6, 1e6)
            beta = min(max(n - effective, 1e-3) / max(squares, 1e-300), 1e12)
        if moved := damping.descend(residuals, w, misses, bowl, alpha[groups] / beta):
            w, misses = moved
        else:  # The weights suit these penalties, but the penalties may yet move.
            damping.history.append(damping.mu)
        change = abs(np.concatenate([w, np.log(alpha), [math.log(beta)]]) - before).max()
        settled = settled + 1 if step >= HOLD and change < 1e-4 else 0
    return "the weights and penalties had settled"

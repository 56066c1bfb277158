"""Errors of fits to the linear teacher, from formulas.

The teacher draws p standard normal inputs x and answers w·x plus Gaussian noise. `signal` is the
length of w and `noise` a standard deviation. Errors are mean squared errors, noise included. The
fit has the smallest norm unless a function says otherwise, and then the formulas are exact at every
size (Belkin, Hsu and Xu, arXiv:1903.07571). `n`, `penalty` and `time` may be arrays.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, gammainccinv

from gengap.arguments import Array, afford, amount, amounts, count, counts, finite
from gengap.integrals import quantile_of_sum, tanh_sinh

_ANGLES, _, _STEPS = tanh_sinh(200)
_RISE, _MASS = 4 * np.sin(np.pi * _ANGLES / 2) ** 2, 2 * _STEPS * np.sin(np.pi * _ANGLES) ** 2


def generalization_error(n: ArrayLike, p: int, noise: float, signal: float = 1) -> Array:
    """Error on new examples, averaged over all samples of n. Infinite within one of n = p."""
    n, p = counts("n", n), count("p", p)
    noise, signal = amount("noise", noise), amount("signal", signal)
    return _mean_error(n, p, noise**2, signal**2)


def bias_squared(n: ArrayLike, p: int, signal: float = 1) -> Array:
    """The part of `generalization_error` by which the average of all fits misses the teacher."""
    return (amount("signal", signal) * _unseen(counts("n", n), count("p", p))) ** 2


def variance(n: ArrayLike, p: int, noise: float, signal: float = 1) -> Array:
    """The part of `generalization_error` by which single fits scatter around their average."""
    n, p = counts("n", n), count("p", p)
    unseen = _unseen(n, p)
    sampling = amount("signal", signal) ** 2 * unseen * (1 - unseen)
    return sampling + _amplified(n, p, amount("noise", noise) ** 2)


def training_error(n: ArrayLike, p: int, noise: float) -> Array:
    """Error on the examples fitted, averaged over all samples of n. Zero up to n = p."""
    n, p, noise = counts("n", n), count("p", p), amount("noise", noise)
    return noise**2 * np.maximum(n - p, 0) / np.maximum(n, 1)


def error_quantile(q: ArrayLike, n: ArrayLike, p: int, noise: float, signal: float = 1) -> Array:
    """The generalization error that a share q of all samples of n stay below; 0.5 is the median.

    One fit's error is noise²/V + signal²·B for independent beta variables V and B, where B is the
    share of the signal that the sample misses. q and n broadcast against each other.
    """
    q, n, p = finite("q", q), counts("n", n), count("p", p)
    noise, signal = amount("noise", noise), amount("signal", signal)
    if (wrong := q[(q <= 0) | (q >= 1)]).size:
        raise ValueError(f"q must lie between 0 and 1, ends excluded, not {wrong[0]:g}.")
    q, n = np.broadcast_arrays(q, n)
    error = np.full(n.shape, noise**2 + signal**2)  # With nothing to fit, the weights stay zero.
    if (full := (p > 0) & (n >= p)).any():
        error[full] = noise**2 / betaincinv((n[full] - p + 1) / 2, p / 2, 1 - q[full])
    if (short := (n > 0) & (n < p)).any():
        error[short] = quantile_of_sum(q[short], n[short], p, noise**2, signal**2)
    return error[()]


def ridge_error(n: ArrayLike, p: int, noise: float, penalty: ArrayLike, signal: float = 1) -> Array:
    """Mean generalization error after minimising training error + penalty·|w|².

    A limit for large n and p (Hastie, Montanari, Rosset and Tibshirani, arXiv:1903.08560), within
    1% at p = 40 near the best penalty. At penalty 0 it is the exact `generalization_error`.
    """
    n, p, penalty = counts("n", n), count("p", p), amounts("penalty", penalty)
    return _ridge_error(n, p, amount("noise", noise) ** 2, amount("signal", signal) ** 2, penalty)


def best_penalty(n: ArrayLike, p: int, noise: float, signal: float = 1) -> Array:
    """The penalty with the lowest mean error, at any size. With no signal it is infinite."""
    n, spread = counts("n", n, 1), count("p", p) * amount("noise", noise) ** 2
    power = amount("signal", signal) ** 2
    return spread / (n * power) if power else n * np.inf


def size_error(
    n: ArrayLike, size: ArrayLike, weights: ArrayLike, noise: float, penalty: ArrayLike = 0
) -> Array:
    """`ridge_error` of a model that sees only the first `size` inputs of a teacher's `weights`.

    The inputs that it does not see act on it as further noise.
    """
    n, size, weights = counts("n", n), counts("size", size), finite("weights", weights).ravel()
    if np.any(size > len(weights)):
        raise ValueError(f"size must not pass the {len(weights)} weights, but is {size.max():g}.")
    seen = np.cumulative_sum(weights**2, include_initial=True)
    power = seen[size.astype(int)]
    floor = amount("noise", noise) ** 2 + (seen[-1] - power)
    return _ridge_error(n, size, floor, power, amounts("penalty", penalty))


def flow_error(n: ArrayLike, p: int, noise: float, time: ArrayLike, signal: float = 1) -> Array:
    """Mean generalization error after gradient descent from zero, in tiny steps, for `time`.

    Time is rate × steps. A limit for large n and p (Ali, Kolter and Tibshirani, arXiv:1810.10082).
    """
    n, p, time = counts("n", n), count("p", p, 1), amounts("time", time)
    floor, power = amount("noise", noise) ** 2, amount("signal", signal) ** 2
    afford(1000 * (size := np.broadcast(n, time).size), time=size)
    ratio, t = p / np.maximum(n, 1)[..., None], np.where(n > 0, time, 0)[..., None]
    # Marchenko and Pastur's law for the strengths s, over an angle that takes away its sharp ends.
    s = (1 - np.sqrt(ratio)) ** 2 + np.sqrt(ratio) * _RISE
    mass, learnt = _MASS / s, -np.expm1(-t * s)
    change = floor * ratio * learnt**2 / s - power * learnt * (2 - learnt)
    return np.maximum(floor + power + np.vecdot(mass, change), floor)


def best_validation_share(p: int) -> float:
    """The share of many examples to hold back for early stopping (Amari and others, 1997)."""
    return 1 / (1 + (2 * count("p", p, 1) - 1) ** 0.5)


def winning_score(candidates: ArrayLike, examples: int) -> Array:
    """Mean of the lowest validation error among models whose generalization error is 1.

    Their misses are Gaussian and independent, on this many validation `examples`.
    """
    m, half = counts("candidates", candidates, 1), count("examples", examples, 1) / 2
    afford(200 * m.size, candidates=m.size)
    nodes, _, weights = tanh_sinh(60)  # All m scores pass t with chance P(one does)^m.
    return gammainccinv(half, nodes ** (1 / m[..., None])) @ weights / half


def _unseen(n: Array, p: Array | int) -> Array:
    """n examples reveal at most n of the p directions. This is the share that they do not."""
    return 1 - np.minimum(n, p) / np.maximum(p, 1)


def _amplified(n: Array, p: Array | int, floor: Array | float) -> Array:
    room = np.maximum(abs(n - p) - 1, 0)
    with np.errstate(divide="ignore", invalid="ignore"):  # No room: rare huge fits swamp the mean.
        return np.where(n * p * floor == 0, 0, floor * np.minimum(n, p) / room)[()]


def _mean_error(n: Array, p: Array | int, floor: Array | float, power: Array | float) -> Array:
    return floor + power * _unseen(n, p) + _amplified(n, p, floor)


def _ridge_error(
    n: Array, p: Array | int, floor: Array | float, power: Array | float, penalty: Array
) -> Array:
    limit = (penalty > 0) & (n * p > 0)
    ratio, penalty = p / np.maximum(n, 1), np.where(limit, penalty, 1)
    # Few examples act like a larger penalty, `felt`, which solves a quadratic.
    b = penalty + (ratio - 1)
    root = np.sqrt(b**2 + 4 * penalty)
    felt = np.where(b > 0, (root + b) / 2, 2 * penalty / (root + abs(b)))
    ridge = (floor * (1 + felt) ** 2 + power * felt**2) / (1 - ratio + felt * (2 + felt))
    return np.where(limit, ridge, _mean_error(n, p, floor, power))[()]

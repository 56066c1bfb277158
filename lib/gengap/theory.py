"""Exact errors of the smallest-norm fit to the linear teacher.

The teacher draws p standard normal inputs x and answers w·x plus Gaussian noise. `signal` is the
length of w and `noise` a standard deviation. Errors are mean squared errors, noise included, and
hold at every size (Belkin, Hsu and Xu, arXiv:1903.07571). `n` may be an array.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincc, betaincinv, betaln, expit

from gengap.arguments import Array, amount, count, counts, finite


def generalization_error(n: ArrayLike, p: int, noise: float, signal: float = 1) -> Array:
    """Error on new examples, averaged over all samples of n. Infinite within one of n = p."""
    n, p = counts("n", n), count("p", p)
    noise, signal = amount("noise", noise), amount("signal", signal)
    # n examples reveal at most n of the p directions.
    missed = signal**2 * (1 - np.minimum(n, p) / max(p, 1))
    if noise == 0:
        return missed
    room = np.maximum(abs(n - p) - 1, 0)
    with np.errstate(divide="ignore", invalid="ignore"):  # No room: rare huge fits swamp the mean.
        amplified = np.where(n * p == 0, 0, np.minimum(n, p) / room)
    return missed + noise**2 * (1 + amplified)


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
        error[short] = _quantile_of_sum(q[short], n[short], p, noise**2, signal**2)
    return error[()]


def _quantile_of_sum(q: Array, n: Array, p: int, floor: float, power: float) -> Array:
    """Solve P(floor/V + power·B > error) = 1 − q by Newton's method, kept inside a bracket."""
    q, n = q[:, None], n[:, None]
    a, b, c = (p - n + 1) / 2, n / 2, (p - n) / 2  # V ~ Beta(a, b) and B ~ Beta(c, b).
    low, missed = floor / betaincinv(a, b, 1 - q), power * betaincinv(c, b, q)
    error = low + missed
    if floor <= 1e-30 * power or power <= 1e-15 * floor:
        return error[:, 0]
    high = low + power
    least = floor / _beta_range(a, b)[1]
    start, stop = _beta_range(c, b)
    nodes, rest, weights = _tanh_sinh(min(max(p, 60), 200))  # A larger p has narrower peaks.
    for _ in range(100):
        # From B = end up the sum is sure to pass `error`; below it, V decides.
        end = np.clip((error - least) / power, start + 1e-15, stop)
        B, below_end = start + (end - start) * nodes, (end - start) * rest
        gap = np.maximum(error - power * end, least) + power * below_end
        V = floor / gap
        mass = (end - start) * weights * _beta_density(c, b, B, 1 - end + below_end)
        tail = betaincc(c, b, end) + np.vecdot(mass, betainc(a, b, V))[:, None]
        slope = np.vecdot(mass, _beta_density(a, b, V, 1 - V + 1e-16) * V / gap)[:, None]
        low, high = np.where(tail > 1 - q, error, low), np.where(tail > 1 - q, high, error)
        step = (tail - (1 - q)) / (slope + 1e-200)
        done = (abs(step) < 1e-6 * error) | (high - low < 1e-12 * error)
        inside = (low < error + step) & (error + step < high)
        error = np.where(inside, error + step, np.where(done, error, (low + high) / 2))
        if done.all():
            break
    return error[:, 0]


def _tanh_sinh(size: int) -> tuple[Array, Array, Array]:
    """Nodes, 1 − nodes and weights of an integration rule on (0, 1) that resolves sharp ends."""
    t, step = np.linspace(-3, 3, size, retstep=True)
    nodes, rest = expit(np.pi * np.sinh(t)), expit(-np.pi * np.sinh(t))
    return nodes, rest, step * np.pi * np.cosh(t) * nodes * rest


def _beta_range(a: Array, b: Array) -> tuple[Array, Array]:
    """An interval that holds all but 10⁻¹² of a beta distribution."""
    return betaincinv(a, b, 1e-12), 1 - betaincinv(b, a, 1e-12)


def _beta_density(a: Array, b: Array, x: Array, rest: Array) -> Array:
    """The caller supplies `rest` = 1 − x, which a subtraction would round to zero near 1."""
    return np.exp((a - 1) * np.log(x) + (b - 1) * np.log(rest) - betaln(a, b))

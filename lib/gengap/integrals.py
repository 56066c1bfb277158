"""The numerical integration behind `theory`."""

from functools import cache

import numpy as np
from scipy.special import betainc, betaincc, betaincinv, betaln, expit

from gengap.arguments import Array


def quantile_of_sum(q: Array, n: Array, p: int, floor: float, power: float) -> Array:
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
    nodes, rest, weights = tanh_sinh(min(max(p, 60), 200))  # A larger p has narrower peaks.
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


@cache
def tanh_sinh(size: int) -> tuple[Array, Array, Array]:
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

"""Where simulated examples come from. A teacher knows the truth, so fits can be scored exactly."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gengap.arguments import Array, afford, amount, count, finite


def curve(x: ArrayLike) -> Array:
    """The curve teacher's noiseless answer: a hill on a slope, which no polynomial matches."""
    x = finite("x", x)
    return 2 / (1 + 8 * (x + 0.3) ** 2) + 0.7 * x - 0.8


def curve_sample(n: int, noise: float, seed: int = 0) -> tuple[Array, Array]:
    """n inputs, uniform on [−1, 1], and their noisy answers. A larger n extends the same sample."""
    n, noise = count("n", n), amount("noise", noise)
    afford(5 * n, n=n)
    inputs, errors = np.random.default_rng(count("seed", seed)).spawn(2)
    x = inputs.uniform(-1, 1, n)
    return x, curve(x) + noise * errors.standard_normal(n)


def linear_weights(p: int, signal: float = 1) -> Array:
    """The linear teacher's p weights: all equal, and of length `signal` whatever p is."""
    p = count("p", p, 1)
    afford(p, p=p)
    return np.full(p, amount("signal", signal) / np.sqrt(p))


def linear_sample(
    n: int, p: int, noise: float, signal: float = 1, seed: int = 0, trial: int = 0
) -> tuple[Array, Array]:
    """Inputs (n × p) and noisy answers: the sample behind that trial of `learning_curves`."""
    n, p, noise = count("n", n), count("p", p, 1), amount("noise", noise)
    afford(n * (p + 4), n=n, p=p)
    (X,), (z,) = standard_normals(n, p, count("seed", seed), [count("trial", trial)])
    return X, X @ linear_weights(p, signal) + noise * z


def examples_of(weights: ArrayLike, n: int, noise: float, seed: int = 0) -> tuple[Array, Array]:
    """A sample from a linear teacher with any `weights`. A larger n extends the same sample."""
    weights, n = finite("weights", weights).ravel(), count("n", n)
    afford(n * (len(weights) + 3), n=n, weights=len(weights))
    draws = np.random.default_rng(count("seed", seed)).standard_normal((n, len(weights) + 1))
    return draws[:, 1:], draws[:, 1:] @ weights + amount("noise", noise) * draws[:, 0]


def standard_normals(n: int, p: int, seed: int, trials: Sequence[int]) -> tuple[Array, Array]:
    """Inputs and unit noise for each trial. A larger p adds inputs and keeps the rest."""
    draws = np.empty((len(trials), 1 + p, n))
    for trial, out in zip(trials, draws, strict=True):
        np.random.default_rng((seed, trial)).standard_normal(out=out)
    return draws[:, 1:].mT, draws[:, 0]

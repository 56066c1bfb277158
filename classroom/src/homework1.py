# %% [markdown]
# # Homework 1: bias, variance and honest scores
#
# **After lessons 3 to 5. About two hours.** Replace each `raise NotImplementedError` with your own
# code. Any right method gets the marks, by formula or by simulation. The checks that you can see
# are only a first test. Do not copy or delete the cells that are here, though you may add your own.

# %%
from collections.abc import Callable

import numpy as np

from gengap import Array

# %% [markdown]
# ## 1. The smallest model there is (3 points)
#
# You measure one quantity `n` times. Its true value is `signal`, and each measurement has Gaussian
# `noise`. Your estimate is the mean of the measurements, multiplied by `share`. Return its squared
# bias and its variance, to within 5%.


# %% answer="parts"
def parts(share: float, signal: float, noise: float, n: int) -> tuple[float, float]:
    ### BEGIN SOLUTION
    return ((1 - share) * signal) ** 2, share**2 * noise**2 / n
    ### END SOLUTION


# %% points=3
assert np.allclose(parts(0, 2, 1, 5), (4, 0), 0.05), "A share of 0 ignores the data."
### BEGIN HIDDEN TESTS
for share, signal, noise, n in [(0.5, 3, 2, 4), (0.2, 1, 0.5, 30)]:
    estimates = share * np.random.default_rng(0).normal(signal, noise, (100_000, n)).mean(axis=1)
    wanted = (estimates.mean() - signal) ** 2, estimates.var()
    assert np.allclose(parts(share, signal, noise, n), wanted, rtol=0.07, atol=0)
### END HIDDEN TESTS

# %% [markdown]
# ## 2. Is the plain mean the best? (2 points)
#
# Return the `share` that makes the squared bias plus the variance least, to within `0.03`.


# %% answer="share"
def best_share(signal: float, noise: float, n: int) -> float:
    ### BEGIN SOLUTION
    return signal**2 / (signal**2 + noise**2 / n)
    ### END SOLUTION


# %% points=2
assert 0 <= best_share(1, 1, 10) <= 1
### BEGIN HIDDEN TESTS
shares = np.linspace(0, 1, 1001)
for signal, noise, n in [(1, 2, 4), (2, 3, 5), (1, 4, 3)]:
    least = shares[np.argmin((1 - shares) ** 2 * signal**2 + shares**2 * noise**2 / n)]
    assert abs(best_share(signal, noise, n) - least) < 0.035
### END HIDDEN TESTS

# %% [markdown]
# ## 3. Three laboratories (3 points)
#
# Each knows its noise floor, which is 1. For each, return the one thing that would lower its
# generalization error most: `"examples"` (twice as many), `"size"` (a larger model), or `"noise"`
# (half as much).
#
# | Laboratory | Training error | Test error |
# | :-- | --: | --: |
# | A | `5.0` | `5.1` |
# | B | `0.98` | `1.03` |
# | C, whose answers are mostly decided by 90 inputs, and which has 60 examples | `0` | `30` |
#
# Laboratory C already fits all 90 inputs by the smallest-norm fit.


# %% answer="advice"
def advice() -> dict[str, str]:
    ### BEGIN SOLUTION
    return {"A": "size", "B": "noise", "C": "examples"}  # Bias; the floor; unseen directions.
    ### END SOLUTION


# %% points=1
assert set(advice()) == {"A", "B", "C"}
### BEGIN HIDDEN TESTS
assert advice()["A"].strip().lower() == "size"
### END HIDDEN TESTS

# %% points=1
assert set(advice()) == {"A", "B", "C"}
### BEGIN HIDDEN TESTS
assert advice()["B"].strip().lower() == "noise"
### END HIDDEN TESTS

# %% points=1
assert set(advice()) == {"A", "B", "C"}
### BEGIN HIDDEN TESTS
assert advice()["C"].strip().lower() == "examples"
### END HIDDEN TESTS

# %% [markdown]
# ## 4. A score that will stand up (4 points)
#
# `candidates` is a list of functions, each of which turns `X, y` into weights. You mean to use the
# one that does best on held-out examples. Return an honest estimate of the generalization error of
# that whole procedure: one that is not too low on average, however many candidates there are.


# %% answer="honest"
def honest_error(candidates: list[Callable[[Array, Array], Array]], X: Array, y: Array) -> float:
    ### BEGIN SOLUTION
    train, validation, test = np.split(np.arange(len(y)), [len(y) // 2, len(y) * 3 // 4])
    fits = [candidate(X[train], y[train]) for candidate in candidates]
    w = min(fits, key=lambda w: np.sum((X[validation] @ w - y[validation]) ** 2))
    return float(np.mean((X[test] @ w - y[test]) ** 2))
    ### END SOLUTION


# %% points=4
def using(column: int) -> Callable[[Array, Array], Array]:
    """A candidate that bets on one column, and learns only which way."""
    return lambda X, y: np.sign(X[:, column] @ y) * np.eye(X.shape[1])[column]


table = np.random.default_rng(0).standard_normal((40, 41))
print(honest_error([using(j) for j in range(40)], table[:, 1:], table[:, 0]))
### BEGIN HIDDEN TESTS
tables = np.random.default_rng(1).standard_normal((60, 40, 41))
everyone = [using(j) for j in range(40)]
on_noise = np.mean([honest_error(everyone, t[:, 1:], t[:, 0]) for t in tables])
assert 1.7 < on_noise < 2.3  # Every candidate's true error is 2.
on_signal = [honest_error(everyone, t[:, 1:], t[:, 8] + 0.3 * t[:, 0]) for t in tables[:20]]
assert 0.05 < np.median(on_signal) < 0.14  # The right candidate's is 0.09.
### END HIDDEN TESTS

# %% [markdown]
# **To think about.** The best share in question 2 depends on the very quantity that you are trying
# to measure. How did lesson 5 get round the same trouble for the model size?

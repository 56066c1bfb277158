# %% [markdown]
# # Homework 2: the gap law at work
#
# **After lessons 6 to 9. About two hours.** Replace each `raise NotImplementedError` with your own
# code. Any right method gets the marks, by formula or by simulation. The checks that you can see
# are only a first test. Do not copy or delete the cells that are here, though you may add your own.

# %%
import numpy as np

from gengap import Array
from gengap.teachers import examples_of, linear_weights

# %% [markdown]
# ## 1. One sample, no teacher (3 points)
#
# Least squares is fitted to all of `X` and `y`, which have about three examples for each parameter.
# Estimate its generalization error. On average over samples, you should be within 15%.


# %% answer="estimate"
def estimate(X: Array, y: Array) -> float:
    ### BEGIN SOLUTION
    (n, p), w = X.shape, np.linalg.lstsq(X, y)[0]
    floor = np.sum((X @ w - y) ** 2) / (n - p)
    return float(floor * (n - 1) / (n - p - 1))
    ### END SOLUTION


# %% points=3
assert estimate(*examples_of(linear_weights(20), 70, noise=1)) > 0
### BEGIN HIDDEN TESTS
from gengap import theory

for n, p, noise in [(70, 20, 0.5), (100, 30, 2.0)]:
    found = [estimate(*examples_of(linear_weights(p), n, noise, seed)) for seed in range(150)]
    assert np.isclose(np.mean(found), theory.generalization_error(n, p, noise), rtol=0.17)
### END HIDDEN TESTS

# %% [markdown]
# ## 2. Is the extra input worth having? (3 points)
#
# A linear teacher has many inputs, which your model has too, and one more with this `weight`. You
# can add that input to the model, or leave it to act as noise. With about how many examples do the
# two choices have the same generalization error? Assume that examples far outnumber parameters, and
# be within 25%.


# %% answer="worth"
def examples_to_earn(weight: float, noise: float) -> float:
    ### BEGIN SOLUTION
    return noise**2 / weight**2  # Leaving it out costs weight², and fitting it costs noise²/n.
    ### END SOLUTION


# %% points=3
assert examples_to_earn(0.05, 1) > examples_to_earn(0.1, 1), "A faint input needs more examples."
### BEGIN HIDDEN TESTS
from gengap import theory

for weight, noise in [(0.05, 1.0), (0.1, 3.0)]:
    sizes = np.arange(20, 5000)
    without = theory.generalization_error(sizes, 3, np.hypot(noise, weight))
    crossing = sizes[np.argmax(theory.generalization_error(sizes, 4, noise) < without)]
    assert np.isclose(examples_to_earn(weight, noise), crossing, rtol=0.27)
### END HIDDEN TESTS

# %% [markdown]
# ## 3. Choose a size, near the peak too (3 points)
#
# The columns of `X` are in order of promise. Return how many of them to use, at least 1. Your rule
# must work when there are only two more examples than columns, and when there are plenty.


# %% answer="size"
def choose_size(X: Array, y: Array) -> int:
    ### BEGIN SOLUTION
    def aicc(p: int) -> float:
        n, misses = len(y), X[:, :p] @ np.linalg.lstsq(X[:, :p], y)[0] - y
        return float(n * np.log(np.mean(misses**2)) + 2 * n * (p + 1) / (n - p - 2))

    return min(range(1, min(X.shape[1], len(y) - 3) + 1), key=aicc)
    ### END SOLUTION


# %% points=3
assert 1 <= choose_size(*examples_of(linear_weights(10), 30, noise=1)) <= 10
### BEGIN HIDDEN TESTS
for used, n, most in [(3, 22, 0.25), (12, 200, 0.04)]:
    truth, excess = np.r_[np.ones(used), np.zeros(20 - used)], []
    for seed in range(60):
        X, y = examples_of(truth, n, 0.5, seed)
        w, size = np.zeros(20), int(choose_size(X, y))
        w[:size] = np.linalg.lstsq(X[:, :size], y)[0]
        excess.append(np.sum((w - truth) ** 2))
    assert np.quantile(excess, 0.6) < most
### END HIDDEN TESTS

# %% [markdown]
# ## 4. Is mine really better? (3 points)
#
# `mine` and `theirs` hold two remedies' errors on the same independent samples, some of which are
# much harder than others. Return `True` if mine is clearly the better. When the two are equally
# good, you may be wrong about one time in twenty.


# %% answer="better"
def clearly_better(mine: Array, theirs: Array) -> bool:
    ### BEGIN SOLUTION
    gains = np.log(theirs / mine)
    return bool(gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains)))
    ### END SOLUTION


# %% points=3
assert clearly_better(np.linspace(1, 2, 40), np.linspace(5, 9, 40))
### BEGIN HIDDEN TESTS
rng = np.random.default_rng(0)
errors = np.exp(0.6 * rng.normal(size=(200, 1, 40)) + 0.05 * rng.normal(size=(200, 2, 40)))
assert np.mean([clearly_better(a, b) for a, b in errors]) < 0.12
assert np.mean([clearly_better(0.92 * a, b) for a, b in errors]) > 0.8
assert np.mean([clearly_better(1.08 * a, b) for a, b in errors]) < 0.05
### END HIDDEN TESTS

# %% [markdown]
# **To think about.** In question 2, the answer does not depend on how many other parameters there
# are. AIC charges 2 for a parameter. Why twice what it costs in generalization error?

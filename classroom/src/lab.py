# %% [markdown]
# # Lab: find the peak, and get rid of it
#
# **90 minutes, after lessons 1 and 2.** You will build an experiment from nothing, use it to catch
# least squares at its worst, cure it, and then try the cure on real spectra. Work in pairs if you
# can, and say what you expect before you run each cell.
#
# Replace each `raise NotImplementedError` with your own code. Any right method gets the marks. The
# checks that you can see are only a first test: there are more in the marking. Do not copy or
# delete the cells that are here, though you may add your own.

# %%
from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, datasets, ui
from gengap.teachers import examples_of, linear_weights
from gengap.ui import Panel, Slider, explorer, number, repeat

type Method = Callable[[Array, Array], Array]  # Examples in, weights out.

# %% [markdown]
# ## 1. Two scores for one fit (15 minutes, 2 points)
#
# `X, y = examples_of(truth, n, noise, seed)` draws from the linear teacher, whose inputs are
# independent and standard normal. Return the training error of the weights `w`, and their exact
# generalization error.


# %% answer="scores"
def scores(w: Array, X: Array, y: Array, truth: Array, noise: float) -> tuple[float, float]:
    ### BEGIN SOLUTION
    return float(np.mean((X @ w - y) ** 2)), float(np.sum((w - truth) ** 2) + noise**2)
    ### END SOLUTION


# %% points=2
truth = linear_weights(20)
X, y = examples_of(truth, n=30, noise=0.5)
assert np.isclose(scores(truth, X, y, truth, 0.5)[1], 0.25), "The truth itself scores the floor."
### BEGIN HIDDEN TESTS
guess = np.linspace(-1, 1, 20)
new_X, new_y = examples_of(truth, 200_000, 2.0, seed=1)
found = scores(guess, X, y, truth, 2.0)
assert np.isclose(found[0], np.var(X @ guess - y) + np.mean(X @ guess - y) ** 2)
assert np.isclose(found[1], np.mean((new_X @ guess - new_y) ** 2), rtol=0.03)
### END HIDDEN TESTS

# %% [markdown]
# ## 2. Where is it worst? (20 minutes, 3 points)
#
# Return the *typical* generalization error of `method`, over a hundred or more samples of `n`
# examples. Choose a summary that one disastrous sample cannot move.


# %% answer="typical"
def typical_error(method: Method, truth: Array, n: int, noise: float) -> float:
    ### BEGIN SOLUTION
    samples = (examples_of(truth, n, noise, seed) for seed in range(200))
    return float(np.median([scores(method(X, y), X, y, truth, noise)[1] for X, y in samples]))
    ### END SOLUTION


# %% points=3
def least_squares(X: Array, y: Array) -> Array:
    return np.linalg.lstsq(X, y)[0]


for n in (5, 10, 20, 40):
    print(n, "examples:", number(typical_error(least_squares, truth, n, 0.5)))
### BEGIN HIDDEN TESTS
from gengap import theory

for p, n, noise, slack in [(12, 12, 1.0, 2.2), (8, 40, 0.3, 1.1), (30, 10, 0.5, 1.1)]:
    exact = theory.error_quantile(0.5, n, p, noise)
    assert 1 / slack < typical_error(least_squares, linear_weights(p), n, noise) / exact < slack
assert np.isclose(typical_error(lambda X, y: 0 * truth, truth, 9, 0.5), 1.25)
### END HIDDEN TESTS

# %% [markdown]
# ## 3. Name a price (15 minutes, 2 points)
#
# Return the weights that minimise *training error* + `penalty` × (length of the weights)². Mind
# that the training error is a mean, and not a sum.


# %% answer="ridge"
def ridge(X: Array, y: Array, penalty: float) -> Array:
    ### BEGIN SOLUTION
    return np.linalg.solve(X.T @ X / len(y) + penalty * np.eye(X.shape[1]), y @ X / len(y))
    ### END SOLUTION


# %% points=2
assert np.allclose(ridge(X, y, 1e-9), least_squares(X, y), atol=1e-3), "No penalty: least squares."
### BEGIN HIDDEN TESTS
for rows, penalty in [(30, 0.3), (8, 2.0)]:
    w = ridge(X[:rows], y[:rows], penalty)
    slope = (X[:rows] @ w - y[:rows]) @ X[:rows] / rows + penalty * w
    assert np.allclose(slope, 0, atol=1e-3)
### END HIDDEN TESTS

# %% [markdown]
# This figure runs your two functions. Find the smallest penalty that removes the peak. Then
# **pin** the curve, double the noise, and find it again. What does too large a penalty cost?

# %%
counts = [4, 8, 12, 16, 18, 20, 22, 24, 30, 40, 60]


def trial(penalty: float, noise: float, seed: int) -> list[float]:
    X, y = examples_of(truth, 60, noise, seed)
    return [scores(ridge(X[:n], y[:n], penalty), X, y, truth, noise)[1] for n in counts]


@explorer(
    Panel(x="examples", y="mean squared error", xlim=(0, 60), ylim=(0.03, 30), yscale="log"),
    penalty=Slider("penalty", 0.0001, 10, start=0.0001, step=0.25, log=True),
    noise=Slider("noise", 0.2, 1, start=0.4, step=0.1),
)
def your_curve(ax: Axes, penalty: float, noise: float, seed: int) -> Iterator[str]:
    for errors in repeat(trial, penalty, noise, trials=100, seed=seed):
        medians = np.median(errors, axis=0)
        ax.plot(counts, medians, label="generalization", **ui.GENERALIZATION)
        ax.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
        yield f"With 20 examples, the median of {len(errors)} trials is {number(medians[5])}."


# %% [markdown]
# ## 4. Without the teacher (20 minutes, 3 points)
#
# You chose that penalty by looking at the generalization error, which real life does not show.
# Choose one of the `penalties` from the examples alone: fit on some, and score on others. Then
# return the weights of a fit to *all* the examples with that penalty.


# %% answer="tuned"
def tuned(X: Array, y: Array, penalties: list[float]) -> Array:
    ### BEGIN SOLUTION
    def validation(penalty: float) -> float:
        folds = [np.arange(len(y)) % 5 == fold for fold in range(5)]
        return sum(np.sum((X[f] @ ridge(X[~f], y[~f], penalty) - y[f]) ** 2) for f in folds)

    return ridge(X, y, min(penalties, key=validation))
    ### END SOLUTION


# %% points=3
assert tuned(X, y, [0.01, 1]).shape == (20,)
### BEGIN HIDDEN TESTS
options = [1e-6, 0.01, 0.3, 1e3]
assert any(np.allclose(tuned(X, y, options), ridge(X, y, p), atol=1e-6) for p in options)
for n, noise, most in [(20, 0.5, 0.9), (80, 0.05, 0.02)]:
    fits = [tuned(*examples_of(truth, n, noise, seed), options) for seed in range(40)]
    assert np.median(np.sum((fits - truth) ** 2, axis=1)) < most
### END HIDDEN TESTS

# %% [markdown]
# ## 5. Real spectra (20 minutes, 3 points)
#
# Predict the fat in `new` pieces of meat from their spectra, given 101 `spectra` with their `fat`.
# Aim for a test error below 25; the variance of the fat is about 160. Your `ridge` has no
# intercept, so deal with the means yourself. The channels are nearly copies of each other, so
# useful penalties are small: try from `1e-8` up.


# %% answer="meat"
def predict_fat(spectra: Array, fat: Array, new: Array) -> Array:
    ### BEGIN SOLUTION
    centre = spectra.mean(axis=0)
    w = tuned(spectra - centre, fat - fat.mean(), [10.0**power for power in range(-8, 0)])
    return (new - centre) @ w + fat.mean()
    ### END SOLUTION


# %% points=3
meat = datasets.tecator()


def meat_error(seed: int) -> float:
    train, test = np.split(np.random.default_rng(seed).permutation(len(meat.fat)), [101])
    predicted = predict_fat(meat.spectra[train], meat.fat[train], meat.spectra[test])
    return float(np.mean((predicted - meat.fat[test]) ** 2))


print("Test error:", number(meat_error(0)))
### BEGIN HIDDEN TESTS
assert np.median([meat_error(seed) for seed in range(1, 8)]) < 25
some, rest = slice(101), slice(101, None)
together = predict_fat(meat.spectra[some], meat.fat[some], meat.spectra[rest])
fatty = meat.fat[rest] > 30  # They would lose their fat if centred on their own mean.
alone = predict_fat(meat.spectra[some], meat.fat[some], meat.spectra[rest][fatty])
assert abs(np.mean(alone - together[fatty])) < 1.5
### END HIDDEN TESTS

# %% [markdown]
# **To discuss.** A colleague with 101 pieces gets better results by throwing 60 away, and concludes
# that those 60 were badly measured. What would you tell them, and how would you prove it?
#
# *The spectra were recorded on a Tecator Infratec Food and Feed Analyzer.*

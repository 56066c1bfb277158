# %% [markdown]
# # 5. How do I tune, and why did my best model disappoint?
#
# You did everything properly. You kept some examples aside, tried a hundred models, and chose the
# one that did best on examples that it had never been fitted to. Then it went to work, and was
# clearly worse than you had promised. Nobody cheated. What happened?
#
# By the end of this lesson you will be able to choose a model from data alone, and report an error
# for it that will stand up.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, selection, theory, ui
from gengap.course import check, predict
from gengap.linear import polynomial
from gengap.nested import fits_by_size
from gengap.teachers import curve, curve_sample
from gengap.ui import Choice, Panel, Slider, explorer, number, repeat

predict("best of a hundred")

# %% [markdown]
# ## Three ways to hold examples back
#
# So far a teacher has told us the best size or penalty. Without one, we fit on some examples and
# score on others. When that score guides a choice, it is called the **validation error**.
#
# - **Hold-out.** Fit on three quarters of the examples, and score on the last quarter.
# - **5-fold cross-validation.** Cut the examples into five *folds*. Score each fold with a fit to
#   the other four, so that every example is scored once.
# - **Leave-one-out.** The same, with each example as a fold by itself. For least squares there is a
#   shortcut that needs only one fit.
#
# Whichever you use, you then fit the chosen size again, to all of the examples.


# %%
def validation_errors(X: Array, y: Array, method: str) -> Array:
    """An error for each size: the first column of X, the first two, and so on."""
    if method == "leave-one-out":
        return selection.by_size(X, y).leave_one_out
    rows = np.arange(len(y))
    folds = np.array_split(rows, 5) if method == "5-fold" else [rows[len(y) * 3 // 4 :]]
    misses = []
    for fold in folds:
        rest = np.delete(rows, fold)
        misses.append(X[fold] @ fits_by_size(X[rest], y[rest]) - y[fold, None])
    return np.mean(np.vstack(misses) ** 2, axis=0)


# %%
grid, sizes = np.arange(-0.9975, 1, 0.005), range(1, 13)
on_grid = polynomial(grid, 12)


def tune(n: int, method: str, seed: int) -> tuple[Array, Array]:
    x, y = curve_sample(n, noise=0.3, seed=seed)
    X = polynomial(x, 12)
    generalization = np.mean((on_grid @ fits_by_size(X, y) - curve(grid)[:, None]) ** 2, 0) + 0.3**2
    return validation_errors(X, y, method), generalization


@explorer(
    Panel(x="model size", y="mean squared error", xlim=(1, 12), ylim=(0.01, 10), yscale="log"),
    n=Slider("examples", 20, 200, start=40, step=4),
    method=Choice("method", "hold-out", "5-fold", "leave-one-out"),
)
def choosing(ax: Axes, n: int, method: str, seed: int) -> str:
    validation, generalization = tune(n, method, seed)
    chosen, best = validation.argmin(), generalization.argmin()
    ax.plot(sizes, generalization, label="generalization", **ui.GENERALIZATION)
    ax.plot(sizes, validation, label="validation", **ui.VALIDATION)
    ax.axhline(0.3**2, label="noise floor", **ui.NOISE_FLOOR)
    ax.axvline(sizes[chosen], label="chosen", **ui.GUIDE)
    return (
        f"Validation chooses size {sizes[chosen]} and promises {number(validation[chosen])}. That "
        f"fit delivers {number(generalization[chosen])}. The best size, {sizes[best]}, would have "
        f"delivered {number(generalization[best])}."
    )


# %% [markdown]
# This is the curve teacher of lesson 1, and the size changes only the model.
#
# **Try this.**
#
# 1. **Press *new sample* ten times.** Unlike the training error, the validation error usually sees
#    the U. But ten held-out examples are few. The green curve leaps about, and may miss the right
#    wall altogether.
# 2. **Do the same with *5-fold* and *leave-one-out*.** They are steadier, since they score all
#    forty. They seldom find the very best size, but the valley is wide, so that usually costs
#    little. Now and then they pick a wild fit.
# 3. **Read the sentence each time.** More often than not, the fit delivers a higher error than was
#    promised. That is no accident, and it is our next subject.
#
# ## The winner's luck
#
# To see luck by itself, take away everything else. In this contest all the candidates are exactly
# as good as each other: each has a generalization error of 1. We simulate their misses on one
# validation set, pick the lowest score, and then try the winner on new examples.

# %%
candidates = np.arange(1, 101)


def contest(examples: int, alike: float, seed: int) -> Array:
    """Each candidate's validation error; then the winner's two errors, as more are let in."""
    draws = np.random.default_rng(seed).standard_normal((examples, 2, 101))
    misses = np.sqrt(alike) * draws[..., :1] + np.sqrt(1 - alike) * draws[..., 1:]
    validation, test = np.mean(misses**2, axis=0)
    lowest = np.minimum.accumulate(validation)
    winner = np.maximum.accumulate(np.where(validation == lowest, candidates - 1, 0))
    return np.array([validation, lowest, test[winner]])


@explorer(
    Panel(x="candidate", y="validation error", xlim=(0, 101), ylim=(0, 2)),
    Panel(x="candidates", y="winner's error", xlim=(1, 100), ylim=(0, 2), xscale="log"),
    m=Slider("candidates", 1, 100, start=30),
    examples=Slider("validation examples", 10, 200, start=20, step=10),
    alike=Slider("misses in common", 0, 1, start=0, step=0.1),
)
def best_of(
    left: Axes, right: Axes, m: int, examples: int, alike: float, seed: int
) -> Iterator[str]:
    exact = theory.winning_score([1, 2, 3, 5, 10, 30, 100], examples)
    for results in repeat(contest, examples, alike, trials=400, seed=seed):
        scores, (_, promised, delivered) = results[0, 0, :m], results.mean(axis=0)
        left.plot(candidates[:m], scores, label="one contest", **ui.dots(ui.VALIDATION, 6))
        left.plot(scores.argmin() + 1, scores.min(), label="winner", **ui.dots(ui.THEORY, 10))
        right.plot(candidates, delivered, label="test", markevery=0.1, **ui.TEST)
        right.plot(candidates, promised, label="validation", **ui.VALIDATION)
        right.plot([1, 2, 3, 5, 10, 30, 100], exact, label="exact, none in common", **ui.THEORY)
        right.axvline(m, **ui.GUIDE)
        yield (
            f"On average, the best of {m} scores {promised[m - 1]:.2f} in validation and "
            f"{delivered[m - 1]:.2f} on new examples. From {len(results)} trials."
        )


# %% [markdown]
# Each score by itself is fair. The *lowest* of them is not, because it was chosen for being low.
# Choosing is a kind of fitting, and the winner's validation error is a kind of training error.
#
# **Try this.**
#
# 1. **Drag *candidates* to 100.** The winner seems to get better and better, until it promises
#    0.39<!--= theory.winning_score(100, 20) -->. Its test error never leaves 1.
# 2. **Raise *validation examples* to 200.** The flattery shrinks, but slowly: the promise is still
#    0.77<!--= theory.winning_score(100, 200) -->.
# 3. **Go back to 20 examples, and raise *misses in common*.** This is the share of each squared
#    miss that is due to the example, and so hits every candidate alike. Here the warning weakens.
#    Similar models are lucky and unlucky together, so a hundred neighbouring penalties wear a
#    validation set far less than a hundred unrelated ideas do.
#
# This is why there is a **third set**. Fit on the training set, choose on the validation set, and
# open the test set once, at the end, when there is nothing left to choose.
#
# ## Finding a signal in nothing
#
# Here is the same mistake in a better disguise. A study has 50 patients, and a thousand measured
# inputs, or *features*, for each. The analyst screens for the five that go best with the outcome,
# fits those, and cross-validates the fit. In our version every number is independent noise, so no
# model can have a generalization error below 1.


# %%
def screen(X: Array, y: Array) -> list[int]:
    return list(np.argsort(-abs(y @ X))[:5])


def screen_and_fit(X: Array, y: Array) -> Array:
    w, kept = np.zeros(X.shape[1]), screen(X, y)
    w[kept] = np.linalg.lstsq(X[:, kept], y)[0]
    return w


def study(features: int, seed: int) -> Array:
    table = np.random.default_rng(seed).standard_normal((features + 1, 50))
    X, y = table[1:].T, table[0] / table[0].std()
    before = selection.k_fold(screen_and_fit, X[:, screen(X, y)], y)  # Screened with all 50 rows.
    inside = selection.k_fold(screen_and_fit, X, y)  # Screened anew, without each fold.
    return np.array([before, inside])


@explorer(
    Panel(x="study", y="validation error", xlim=(0, 41), ylim=(0, 2.5)),
    features=Slider("features screened", 5, 1000, start=1000, log=True),
)
def leak(ax: Axes, features: int, seed: int) -> Iterator[str]:
    for errors in repeat(study, features, trials=40, seed=seed):
        studies, (before, inside) = np.arange(1, len(errors) + 1), errors.T
        ax.plot(studies, inside, label="screened inside folds", **ui.dots(ui.VALIDATION, 8))
        ax.plot(studies, before, label="screened first", **ui.dots(ui.REMEDY, 8))
        ax.axhline(1, label="noise floor", **ui.NOISE_FLOOR)
        yield (
            f"Screening first gives a mean validation error of {before.mean():.2f}. Screening "
            f"inside the folds gives {inside.mean():.2f}. From {len(errors)} trials."
        )


# %% [markdown]
# Screened first, study after study seems to explain about a third of the outcome. The folds were
# held back from the last step, but they had already voted on the features. This is a **leak**.
#
# **Try this.**
#
# 1. **Drag *features screened* down to 5.** With nothing to choose between, the two agree.
# 2. **Go back up.** The honest error gets *worse*, and rightly: the more you screen, the more
#    confidently you fit noise.
#
# The rule is simple. Every step that looks at the answers, or learns anything from the data, is
# part of the fit, and belongs inside the folds.
#
# ## Exercises
#
# **1. Leave one out, the long way.** Fit `X` and `y` with `np.linalg.lstsq` once for each row,
# without that row. Return the mean squared miss on the rows left out.


# %%
def leave_one_out_error(X: Array, y: Array) -> float:
    raise NotImplementedError


check(leave_one_out_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def leave_one_out_error(X, y):
#     misses = []
#     for i in range(len(y)):
#         w = np.linalg.lstsq(np.delete(X, i, axis=0), np.delete(y, i))[0]
#         misses.append(X[i] @ w - y[i])
#     return np.mean(np.square(misses))
# ```
#
# </details>
#
# **2. What goes in the paper?** You have the `validation` and the `test` error of every candidate.
# Choose one, and return the error that you should report for it.


# %%
def error_to_report(validation: Array, test: Array) -> float:
    raise NotImplementedError


check(error_to_report)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def error_to_report(validation, test):
#     return test[np.argmin(validation)]
# ```
#
# Better still, never compute the others' test errors. Then you cannot be tempted.
#
# </details>
#
# ## To take away
#
# 1. Validation lets the data choose a model, and cross-validation does it more steadily.
# 2. On average the winner's validation error is too low, the more so with many unlike candidates
#    and few examples, so report a test error.
# 3. Whatever learns from the data must do it without the examples that will judge it.
#
# <details><summary>The shortcut for leave-one-out</summary>
#
# Least squares makes its fitted answers by one matrix: $\hat y = Hy$. Its diagonal entry $H_{ii}$,
# the **leverage**, says how strongly example $i$ pulls its own fitted answer. Let $\tilde y_i$ be
# the prediction for example $i$ when it is left out. Putting it back with the answer $\tilde y_i$
# would not move that fit, so $\tilde y_i = \hat y_i - H_{ii}(y_i - \tilde y_i)$, and therefore
#
# $$y_i - \tilde y_i = \frac{y_i - \hat y_i}{1 - H_{ii}}.$$
#
# Each training miss, suitably enlarged, is a validation miss.
#
# </details>
#
# **Read on.** If a training miss can be enlarged into an honest one, perhaps the whole gap can be
# predicted. That is [lesson 6](06_the_gap_law.ipynb). The screening leak is discussed in chapter 7
# of Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*.

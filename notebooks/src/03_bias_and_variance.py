# %% [markdown]
# # 3. Where does the error come from?
#
# Your model's generalization error is four times what you can live with. You could collect more
# examples, buy a better instrument, or try a larger model. Each costs a month, and some of them
# will do nothing at all. Which?
#
# By the end of this lesson you will be able to split an error into three parts that add up exactly,
# and say which part each of those choices can reach.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gengap import Array, theory, ui
from gengap.course import check, predict
from gengap.experiments import learning_curves, refine
from gengap.linear import polynomial
from gengap.teachers import curve
from gengap.ui import Panel, Slider, explorer, number

predict("stiff model")

# %% [markdown]
# ## Thirty laboratories
#
# Imagine that thirty laboratories all measure the curve from lesson 1, at the same evenly spaced
# inputs. Each gets its own noise, and so its own fit. A fit can then be wrong in two ways.
#
# - All the fits may be wrong *together*. The gap from their average to the truth is the **bias**.
# - They may *disagree*. Their mean squared distance from their own average is the **variance**.

# %%
grid = np.arange(-0.99, 1, 0.02)


def many_fits(count: int, n: int, noise: float, size: int, seed: int) -> Array:
    """A row for each laboratory: its fit, at the points of the grid."""
    x = np.linspace(-1, 1, n)
    answers = curve(x) + noise * np.random.default_rng(seed).standard_normal((count, n))
    return answers @ np.linalg.pinv(polynomial(x, size)).T @ polynomial(grid, size).T


def parts(fits: Array) -> tuple[float, float]:
    average = fits.mean(axis=0)
    return float(np.mean((average - curve(grid)) ** 2)), float(np.mean((fits - average) ** 2))


# %% [markdown]
# (`pinv` is least squares written as a matrix, so that one product fits every laboratory.) In both
# figures that follow, model size changes only the model.


# %%
@explorer(
    Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2, 2)),
    size=Slider("model size (parameters)", 1, 12, start=3),
    n=Slider("examples", 15, 200, start=20, step=5),
    noise=Slider("noise", 0, 0.6, start=0.3, step=0.05),
)
def thirty_fits(ax: Axes, size: int, n: int, noise: float, seed: int) -> str:
    fits = many_fits(30, n, noise, size, seed)
    x, y = (np.c_[rows[:, ::3], np.full(30, np.nan)] for rows in (np.tile(grid, (30, 1)), fits))
    ax.plot(x.ravel(), y.ravel(), label="thirty fits", color="#8F82D9", linewidth=0.7)
    ax.plot(grid, fits.mean(axis=0), label="their average", **ui.FIT)
    ax.plot(grid, curve(grid), label="truth", **ui.THEORY)
    bias2, variance = parts(fits)
    return f"The squared bias is {number(bias2)}, and the variance is {number(round(variance, 9))}."


# %% [markdown]
# **Try this.**
#
# 1. **At size 3, raise *examples* to 200.** The laboratories come to agree, on the wrong curve.
#    Agreement is no proof of truth.
# 2. **Go back to 20 examples, and drag *model size* to 12.** Now the average is almost right,
#    although no single fit is. You, of course, have only a single fit.
# 3. **Set *noise* to 0.** The thirty become one. What is left is bias.
#
# ## The parts add up
#
# $$\text{mean generalization error} = \text{noise}^2 + \text{bias}^2 + \text{variance}$$
#
# Do not take this on trust. The coloured layers below are the three parts, from a hundred
# laboratories. The squares know nothing about them: they come from scoring the same fits on new
# noisy examples.

# %%
sizes = range(1, 15)


def stack(ax: Axes, x: ArrayLike, noise: float, bias2: Array, variance: Array) -> None:
    below = noise**2 + bias2
    top = np.minimum(below + variance, 100)  # Infinity cannot be filled in.
    ax.fill_between(x, below, top, label="variance", **ui.VARIANCE)
    ax.fill_between(x, noise**2, below, label="bias²", **ui.BIAS)
    ax.fill_between(x, 0, noise**2, label="noise²", **ui.NOISE)


@explorer(
    Panel(x="model size", y="mean squared error", xlim=(1, 14), ylim=(0, 0.6)),
    n=Slider("examples", 20, 200, start=20, step=5),
    noise=Slider("noise", 0, 0.5, start=0.4, step=0.05),
)
def stacked(ax: Axes, n: int, noise: float, seed: int) -> str:
    fits = [many_fits(100, n, noise, size, seed) for size in sizes]
    bias2, variance = np.transpose([parts(some) for some in fits])
    new = curve(grid) + noise * np.random.default_rng((seed, 1)).standard_normal(fits[0].shape)
    total = noise**2 + bias2 + variance

    tests = [np.mean((some - new) ** 2) for some in fits]
    ax.plot(sizes, tests, label="test", **ui.dots(ui.TEST, 9))
    stack(ax, sizes, noise, bias2, variance)
    best = total.argmin()
    return (
        f"The best size is {sizes[best]}. There, noise² {noise**2:.3f} + bias² {bias2[best]:.3f} + "
        f"variance {variance[best]:.3f} ≈ {total[best]:.3f}. The test gives {tests[best]:.3f}."
    )


# %% [markdown]
# Here is the U of lesson 1, taken apart: its left wall is bias, and its right wall is variance.
#
# **Try this,** and watch which layers move.
#
# | You change | Noise² | Bias² | Variance |
# | :-- | :-- | :-- | :-- |
# | More *examples* | same | almost the same | falls |
# | Less *noise* | falls | almost the same | falls |
# | A larger model (look further right) | same | falls | rises |
#
# So, once you have more examples than parameters, a month of collecting is well spent only if
# variance is a large part of your error.
#
# ## What the peak is made of
#
# For the linear teacher of lesson 2, all three parts are known exactly. Now each laboratory also
# draws its own inputs, and *model size* changes the teacher too. The dots are simulated means.

# %%
n = np.arange(1, 121)


@explorer(
    Panel(x="examples", y="mean squared error", xlim=(1, 120), ylim=(0, 3)),
    p=Slider("model size (parameters)", 10, 60, start=40),
    noise=Slider("noise", 0, 1, start=0.5, step=0.05),
)
def peak_parts(ax: Axes, p: int, noise: float, seed: int) -> Iterator[str]:
    bias2, variance = theory.bias_squared(n, p), theory.variance(n, p, noise)
    for curves in refine(learning_curves, p, 120, noise, seed=seed, piece=20):
        mean = curves.generalization.mean(axis=0)
        ax.plot(n[3::4], mean[3::4], label="generalization", **ui.dots(ui.GENERALIZATION))
        stack(ax, n, noise, bias2, variance)
        yield (
            f"With {p - 4} examples, the squared bias is {number(bias2[p - 5])} and the variance "
            f"is {number(variance[p - 5])}. Simulated in {curves.trials} trials."
        )


# %% [markdown]
# The peak is all variance. The bias falls smoothly to zero as if nothing were happening: at
# $n = p$ the fits are wildly wrong, but in no direction more than another.
#
# **Try this.**
#
# 1. **Look at the far left.** This model has exactly the right form, and yet it is biased. With few
#    examples the smallest-norm fit puts zero in every direction that it has not seen, so the
#    average fit is a shrunken copy of the teacher. Bias belongs to the method, not only the model.
# 2. **Set *noise* to 0.** A hump of variance remains, because laboratories that draw different
#    inputs learn different parts of the truth. Variance is not only about noise.
#
# ## Where the sum fails
#
# The three parts add because the misses are *squared*, as in Pythagoras' theorem. Measure
# the plain size of a miss, and they no longer do.

# %%
fits = many_fits(1000, n=20, noise=0.4, size=6, seed=0)
errors = 0.4 * np.random.default_rng(1).standard_normal(fits.shape)
average, truth = fits.mean(axis=0), curve(grid)
for name, power in [("squared", 2), ("absolute", 1)]:
    whole = np.mean(abs(fits - truth - errors) ** power)
    three = [np.mean(abs(part) ** power) for part in (errors, average - truth, fits - average)]
    print(f"{name:8} misses: the error is {whole:.2f}, and the parts add up to {sum(three):.2f}")

# %% [markdown]
# ## Exercises
#
# In the first two, `fits` has a row for each laboratory and a column for each input.
#
# **1. Who is wrong together?** Given the `truth` at those inputs, return the squared bias.


# %%
def squared_bias(fits: Array, truth: Array) -> float:
    raise NotImplementedError


check(squared_bias)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def squared_bias(fits, truth):
#     return np.mean((fits.mean(axis=0) - truth) ** 2)
# ```
#
# </details>
#
# **2. Variance from two.** Real life has no teacher, but it may have a second laboratory. Estimate
# the variance from the first two rows of `fits` alone, so that it is right on average.


# %%
def variance_from_two(fits: Array) -> float:
    raise NotImplementedError


check(variance_from_two)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def variance_from_two(fits):
#     return np.mean((fits[0] - fits[1]) ** 2) / 2
# ```
#
# The bias is the same for both, so it cancels. That is also why no comparison of fits with each
# other can reveal it.
#
# </details>
#
# **3. Pooling.** Some independent laboratories publish the average of their fits. What is its mean
# generalization error? `noise` is a standard deviation, as always.


# %%
def pooled_error(noise: float, bias2: float, variance: float, laboratories: int) -> float:
    raise NotImplementedError


check(pooled_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def pooled_error(noise, bias2, variance, laboratories):
#     return noise**2 + bias2 + variance / laboratories
# ```
#
# </details>
#
# ## To take away
#
# 1. Mean generalization error is noise² + bias² + variance, exactly.
# 2. For a model that is too stiff, more examples barely help, and a larger model trades bias for
#    variance.
# 3. The peak at $n = p$ is pure variance, so it may be worth accepting some bias to be rid of it.
#
# <details><summary>Why they add</summary>
#
# Write $\hat f$ for one fit, $\bar f$ for the average fit, and $y = f + \varepsilon$. Then
#
# $$\hat f - y = (\hat f - \bar f) + (\bar f - f) - \varepsilon.$$
#
# Square this, and average over samples and over the new noise. The three squares are the variance,
# the squared bias and the floor. Each cross term holds $\hat f - \bar f$ or $\varepsilon$. These
# average to zero, and are independent of what they multiply, so the cross terms vanish.
#
# </details>
#
# **Read on.** [Lesson 4](04_stopping_is_shrinking.ipynb) makes the trade in point 3, in two ways.
# The linear teacher's parts are in Hastie, Montanari, Rosset and Tibshirani,
# [arXiv:1903.08560](https://arxiv.org/abs/1903.08560).

# %% [markdown]
# # 2. Can more examples make a model worse?
#
# Your model has 40 parameters, and examples are expensive. You have collected a few, and the
# predictions are mediocre. There is money for more, measured just as carefully. What could go
# wrong?
#
# By the end of this lesson you will be able to say at what number of examples least squares is at
# its worst, why, and what to do if that is the number you have.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from gengap import Array, theory, ui
from gengap.course import check, predict
from gengap.datasets import tecator
from gengap.experiments import held_out_curves, learning_curves, refine
from gengap.teachers import linear_sample, linear_weights
from gengap.ui import Choice, Panel, Slider, explorer, number

predict("worst sample size")

# %% [markdown]
# ## Too few examples: which fit?
#
# With fewer examples than parameters, least squares has no single answer. Take two weights and one
# example, with inputs 1 and 2 and answer 5. Every pair with $w_1 + 2w_2 = 5$ fits it perfectly, and
# these pairs form a line. Slide along it, and find the point nearest to zero.


# %%
@explorer(
    Panel(x="first weight", y="second weight", xlim=(-4, 7), ylim=(-1, 4), square=True),
    w1=Slider("first weight", -2, 6, start=4, step=0.25),
)
def perfect_fits(ax: Axes, w1: float) -> str:
    w2 = (5 - w1) / 2
    length = np.hypot(w1, w2)
    ax.plot([-3, 7], [4, -1], label="perfect fits", **ui.TRAINING)
    ax.add_patch(Circle((0, 0), length, fill=False, **ui.GUIDE))
    ax.plot([0, w1], [0, w2], label="your weights", marker="o", markersize=9, **ui.FIT)
    return f"Weights {number(w1)} and {number(w2)} fit exactly. Their length is {number(length)}."


# %% [markdown]
# The shortest weights are 1 and 2, where the circle just touches the line. They point the same way
# as the example's inputs. Sideways to that, the example says nothing, and the fit puts nothing.
#
# This is the **smallest-norm fit** (*norm* means length). It is the modest choice, and it is what
# `np.linalg.lstsq` gives you without being asked. With more examples than parameters, it is just
# ordinary least squares.
#
# ## The experiment
#
# The **linear teacher** draws $p$ independent standard normal inputs, adds them up with fixed
# weights, and adds noise. The length of its weights is the **signal**. Our model has the same form
# and the same $p$ inputs, so it is exactly the right model. All it has to learn is the weights.
#
# With such inputs, the generalization error of a fit is the squared distance from its weights to
# the teacher's, plus the noise floor.


# %%
def one_trial(n: int, p: int, noise: float, seed: int) -> float:
    rng = np.random.default_rng(seed)
    truth = np.ones(p) / np.sqrt(p)  # Length 1, whatever p is.
    X = rng.standard_normal((n, p))
    y = X @ truth + noise * rng.standard_normal(n)
    w = np.linalg.lstsq(X, y)[0]
    return float(np.sum((w - truth) ** 2) + noise**2)


for count in (10, 20, 40, 80):
    errors = [one_trial(count, p=40, noise=0.5, seed=seed) for seed in range(200)]
    print(f"{count} examples: median generalization error {np.median(errors):.2f}")

# %% [markdown]
# That is no bug. Here is the whole **learning curve**. Each trial collects examples one at a time,
# and refits after each. The thick curve is the median over the trials, and the band holds the
# middle 80% of them. The thin black curve is an exact formula, which never sees the simulation.
# *Model size* changes the teacher and the model together.

# %%
n = np.arange(1, 121)


@explorer(
    Panel(x="examples", y="mean squared error", xlim=(1, 120), ylim=(0.02, 300), yscale="log"),
    p=Slider("model size (parameters)", 10, 60, start=40),
    noise=Slider("noise", 0, 1, start=0.5, step=0.05),
    signal=Slider("signal", 0, 3, start=1, step=0.1),
    summary=Choice("summary of trials", "median", "mean"),
)
def more_data(
    ax: Axes, p: int, noise: float, signal: float, summary: str, seed: int
) -> Iterator[str]:
    if summary == "median":
        exact = theory.error_quantile(0.5, n, p, noise, signal)
    else:
        exact = theory.generalization_error(n, p, noise, signal)
    middle = getattr(np, summary)  # np.median or np.mean.
    for curves in refine(learning_curves, p, 120, noise, signal, seed=seed):  # Ever more trials.
        low, high = np.quantile(curves.generalization, [0.1, 0.9], axis=0)
        ax.fill_between(n, low, high, color=ui.GENERALIZATION["color"], **ui.BAND)
        ax.plot(n, middle(curves.generalization, 0), label="generalization", **ui.GENERALIZATION)
        ax.plot(n, middle(curves.training, 0), label="training", **ui.TRAINING)
        ax.plot(n, exact, label=f"exact {summary}", **ui.THEORY)
        ax.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
        ax.axvline(p, label="n = p", **ui.GUIDE)
        yield (
            f"The exact {summary} error is {number(exact[p // 2 - 1])} with {p // 2} examples, "
            f"{number(exact[p - 1])} with {p}, and {number(exact[2 * p - 1])} with {2 * p}. "
            f"Simulated in {curves.trials} trials."
        )


# %% [markdown]
# Going from 20 examples to 40 raises the exact median from
# 1.0<!--= theory.error_quantile(0.5, 20, 40, 0.5) --> to
# 21.8<!--= theory.error_quantile(0.5, 40, 40, 0.5) -->. Ignoring the data and predicting zero would
# score 1.25<!--= theory.generalization_error(0, 40, 0.5) -->. And all the way up that slope the
# training error is exactly zero: those are the blue triangles on the bottom edge. It gives no
# warning at all.
#
# **Try this.**
#
# 1. **Drag *model size*.** The peak follows it. It sits at $n = p$: as many examples as parameters.
# 2. **Drag *signal*, then *noise*.** Signal lifts the left end of the curve, and does nothing from
#    the peak onward. Noise sets the height of the peak. At noise 0 there is no peak: every example
#    helps, and $p$ of them give the teacher's weights exactly.
# 3. **Press *reset*, choose *mean*, and press *new sample* a few times.** The tip of the
#    simulated peak never settles. Rare fits are so bad that one of them outweighs all the rest, and
#    within one example of $n = p$ the true mean is infinite. That is why we draw medians.
#
# ## Why there?
#
# With 40 examples and 40 parameters, just one fit passes through every point. To get there it must
# match the noise too, even along a direction that the examples barely explore.
#
# The **singular values** of the table `X` measure this. There is one for each of a set of
# perpendicular directions among the weights. A singular value $d$ says that moving the weights one
# unit in that direction moves the fitted answers by $d$. Now run that backwards. To absorb a unit
# of noise, the weights must move by $1/d$. A small singular value is an amplifier.
#
# On the left are the 40 weights of one fit, beside the teacher's, which are all equal. On the right
# are the singular values of its examples.


# %%
@explorer(
    Panel(x="input number", y="weight", xlim=(0, 41), ylim=(-1.5, 1.5)),
    Panel(x="direction", y="singular value", xlim=(0, 42), ylim=(0.005, 30), yscale="log"),
    n=Slider("examples", 10, 80, start=40),
    noise=Slider("noise", 0, 1, start=0.5, step=0.05),
)
def one_fit(left: Axes, right: Axes, n: int, noise: float, seed: int) -> str:
    X, y = linear_sample(80, 40, noise, seed=seed)
    w, _, _, d = np.linalg.lstsq(X[:n], y[:n])  # It gives the singular values too, largest first.
    truth = linear_weights(40)
    left.plot(np.arange(1, 41), w, label="fit", **ui.dots(ui.FIT, 6))
    left.plot(np.arange(1, 41), truth, label="truth", **ui.THEORY)
    right.plot(np.arange(1, len(d) + 1), d, **ui.dots(ui.GUIDE, 5))
    right.plot(len(d), d[-1], label="smallest", **ui.dots(ui.THEORY, 11))
    generalization = round(np.sum((w - truth) ** 2) + noise**2, 12)
    return (
        f"With {n} examples the smallest singular value is {number(d[-1])}, so noise in that "
        f"direction is multiplied by {number(1 / d[-1])}. This fit's generalization error is "
        f"{number(generalization)}."
    )


# %% [markdown]
# **Try this.**
#
# 1. **Drag *examples* down to 20, and step back up to 40.** Each new example opens one more
#    direction, but it mostly repeats what the others said, and there is less and less left to be
#    new. The smallest singular value dives, and the weights fly apart.
# 2. **Carry on to 80.** There are no more directions to open. Every example now firms up the weak
#    ones, and the weights come home.
# 3. **Go back to 40, and set *noise* to 0.** The singular values do not move, since they depend on
#    the inputs alone. The amplifier is still there, with nothing to amplify.
#
# ## Are clean measurements enough?
#
# Only if the model also sees everything that matters. Here the answers have no noise at all, and we
# use 40 examples for 40 parameters. The second teacher has one more input, which nobody measured.


# %%
def noiseless_trial(inputs: int, seed: int) -> float:
    X, y = linear_sample(n=40, p=inputs, noise=0, seed=seed)
    w = np.zeros(inputs)
    w[:40] = np.linalg.lstsq(X[:, :40], y)[0]  # The model sees the first 40 inputs.
    return float(np.sum((w - linear_weights(inputs)) ** 2))


for inputs in (40, 41):
    errors = [noiseless_trial(inputs, seed) for seed in range(200)]
    print(f"teacher with {inputs} inputs: median generalization error {np.median(errors):.2f}")

# %% [markdown]
# One input left out of 41, and a flawless fit turns into one that typically does worse than
# predicting zero, which scores 1 here. To a model, whatever it cannot see is noise. Real models
# always leave something out, so we should be able to find the peak in real data.
#
# ## The peak in a meat factory
#
# The Tecator data give the fat in 193<!--= len(meat.fat) --> pieces of meat, and the infrared light
# that each absorbs at 100 wavelengths, or *channels*. We predict the fat straight from the
# channels, with a weight for each and an intercept. Each trial shuffles the pieces, fits the first
# 1, 2, … 160, and tests on the last 33<!--= len(meat.fat) - 160 -->. Errors are divided by the
# variance of the fat, so 1 means no better than guessing the average.

# %%
meat = tecator()
fat = meat.fat / meat.fat.std()  # Only a change of units: it alters no fit.
pieces = np.arange(1, 161)
errors_panel = Panel(
    x="examples", y="error ÷ variance", xlim=(0, 162), ylim=(0.002, 50), yscale="log"
)


def channels(count: int) -> Array:
    """That many of the 100 channels, evenly spread."""
    return meat.spectra[:, np.linspace(0, 99, count).round().astype(int)]


@explorer(errors_panel, p=Slider("model size (channels)", 10, 100, start=100, step=5))
def meat_peak(ax: Axes, p: int, seed: int) -> Iterator[str]:
    for curves in refine(held_out_curves, channels(p), fat, 160, trials=100, piece=4, seed=seed):
        low, test, high = np.quantile(curves.test, [0.1, 0.5, 0.9], axis=0)
        ax.fill_between(pieces, low, high, color=ui.TEST["color"], **ui.BAND)
        ax.plot(pieces, test, label="test", markevery=5, **ui.TEST)
        ax.plot(pieces, np.median(curves.training, 0), label="training", **ui.TRAINING)
        ax.axvline(p + 1, label=f"{p + 1} parameters", **ui.GUIDE)
        yield (
            f"The median test error is {number(test[p // 2 - 1])} with {p // 2} examples, "
            f"{number(test[p])} with {p + 1}, and {number(test[-1])} with 160. "
            f"From {curves.trials} trials."
        )


# %% [markdown]
# These inputs are nothing like the teacher's. They are almost copies of each other, and no formula
# of ours applies. Yet there is the peak, at 101 examples: 100 channels and the intercept. A
# laboratory with 40 pieces has a useful instrument. One that worked on to 101 would do better to
# guess the average.
#
# **Drag *model size*.** The peak moves with the number of parameters, as it did for the teacher.
# Notice what this means at 101 examples: throwing away half of the channels is a large improvement.
#
# ## Whose fault is it?

# %%
predict("whose fault")

# %% [markdown]
# The weights blow up because we insist on the lowest possible training error, at any price. So let
# us name a price. **Ridge regression** minimises
#
# $$\text{training error} + \text{penalty} \times (\text{length of the weights})^2 .$$
#
# A direction that takes huge weights to gain a little is now not worth having. To choose the
# penalty, we leave out each training example in turn, and see which penalty predicts the missing
# ones best. The test pieces have no say. Both methods below get exactly the same examples.


# %%
@explorer(errors_panel, p=Slider("model size (channels)", 10, 100, start=100, step=5))
def meat_ridge(ax: Axes, p: int, seed: int) -> Iterator[str]:
    at = np.unique([5, 20, 40, 70, 130, 160, p + 1])
    for curves in refine(held_out_curves, channels(p), fat, 160, at, trials=60, piece=1, seed=seed):
        test, ridge = np.median(curves.test, 0), np.median(curves.ridge_test, 0)
        ax.plot(pieces, test, label="smallest norm", markevery=5, **ui.TEST)
        ax.plot(at, ridge, label="ridge", **ui.REMEDY)
        ax.axvline(p + 1, label=f"{p + 1} parameters", **ui.GUIDE)
        yield (
            f"With {p + 1} examples the median test error is {number(test[p])} for the "
            f"smallest-norm fit and {number(ridge[at == p + 1][0])} for ridge. "
            f"Trials: {curves.trials}."
        )


# %% [markdown]
# The peak is gone. At 101 examples, where the perfect fit is useless, the imperfect one is about
# as good as anything in the figure. The extra examples held information all along. What hurt was
# the way we used them.
#
# ## Exercises
#
# Replace each `raise NotImplementedError` with your own code, and run the cell to have it checked.
#
# **1. The shortest fit, by hand.** The first figure showed that the shortest weights are built from
# the examples' own inputs: $w = X^\top a$, with one number in $a$ for each example. Put that into
# $Xw = y$, solve for $a$ with `np.linalg.solve`, and return $w$. `X` has fewer rows than columns.


# %%
def shortest_fit(X: Array, y: Array) -> Array:
    raise NotImplementedError


check(shortest_fit)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def shortest_fit(X, y):
#     a = np.linalg.solve(X @ X.T, y)
#     return X.T @ a
# ```
#
# </details>
#
# **2. How far is the other side?** You `have` some examples, fewer than `p`. What is the smallest
# total, past the peak, at which the mean generalization error is lower than it is now? Reset the
# learning curve under *The experiment*, and guess from it for 20 examples. Then use
# `theory.generalization_error(n, p, noise)`.


# %%
def examples_to_recover(have: int, p: int, noise: float) -> int:
    raise NotImplementedError


check(examples_to_recover)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def examples_to_recover(have, p, noise):
#     now = theory.generalization_error(have, p, noise)
#     n = p + 1
#     while theory.generalization_error(n, p, noise) >= now:
#         n += 1
#     return n
# ```
#
# With 20 examples, 40 parameters and noise `0.5`, it takes
# 55<!--= examples_to_recover(20, 40, 0.5) -->. Every total in between is worse than stopping at 20.
#
# </details>
#
# **3. A warning that you *can* see.** The singular values need no teacher, and not even the
# answers. Noise of size 1 moves the weights by about $1/d$ along each direction, and the directions
# are perpendicular. Return the expected *squared* distance that it moves them in all.
# `np.linalg.svdvals(X)` gives the singular values.


# %%
def noise_gain(X: Array) -> float:
    raise NotImplementedError


check(noise_gain)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def noise_gain(X):
#     return np.sum(1 / np.linalg.svdvals(X) ** 2)
# ```
#
# Perpendicular moves add by Pythagoras. For the linear teacher, this gain times `noise**2` is what
# the noise in the sample adds to the generalization error, on average.
#
# </details>
#
# ## To take away
#
# 1. For the smallest-norm fit, more examples can raise the generalization error, up to a peak where
#    they equal the parameters, while the training error stays at zero.
# 2. The cause is a direction that the examples barely explore, which amplifies noise and anything
#    else that the model cannot explain.
# 3. The fault lies with minimising training error, not with the data: the right penalty removes the
#    peak.
#
# <details><summary>The exact formula, and where it comes from</summary>
#
# Write $\sigma$ for the noise and $r$ for the signal. The mean generalization error is
#
# $$\sigma^2 + r^2\left(1 - \frac{n}{p}\right) + \sigma^2\frac{n}{p-n-1} \quad (n \le p-2),
# \qquad \sigma^2 + \sigma^2\frac{p}{n-p-1} \quad (n \ge p+2).$$
#
# The first term is the floor. The term in $r$ is the signal that the fit misses: $n$ random
# examples span $n$ of the $p$ directions, and so catch a share $n/p$ of the teacher's weights. The
# last term is $\sigma^2 \sum 1/d^2$, from exercise 3. That sum is the trace of an inverse Wishart
# matrix, whose mean is $\min(n,p)/(|n-p|-1)$, and is infinite when $|n-p| \le 1$. The medians come
# from the full distribution of the error: see `help(theory.error_quantile)`.
#
# </details>
#
# **Read on.** [Lesson 3](03_bias_and_variance.ipynb) takes the peak apart. Amari (1995) reported a
# simple model whose generalization error rises with more examples, and drew the moral above. The
# linear teacher is our own way of showing it. Its formula is in Belkin, Hsu and Xu,
# [arXiv:1903.07571](https://arxiv.org/abs/1903.07571), and the cure in Nakkiran, Venkat, Kakade and
# Ma, [arXiv:2003.01897](https://arxiv.org/abs/2003.01897).
#
# *The spectra were recorded on a Tecator Infratec Food and Feed Analyzer, and are in the public
# domain. Rows that repeat an earlier one are left out.*

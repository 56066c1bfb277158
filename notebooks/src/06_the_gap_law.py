# %% [markdown]
# # 6. How far apart are the two errors?
#
# You know that your training error flatters you. But by how much: one percent, or half? It seems
# that this must depend on the model, the inputs and the truth. With enough examples, it depends on
# almost none of them.
#
# By the end of this lesson you will be able to estimate the error that you cannot see from the one
# that you can, and work out how many examples a job needs.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, logistic, theory, ui
from gengap.course import check, predict
from gengap.experiments import learning_curves, refine
from gengap.linear import polynomial, smallest_norm
from gengap.teachers import examples_of, linear_weights
from gengap.ui import Panel, Slider, explorer, number, repeat

predict("the other side")

# %% [markdown]
# ## Measuring the gap
#
# Take the linear teacher with noise 1, so that the noise floor is 1. Use many more examples than
# parameters, and average both errors over many samples.


# %%
def two_errors(n: int, p: int, seed: int) -> Array:
    truth = linear_weights(p)
    X, y = examples_of(truth, n, noise=1, seed=seed)
    w = smallest_norm(X, y).weights
    return np.array([np.mean((X @ w - y) ** 2), 1 + np.sum((w - truth) ** 2)])


for n, p in [(100, 10), (200, 10), (200, 20)]:
    training, generalization = np.mean([two_errors(n, p, seed) for seed in range(2000)], axis=0)
    print(f"p/n = {p}/{n}: training {training:.2f}, generalization {generalization:.2f}")

# %% [markdown]
# Only the ratio $p/n$ matters, and it counts twice. Each parameter soaks up one example's worth of
# noise, which lowers the training error. That same noise is now in the weights, where it raises
# the generalization error by as much again. This is the **gap law**:
#
# $$\text{training} \approx \text{noise}^2 \left(1 - \frac{p}{n}\right), \qquad
# \text{generalization} \approx \text{noise}^2 \left(1 + \frac{p}{n}\right).$$
#
# Below, it is drawn in black over simulated means. *Model size* changes the teacher too.


# %%
@explorer(
    Panel(x="examples", y="mean squared error", xlim=(0, 150), ylim=(0, 0.8)),
    p=Slider("model size (parameters)", 1, 25, start=10),
    noise=Slider("noise", 0.1, 0.7, start=0.5, step=0.05),
)
def law(ax: Axes, p: int, noise: float, seed: int) -> Iterator[str]:
    n = np.arange(p + 2, 151)
    for curves in refine(learning_curves, p, 150, noise, trials=400, seed=seed):
        training, generalization = curves.training.mean(0), curves.generalization.mean(0)
        ax.plot(n, generalization[n - 1], label="generalization", **ui.GENERALIZATION)
        ax.plot(n, noise**2 * (1 + p / n), label="law", **ui.THEORY)
        ax.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
        ax.plot(n, training[n - 1], label="training", **ui.TRAINING)
        ax.plot(n, noise**2 * (1 - p / n), **ui.THEORY)
        yield (
            f"With 150 examples the law gives a gap of {number(2 * noise**2 * p / 150)}. In "
            f"{curves.trials} trials it is {number(generalization[-1] - training[-1])}."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Look at the right half.** The two errors close in on the floor from opposite sides, like a
#    thing and its reflection.
# 2. **Drag *model size* from 10 to 20.** The gap doubles. **Drag *noise*:** everything stretches,
#    and the shape stays the same.
# 3. **Look at the left.** The training error obeys the law all the way. The generalization error
#    breaks away upward, on its way to the peak of lesson 2. The law is for $n$ well above $p$.
#
# ## It is not about straight lines
#
# Amari's point is that the law is *universal*. We test it on three models, each of the same form as
# its own teacher:
#
# - **Linear**, as above.
# - **Curved:** a polynomial in one evenly distributed input.
# - **Logistic:** the answers are yes or no, and the model gives the chance of yes: a weighted sum
#   of the inputs, $z$, squeezed into $1/(1 + e^{-z})$. Its error is not a square, but the **log
#   loss**: minus the logarithm of the chance that it gave to what happened. Its floor is the log
#   loss of the teacher itself. If some weights part every yes from every no, larger ones always fit
#   better still, so there is no finite fit.
#
# For log loss, the law puts the two errors $p/(2n)$ above and below the floor, so ½ takes the place
# of noise². To get all three on one plot, we divide each distance from the floor by what the law
# predicts. If the law holds, we should see the generalization errors at +1 and the training errors
# at −1.

# %%
ratios = np.array([4, 8, 16, 32, 64, 128])  # Examples for each parameter.


def squared_loss(X: Array, noise: Array, spread: Array) -> tuple[float, float]:
    """Distances from the floor ÷ noise². `spread` is each column's mean square on new inputs."""
    slip = np.linalg.solve(X.T @ X, X.T @ noise)  # Fitted weights minus the teacher's.
    return np.mean((X @ slip - noise) ** 2) - np.mean(noise**2), spread @ slip**2


def log_loss(X: Array, y: Array, truth: Array) -> tuple[float, float]:
    """Distances from the floor ÷ ½."""
    below, floor = logistic.error(truth, X, y), logistic.generalization_error(truth, truth)
    try:
        w = logistic.fit(X, y)
    except logistic.Separable:  # The weights grow for ever, and the training error goes to zero.
        return -2 * below, np.inf
    above = logistic.generalization_error(w, truth) - floor
    return 2 * (logistic.error(w, X, y) - below), 2 * above


def three_models(p: int, seed: int) -> Array:
    truth, most = linear_weights(p), p * 128
    X, y = examples_of(truth, most, noise=1, seed=seed)
    x, luck = np.random.default_rng((seed, 1)).random((2, most))
    noise, curved = y - X @ truth, polynomial(2 * x - 1, p)
    yes = 1.0 * (luck < 1 / (1 + np.exp(-X @ truth)))  # The logistic teacher's chance of yes.
    distances = [
        [
            squared_loss(X[:n], noise[:n], np.ones(p)),
            squared_loss(curved[:n], noise[:n], 1 / np.arange(1, 2 * p, 2)),
            log_loss(X[:n], yes[:n], truth),
        ]
        for n in p * ratios
    ]
    return np.transpose(distances) * ratios


@explorer(
    Panel(
        x="examples ÷ parameters", y="distance ÷ law", xlim=(3.5, 140), ylim=(-2, 4), xscale="log"
    ),
    p=Slider("model size (parameters)", 2, 8, start=5),
)
def universal(ax: Axes, p: int, seed: int) -> Iterator[str]:
    for results in repeat(three_models, p, trials=300, seed=seed):
        training, generalization = results.mean(axis=0)
        for i, (name, marker) in enumerate([("linear", "o"), ("curved", "D"), ("logistic", "P")]):
            look = ui.like(ui.FLAT, marker=marker, markersize=10, linewidth=1.5)
            ax.plot(ratios, generalization[i], label=name, **ui.GENERALIZATION | look)
            ax.plot(ratios, training[i], label="training" * (i == 0), **ui.TRAINING | look)
        ax.axhline(1, label="law", **ui.THEORY)
        ax.axhline(-1, **ui.THEORY)
        ax.axhline(0, label="noise floor", **ui.NOISE_FLOOR)
        yield (
            f"With {128 * p} examples, the three generalization errors are at "
            f"{', '.join(map(number, generalization[:, -1]))}. With {4 * p}, the inputs parted yes "
            f"from no in {np.isinf(results[:, 1, 2, 0]).mean():.0%} of the {len(results)} trials, "
            "and such a sample has no finite logistic fit."
        )


# %% [markdown]
# Three unlike problems, two kinds of error, and on the right they all settle on the same two lines.
# (Training errors are measured from the teacher's own error on the same examples. That averages to
# the floor, and takes out most of the luck.)
#
# **Try this.**
#
# 1. **Drag *model size*,** which changes teachers and models together. The right side stays put.
#    Nothing about a model matters there but its number of parameters.
# 2. **Look at the left.** With few examples, each model fails in its own way. A polynomial swings
#    wildly where a sample has left a gap. A logistic model that parts yes from no becomes
#    infinitely sure of itself, and one such sample makes the mean infinite.
#
# ## How many examples do I need?
#
# Turn the law round. To come within a share $\epsilon$ of the noise floor you need about
# $p/\epsilon$ examples. Ten examples for each parameter, the old rule of thumb, gets the linear
# teacher to within about 10%. (The figure above shows that other models may need more.) We can
# check this against the exact formula, and simulated fits.


# %%
def excess(n: int, p: int, seed: int) -> float:
    return float(100 * (two_errors(n, p, seed)[1] - 1))


@explorer(
    Panel(
        x="examples",
        y="% above the floor",
        xlim=(5, 1500),
        ylim=(1, 500),
        xscale="log",
        yscale="log",
    ),
    wanted=Slider("% above the floor", 2, 100, start=10, step=2),
    p=Slider("model size (parameters)", 5, 25, start=10),
)
def budget(ax: Axes, wanted: int, p: int, seed: int) -> Iterator[str]:
    by_law = round(100 * p / wanted)
    needed = int(np.ceil(100 * p / wanted)) + p + 1
    n = np.geomspace(p + 2, 1500, 40).round()
    exact = 100 * (theory.generalization_error(n, p, noise=1) - 1)
    for errors in repeat(excess, needed, p, trials=1000, seed=seed):
        ax.plot(n, exact, label="exact", **ui.THEORY)
        ax.plot([5, 1500], [100 * p / 5, 100 * p / 1500], label="law", linestyle="--", **ui.THEORY)
        ax.plot([5, needed, needed], [wanted, wanted, 1], **ui.GUIDE)
        ax.plot(needed, errors.mean(), label="simulated", **ui.dots(ui.GENERALIZATION, 11))
        yield (
            f"To come within {wanted}% of the floor, the law asks for {by_law} examples and the "
            f"exact formula for {needed}. With that many, {len(errors)} trials average "
            f"{errors.mean():.1f}%."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Ask for 16%, then 8%, then 4%, then 2%.** Each halving about doubles the bill.
# 2. **Ask for 100%.** The law says that $p$ examples will do. That is the very top of the peak.
#    The exact formula always asks for $p + 1$ more than the law, which matters only when $n$ is
#    small.
#
# ## Exercises
#
# **1. The error that you cannot see.** In practice you do not know the noise. Use both halves of
# the law to get rid of it, and estimate the generalization error from the training error.


# %%
def unseen_error(training: float, n: int, p: int) -> float:
    raise NotImplementedError


check(unseen_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def unseen_error(training, n, p):
#     floor = training / (1 - p / n)
#     return floor * (1 + p / n)
# ```
#
# This is Akaike's *final prediction error*.
#
# </details>
#
# **2. A pilot study.** You fitted `p` parameters to `n` examples, and got this training error. By
# the law, how many examples in all would bring the generalization error down to `target`? Return
# the number unrounded, or `np.inf` if no number would do.


# %%
def examples_for(target: float, training: float, n: int, p: int) -> float:
    raise NotImplementedError


check(examples_for)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def examples_for(target, training, n, p):
#     floor = training / (1 - p / n)
#     return p * floor / (target - floor) if target > floor else np.inf
# ```
#
# </details>
#
# ## To take away
#
# 1. With many examples, the two errors lie on average equally far below and above the floor, at a
#    distance that goes as $p/n$.
# 2. This holds for very different models and errors, if the model can match its teacher, noise
#    included, and has just one best set of weights.
# 3. With only a few examples for each parameter, the real gap is larger, and can be far larger.
#
# <details><summary>Why so many models obey it</summary>
#
# Near the teacher's weights, any smooth error is a bowl, with some matrix of curvatures $Q$. A
# sample tilts the bowl by a random slope $g$, the mean of $n$ examples' slopes, whose covariance is
# $G/n$. The fit slides to the tilted bowl's bottom, a step $-Q^{-1}g$. On the tilted bowl, which is
# the training error, it has gone down by $g^\top Q^{-1} g/2$. On the true bowl it has gone *up* by
# the same amount. That is the reflection, and on average each distance is
#
# $$\frac{\operatorname{tr}(GQ^{-1})}{2n}.$$
#
# If the model can match its teacher, $G = Q$ for log loss, and the trace is just $p$. For squared
# error, $G = 2\sigma^2 Q$, if the noise is $\sigma$ at every input. The argument needs a bowl with
# one lowest point, and a step so short that it stays where the bowl is a parabola.
#
# </details>
#
# **Read on.** [Lesson 7](07_choosing_a_model.ipynb) chooses a model by this law, and repairs it for
# models that cannot match their teacher. The law is in Amari and Murata, *Neural Computation* 5
# (1993), 140–153, and is the starting point of Amari (1995).

# %% [markdown]
# # 4. What do a penalty and stopping early have in common?
#
# One colleague cures overfitting by adding a penalty on large weights. Another just stops the
# training before it has finished. The first sounds like mathematics, and the second like
# impatience. Why do they get nearly the same answer?
#
# By the end of this lesson you will be able to turn a training time into a penalty and back, and
# say what the right penalty does to the peak of lesson 2.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, theory, ui
from gengap.course import check, predict
from gengap.linear import Paths
from gengap.teachers import examples_of, linear_weights
from gengap.ui import Panel, Slider, explorer, number, repeat

predict("training longer")

# %% [markdown]
# ## Two ways of holding back
#
# We return to the worst place in lesson 2: the linear teacher, with 40 examples for 40 parameters.
#
# **Ridge** minimises training error + penalty × (length of the weights)². One linear system
# solves it.
#
# **Gradient descent** starts with every weight at zero, and takes small steps downhill on the
# training error. The *rate* sets the size of a step, and we call rate × steps the training
# **time**. Left to run for ever, it arrives at the smallest-norm fit.

# %%
truth = linear_weights(40)
X, y = examples_of(truth, n=40, noise=0.5)


def ridge(X: Array, y: Array, penalty: float) -> Array:
    n, p = X.shape
    return np.linalg.solve(X.T @ X / n + penalty * np.eye(p), X.T @ y / n)


def descend(X: Array, y: Array, time: float, rate: float = 0.05) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(round(time / rate)):
        w = w + rate * X.T @ (y - X @ w) / len(y)
    return w


for name, w in [
    ("smallest norm", np.linalg.lstsq(X, y)[0]),
    ("penalty 0.25", ridge(X, y, 0.25)),
    ("time 2.5", descend(X, y, 2.5)),
]:
    print(f"{name:14} generalization error {np.sum((w - truth) ** 2) + 0.5**2:.2f}")

# %% [markdown]
# ## The penalty
#
# On the left are the weights of one fit. On the right are both errors, averaged over many samples,
# for every penalty. (`Paths` gets all the penalties from one decomposition.) The black curve is a
# formula for very large $n$ and $p$; you can judge how well it does at 40.

# %%
settings = np.geomspace(0.001, 1000, 37)  # Penalties here, and times in the next figure.
weights_panel = Panel(x="input number", y="weight", xlim=(0, 41), ylim=(-1, 1.3))


def both_errors(method: str, noise: float, seed: int) -> Array:
    X, y = examples_of(truth, 40, noise, seed)
    W = getattr(Paths(X, y), method)(settings)  # A row of weights for each setting.
    return np.array([np.mean((W @ X.T - y) ** 2, 1), np.sum((W - truth) ** 2, 1) + noise**2])


def show(left: Axes, right: Axes, w: Array, errors: Array, formula: Array, at: float) -> None:
    left.plot(np.arange(1, 41), w, label="fit", **ui.dots(ui.FIT, 6))
    left.plot([1, 40], truth[:2], label="truth", **ui.THEORY)
    right.plot(settings, errors[:, 1].mean(0), label="generalization", **ui.GENERALIZATION)
    right.plot(settings, formula, label="formula", **ui.THEORY)
    right.plot(settings, errors[:, 0].mean(0), label="training", **ui.TRAINING)
    right.axvline(at, label="this fit", **ui.GUIDE)


@explorer(
    weights_panel,
    Panel(x="penalty", y="mean squared error", xlim=(0.001, 1000), ylim=(0, 2.5), xscale="log"),
    penalty=Slider("penalty", 0.001, 1000, start=0.01, step=0.2, log=True),
    noise=Slider("noise", 0, 1, start=0.5, step=0.05),
)
def penalised(left: Axes, right: Axes, penalty: float, noise: float, seed: int) -> Iterator[str]:
    w = ridge(*examples_of(truth, 40, noise, seed), penalty)
    formula = theory.ridge_error(40, 40, noise, settings)
    for errors in repeat(both_errors, "ridge", noise, seed=seed):  # A row for each trial so far.
        show(left, right, w, errors, formula, penalty)
        yield (
            f"At penalty {number(penalty)} the formula gives a generalization error of "
            f"{number(theory.ridge_error(40, 40, noise, penalty))}. The best penalty is "
            f"{number(theory.best_penalty(40, 40, noise))}. Simulated in {len(errors)} trials."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Drag *penalty* from end to end.** At the left the weights scatter widely around the truth:
#    variance. At the right they are all crushed to zero: bias. The best fit lies between, and its
#    weights are on average too small. A little bias has bought a lot of calm.
# 2. **Drag *noise*.** The valley moves right as the noise grows. With no noise, it is best to have
#    no penalty.
#
# ## The clock
#
# Here is the same experiment with no penalty at all. The axis is now training time. Drag *time* to
# the far left, and press *play*.


# %%
@explorer(
    weights_panel,
    Panel(x="time", y="mean squared error", xlim=(0.001, 1000), ylim=(0, 2.5), xscale="log"),
    time=Slider("time", 0.001, 1000, start=100, step=0.2, log=True, play=True),
    noise=Slider("noise", 0, 1, start=0.5, step=0.05),
)
def stopped(left: Axes, right: Axes, time: float, noise: float, seed: int) -> Iterator[str]:
    w = Paths(*examples_of(truth, 40, noise, seed)).flow(time)  # Descent, in very small steps.
    formula = theory.flow_error(40, 40, noise, settings)
    for errors in repeat(both_errors, "flow", noise, seed=seed):
        show(left, right, w, errors, formula, time)
        yield (
            f"At time {number(time)} the formula gives a generalization error of "
            f"{number(theory.flow_error(40, 40, noise, time))}. Simulated in {len(errors)} trials."
        )


# %% [markdown]
# The training error falls for ever. The generalization error turns round, and from then on each
# step does harm. This is **overtraining**.
#
# **Try this.**
#
# 1. **Compare this figure with the last,** with *noise* at `0.5` in both. It is nearly its mirror
#    image. The lowest error is
#    0.65<!--= theory.flow_error(40, 40, 0.5, np.geomspace(1, 10, 200)).min() --> here, and
#    0.64<!--= theory.ridge_error(40, 40, 0.5, 0.25) --> there.
# 2. **Raise *noise*.** The turn comes sooner. Set it to 0, and there is no turn.
#
# ## Why they agree
#
# Lesson 2 split the weights into directions, each with a singular value $d$. Call $d^2/n$ the
# direction's **strength**. Descent moves quickly along strong directions and slowly along weak
# ones, so at time $t$ it has learnt those stronger than about $1/t$. Ridge keeps those stronger
# than about the penalty. Both are *filters*: they keep some share of the smallest-norm fit in each
# direction, and the weak, noise-amplifying ones go first. For strength $s$, the share is $1 -
# e^{-ts}$ for descent, and $s/(s + \text{penalty})$ for ridge.
#
# Here there are just two weights, and the second input varies much less than the first. The penalty
# is tied to the slider: it is always 1 ÷ time. On the left, the weights travel from zero towards
# the least-squares fit: by descent along the thick path, and by ridge along the thin one.

# %%
strengths = np.geomspace(0.003, 10, 40)


@explorer(
    Panel(x="first weight", y="second weight", xlim=(-0.1, 1.5), ylim=(-0.2, 1.8)),
    Panel(x="strength", y="share kept", xlim=(0.003, 10), ylim=(0, 1.03), xscale="log"),
    time=Slider("time", 0.1, 1000, start=4, log=True, play=True),
)
def two_weights(left: Axes, right: Axes, time: float, seed: int) -> str:
    X, y = examples_of([1, 0.25], n=60, noise=0.3, seed=seed)
    paths = Paths(X * [1, 0.25], y)  # The teacher's weights are now 1 and 1.
    so_far = np.geomspace(0.001, time, 40)
    by_time, by_penalty = ui.like(ui.FIT, linewidth=4), ui.like(ui.REMEDY, markevery=[-1])
    for whole in (paths.flow(settings), paths.ridge(settings)):
        left.plot(*whole.T, alpha=0.4, **ui.GUIDE)
    left.plot(*paths.flow(so_far).T, marker="o", markersize=10, markevery=[-1], **by_time)
    left.plot(*paths.ridge(1 / so_far).T, **by_penalty)
    left.plot(*paths.ridge(0), label="least squares", **ui.dots(ui.TRAINING, 10))
    right.plot(strengths, 1 - np.exp(-time * strengths), label="descent", **by_time)
    right.plot(strengths, strengths / (strengths + 1 / time), label="ridge", **by_penalty)
    weak, strong = np.sort(paths.strengths)
    right.axvline(weak, label="weak", **ui.GUIDE)
    right.axvline(strong, label="strong", **ui.GUIDE)
    return (
        f"At time {number(time)}, descent keeps {1 - np.exp(-time * strong):.0%} of the strong "
        f"direction and {1 - np.exp(-time * weak):.0%} of the weak. Ridge keeps "
        f"{strong / (strong + 1 / time):.0%} and {weak / (weak + 1 / time):.0%}."
    )


# %% [markdown]
# **Drag *time* to the far left, and press *play*.** Both paths run along the strong direction
# first, and only then turn to climb the weak one. On the right, both filters slide past the two
# strengths in step.
#
# They are cousins and not twins: descent's filter is steeper. So *time ≈ 1 ÷ penalty* is only a
# guide. In the figures above, the best penalty was 0.25<!--= theory.best_penalty(40, 40, 0.5) -->,
# which suggests a time of 4. The best time is really
# 2.5<!--= min(np.arange(1, 5, 0.01), key=lambda t: theory.flow_error(40, 40, 0.5, t)) -->.
#
# ## More data, made safe
#
# For this teacher the best penalty is known: $p \times \text{noise}^2 \div (n \times
# \text{signal}^2)$. The more examples, the less you need. Here is the learning curve of lesson 2
# again, with that penalty at every $n$. The slider multiplies it, so 1 is the best.

# %%
n = np.arange(4, 101, 4)


def growing(factor: float, noise: float, seed: int) -> Array:
    X, y = examples_of(truth, 100, noise, seed)
    penalties = factor * theory.best_penalty(n, 40, noise)
    W = [ridge(X[:k], y[:k], penalty) for k, penalty in zip(n, penalties, strict=True)]
    return np.sum((W - truth) ** 2, axis=1) + noise**2


@explorer(
    Panel(x="examples", y="mean squared error", xlim=(0, 100), ylim=(0, 2)),
    factor=Slider("penalty ÷ best penalty", 0.001, 10, start=1, step=0.2, log=True),
    noise=Slider("noise", 0.1, 1, start=0.5, step=0.05),
)
def tamed(ax: Axes, factor: float, noise: float, seed: int) -> Iterator[str]:
    formula = theory.ridge_error(n, 40, noise, factor * theory.best_penalty(n, 40, noise))
    for errors in repeat(growing, factor, noise, seed=seed):
        ax.plot(n, errors.mean(axis=0), label="generalization", **ui.GENERALIZATION)
        ax.plot(n, formula, label="formula", **ui.THEORY)
        ax.plot(n, errors[0], label="one sample", **ui.dots(ui.GENERALIZATION))
        ax.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
        yield (
            f"The mean error is {errors[:, 4].mean():.2f} with 20 examples, "
            f"{errors[:, 9].mean():.2f} with 40, and {errors[:, 19].mean():.2f} with 80. "
            f"Simulated in {len(errors)} trials."
        )


# %% [markdown]
# On average, every example now helps. That is a theorem for this teacher, and it has limits.
#
# **Try this.**
#
# 1. **Follow the dots, and press *new sample*.** A single sample still wobbles: four unlucky
#    examples can set it back.
# 2. **Lower the penalty to `0.01` of the best.** The peak returns. It is not enough to have a
#    penalty. It must be about right, and we found it by knowing the teacher.
#
# ## Exercises
#
# **1. A filter by hand.** Each step of descent closes a share rate × strength of the distance that
# is *left* along a direction. What share of the whole distance is covered after some `steps`?


# %%
def share_learnt(strength: float, rate: float, steps: int) -> float:
    raise NotImplementedError


check(share_learnt)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def share_learnt(strength, rate, steps):
#     return 1 - (1 - rate * strength) ** steps
# ```
#
# As the steps get smaller this becomes $1 - e^{-\text{time} \times \text{strength}}$, the thick
# curve in the figure of filters.
#
# </details>
#
# **2. Ridge as a filter.** With `U, d, Vh = np.linalg.svd(X, full_matrices=False)`, the
# smallest-norm fit is `Vh.T @ (U.T @ y / d)`: a number for each direction, turned back into
# weights. Keep a share strength ÷ (strength + penalty) of each number, and return the weights.


# %%
def ridge_by_filter(X: Array, y: Array, penalty: float) -> Array:
    raise NotImplementedError


check(ridge_by_filter)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def ridge_by_filter(X, y, penalty):
#     U, d, Vh = np.linalg.svd(X, full_matrices=False)
#     strength = d**2 / len(y)
#     return Vh.T @ (strength / (strength + penalty) * (U.T @ y / d))
# ```
#
# </details>
#
# ## To take away
#
# 1. With noisy examples, training for too long can overfit, just as too large a model can.
# 2. Stopping at time $t$ is much like a penalty of $1/t$: both drop the weak directions.
# 3. With the best penalty at each $n$, more examples never hurt this teacher on average.
#
# <details><summary>Where the best penalty comes from</summary>
#
# Take a direction of strength $s$, and keep a share $f$ of it. The teacher's weight along it has
# mean square $r^2/p$, where $r$ is the signal, and we lose $1 - f$ of that. Noise $\sigma$ adds an
# error of mean square $\sigma^2/(ns)$, and we keep $f$ of that. The cost is
#
# $$(1-f)^2\frac{r^2}{p} + f^2\frac{\sigma^2}{ns}, \qquad \text{which is least at} \qquad
# f = \frac{s}{s + p\sigma^2/(nr^2)}.$$
#
# That is ridge's filter, with one and the same penalty for every direction.
#
# </details>
#
# **Read on.** [Lesson 5](05_validation_wears_out.ipynb) tunes a model without knowing the teacher.
# The likeness of descent and ridge is made exact by Ali, Kolter and Tibshirani,
# [arXiv:1810.10082](https://arxiv.org/abs/1810.10082), and point 3 is proved by Nakkiran, Venkat,
# Kakade and Ma, [arXiv:2003.01897](https://arxiv.org/abs/2003.01897).

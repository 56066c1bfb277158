# %% [markdown]
# # 7. Can I choose a model without holding data back?
#
# You have forty examples, and every one was hard to get. Setting ten aside for validation hurts.
# But lesson 6 says that the gap between the two errors is predictable. So why not add it to the
# training error, and choose the model for which the sum is lowest?
#
# By the end of this lesson you will be able to do that, and know the three ways in which it goes
# wrong.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, selection, ui
from gengap.course import check, predict
from gengap.nested import fits_by_size
from gengap.teachers import examples_of
from gengap.ui import Choice, Panel, Slider, explorer, number, repeat

predict("true size")

# %% [markdown]
# ## The gap law as a rule
#
# Our teacher has twenty inputs, lined up from the most promising to the least. Only the first five
# matter, but the model does not know that. A model of size $p$ uses the first $p$, so here size
# changes only the model.
#
# When $p/n$ is small, the gap law gives generalization error ≈ training error × $(1 + 2p/n)$. Take
# the logarithm and multiply by $n$: neither changes which model wins. Since
# $\ln(1 + x) \approx x$ for small $x$, we get
#
# $$n \ln(\text{training error}) + 2p.$$
#
# That is **Akaike's information criterion**, AIC. It is the gap law and nothing more.

# %%
truth, sizes = np.r_[1, 0.8, 0.6, 0.5, 0.4, np.zeros(15)], np.arange(1, 21)

X, y = examples_of(truth, n=70, noise=0.5)
training = np.mean((X @ fits_by_size(X, y) - y[:, None]) ** 2, axis=0)
aic = 70 * np.log(training) + 2 * sizes
print(f"Training error chooses size {sizes[training.argmin()]}; AIC, size {sizes[aic.argmin()]}.")

# %% [markdown]
# AIC has relations. Each starts from the training error, and charges for size. The first three add
# their charge to $n \ln(\text{training error})$, and the last two enlarge the error itself.
#
# | Rule | What it charges |
# | :-- | :-- |
# | **AIC** | 2 for each parameter |
# | **AICc** | The same for large $n$, but far more as $p$ nears $n$. The *c* is for corrected |
# | **BIC** | $\ln n$ for each parameter. It aims to find the true size, not to estimate the error |
# | **NIC** | A gap measured from the fit's own misses. More on this below |
# | **Leave-one-out** | Each miss is enlarged, as in lesson 5 |
#
# In the figure we undo the logarithm, so that each rule reads as an error and can be held against
# the truth. For AIC that gives training error × $e^{2p/n}$.

# %%
rules = ("AIC", "AICc", "BIC", "NIC", "leave-one-out")


def estimates(X: Array, y: Array) -> Array:
    """A row for each rule. The library's criteria count the noise as a parameter; we undo that."""
    scores, n = selection.by_size(X, y), len(y)
    logs = np.array([scores.aic - 2, scores.aicc - 2, scores.bic - np.log(n)]) / n
    return np.vstack([np.exp(logs), scores.nic, scores.leave_one_out])


@explorer(
    Panel(x="model size", y="mean squared error", xlim=(1, 20), ylim=(0.03, 5), yscale="log"),
    n=Slider("examples", 22, 440, start=44, log=True),
    noise=Slider("noise", 0.2, 1.5, start=0.5, step=0.1),
    rule=Choice("rule", *rules),
)
def corrected(ax: Axes, n: int, noise: float, rule: str, seed: int) -> str:
    X, y = examples_of(truth, n, noise, seed)
    weights, estimate = fits_by_size(X, y), estimates(X, y)[rules.index(rule)]
    generalization = np.sum((weights - truth[:, None]) ** 2, axis=0) + noise**2
    chosen = estimate.argmin()
    ax.plot(sizes, generalization, label="generalization", **ui.GENERALIZATION)
    ax.plot(sizes, estimate, label=rule, markevery=2, **ui.REMEDY)
    ax.plot(sizes, np.mean((X @ weights - y[:, None]) ** 2, 0), label="training", **ui.TRAINING)
    ax.axvline(sizes[chosen], label="chosen", **ui.GUIDE)
    remark = " At size 20, AICc is infinite: too few examples are spare."
    return (
        f"By {rule}, size {sizes[chosen]} is best, with an error of {number(estimate[chosen])}. "
        f"That fit's generalization error is {number(generalization[chosen])}."
        f"{remark if np.isinf(estimate).any() else ''}"
    )


# %% [markdown]
# **Try this.**
#
# 1. **Press *new sample* a few times.** The charge bends the falling training error into a U, from
#    the training examples alone. But the U floats up and down with the sample's luck, and its floor
#    is flat enough for the lowest point to wander.
# 2. **Drag *examples* down to 22, and press again.** The training error plunges as $p$ nears $n$,
#    and a charge of 2 cannot hold it. In most samples AIC chooses a model much too large, with a
#    wonderful estimate and a dreadful error. The gap law fails at small $n$, and AIC with it.
# 3. **Stay there, and choose *AICc*.** It knows about the peak, and keeps away.
#
# ## How often is each rule right?
#
# One sample proves nothing. Each row below counts the sizes that a rule chooses in 400 samples.


# %%
def choices(n: int, noise: float, seed: int) -> Array:
    return 1.0 + estimates(*examples_of(truth, n, noise, seed)).argmin(axis=1)


@explorer(
    Panel(x="size chosen", y="", xlim=(0.5, 20.5), ylim=(-0.1, 5), rows=rules),
    n=Slider("examples", 22, 440, start=70, log=True),
    noise=Slider("noise", 0.5, 2, start=0.5, step=0.25),
)
def how_often(ax: Axes, n: int, noise: float, seed: int) -> Iterator[str]:
    for chosen in repeat(choices, n, noise, trials=400, seed=seed):
        shares = np.mean(chosen[..., None] == sizes, axis=0)
        for row, share in enumerate(shares):
            bars = {"baseline": row, "fill": True, "color": ui.FIT["color"], "linewidth": 0}
            ax.axhline(row, label=f"{share[4]:.0%} pick 5", **ui.GUIDE)
            ax.stairs(row + 0.95 * share, np.arange(0.5, 21), **bars)
        ax.axvline(5, label="true size", **ui.GUIDE)
        yield (
            f"In {len(chosen)} trials, AIC chooses the true size {shares[0, 4]:.0%} of the time, "
            f"and 15 or more {shares[0, 14:].sum():.0%} of the time. "
            f"BIC chooses the true size {shares[2, 4]:.0%} of the time."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Raise *examples* to 440.** BIC closes in on the true size. The other four stall at about
#    seven times in ten, however many examples you give them. A useless input gains more than its
#    charge of 2 quite often, by luck. They do not mind: with so many examples, a spare parameter
#    costs almost nothing, and error is all that they care about.
# 2. **Go down to 22.** AIC, BIC and NIC pile up at the far right, on the slope of the peak. NIC
#    suffers first, even at 70: it measures the gap by the misses, which overfitting has shrunk.
# 3. **Go back to 70 examples, and raise *noise* to `1.5`.** BIC loses its lead. In about half of
#    the samples, its higher charge makes it drop an input that really matters.
#
# ## When the model is wrong
#
# The law assumed that the model can match its teacher. Real models cannot. Amari and his colleagues
# showed that the gap then keeps its form, but $p$ is replaced by an **effective number of
# parameters**. It comes from two matrices. $G$ says how much the examples disagree about which way
# the weights should move, and $Q$ says how firmly the error holds the weights in place:
#
# $$\text{generalization error} \approx \text{training error} + \operatorname{tr}(GQ^{-1})/n.$$
#
# (The *trace*, tr, is the sum of a matrix's diagonal.) This is the **network information
# criterion**, NIC. Both matrices can be estimated from the training examples.


# %%
def nic_gap(X: Array, misses: Array) -> float:
    slopes = 2 * misses[:, None] * X  # Of each example's squared miss, against each weight.
    G, Q = slopes.T @ slopes / len(X), 2 * X.T @ X / len(X)
    return float(np.trace(np.linalg.solve(Q, G)) / len(X))


# %% [markdown]
# We fit a straight line, with two parameters, to a teacher that bends: $y = \text{bend} \times x^2
# + \text{noise}$. The right panel gives the gap as a number of parameters: the $p$ that the plain
# law would need, to get it right. By NIC, that is $\operatorname{tr}(GQ^{-1})$ divided by twice the
# error. The black curve is its exact value for very large $n$.

# %%
bends = np.linspace(0, 1, 6)


def bent_sample(n: int, seed: int) -> tuple[Array, Array]:
    x, noise = np.random.default_rng(seed).standard_normal((n, 2)).T
    return x, 0.5 * noise


def effective_sizes(n: int, seed: int) -> Array:
    x, noise = bent_sample(n, seed)
    X, Y = np.c_[np.ones(n), x], np.outer(x**2, bends) + noise[:, None]
    W, best = np.linalg.lstsq(X, Y)[0], np.outer([1, 0], bends)  # The best line is level.
    below = np.mean((X @ best - Y) ** 2 - (X @ W - Y) ** 2, axis=0)
    above = np.sum((W - best) ** 2, axis=0)
    by_nic = [nic_gap(X, misses) for misses in (X @ W - Y).T]
    return n * np.array([below + above, by_nic]) / (2 * (0.5**2 + 2 * bends**2))


@explorer(
    Panel(x="input", y="answer", xlim=(-3.5, 3.5), ylim=(-2, 8)),
    Panel(x="bend", y="effective parameters", xlim=(0, 1), ylim=(0, 7)),
    bend=Slider("bend", 0, 1, start=0.6, step=0.05),
    n=Slider("examples", 20, 1000, start=500, step=20),
)
def wrong_model(left: Axes, right: Axes, bend: float, n: int, seed: int) -> Iterator[str]:
    x, noise = bent_sample(n, seed)
    y, ends = bend * x**2 + noise, np.array([-3.5, 3.5])
    fine = np.linspace(0, 1, 21)
    exact = (24 * fine**2 + 4 * 0.5**2) / (4 * fine**2 + 2 * 0.5**2)
    for results in repeat(effective_sizes, n, trials=1000, seed=seed):
        left.plot(x[:60], y[:60], label="some examples", **ui.dots(ui.EXAMPLES, 5))
        left.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), label="fit", **ui.FIT)
        measured, by_nic = results.mean(axis=0)
        right.plot(fine, exact, label="formula", **ui.THEORY)
        right.plot(bends, measured, label="measured", **ui.dots(ui.GENERALIZATION, 10))
        right.plot(bends, by_nic, label="NIC", **ui.REMEDY)
        right.axhline(2, label="AIC", **ui.GUIDE)
        right.axvline(bend, **ui.GUIDE)
        yield (
            f"With a bend of {number(bend)} and very many examples, 2 parameters open as wide a "
            f"gap as {np.interp(bend, fine, exact):.1f} would in a right model. "
            f"Simulated in {len(results)} trials."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Set *bend* to 0.** The model is right, and everyone agrees on 2.
# 2. **Raise it to 1.** The largest misses now fall on the outermost examples, which are just the
#    ones that can tilt the line. The gap is nearly three times what AIC allows for. NIC follows it.
# 3. **Drag *examples* down to 20.** NIC falls well short. A small sample seldom holds the rare
#    examples that matter, and NIC cannot count what it has not seen.
#
# ## Exercises
#
# **1. AIC by hand.** `training[0]` is the training error at size 1, `training[1]` at size 2, and so
# on. Return the size that AIC chooses.


# %%
def aic_size(training: Array, n: int) -> int:
    raise NotImplementedError


check(aic_size)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def aic_size(training, n):
#     sizes = np.arange(1, len(training) + 1)
#     return sizes[np.argmin(n * np.log(training) + 2 * sizes)]
# ```
#
# </details>
#
# **2. Earning its place.** A rule scores $n \ln(\text{training error}) + \text{charge} \times p$.
# By what share must one more parameter lower the training error, just to break even?


# %%
def break_even(n: int, charge: float) -> float:
    raise NotImplementedError


check(break_even)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def break_even(n, charge):
#     return 1 - np.exp(-charge / n)
# ```
#
# With 100 examples, AIC asks for 2.0%<!--= break_even(100, 2) --> and BIC for
# 4.5%<!--= break_even(100, np.log(100)) -->. By the gap law, a useless parameter gains about 1% on
# average.
#
# </details>
#
# ## To take away
#
# 1. AIC is the training error corrected by the gap law, and needs no examples held back.
# 2. It fails near $n = p$, where AICc or leave-one-out is safer; and for a wrong model, NIC's
#    effective number should replace $p$.
# 3. Every rule is noisy, so the size that it chooses is a good guess and not a discovery.
#
# <details><summary>The bent teacher, exactly</summary>
#
# With bend $b$, noise $\sigma$ and a standard normal input, the best line is level, at height $b$.
# Its miss is $e = b(x^2 - 1) + \text{noise}$, with mean square $L = 2b^2 + \sigma^2$. Here $Q =
# 2I$, and the diagonal of $G$ holds $4\mathrm{E}[e^2] = 4L$ and $4\mathrm{E}[e^2x^2] = 4(10b^2 +
# \sigma^2)$. So $\operatorname{tr}(GQ^{-1}) = 24b^2 + 4\sigma^2$. A right model would have $2Lp$,
# so the effective number is $(24b^2 + 4\sigma^2)/2L$. It runs from 2 towards 6.
#
# </details>
#
# **Read on.** We tried all of these rules with fewer parameters than examples.
# [Lesson 8](08_past_the_peak.ipynb) goes further. AIC is from Akaike, *IEEE Transactions on
# Automatic Control* 19 (1974); AICc from Hurvich and Tsai, *Biometrika* 76 (1989); and NIC from
# Murata, Yoshizawa and Amari, *IEEE Transactions on Neural Networks* 5 (1994).

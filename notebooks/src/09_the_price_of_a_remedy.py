# %% [markdown]
# # 9. Which remedy, and when?
#
# You now know several cures for overfitting, and each has its admirers. A cautious person might use
# one always, just in case. Is that wise? What does a remedy do when you did not need it?
#
# By the end of this lesson you will be able to say when early stopping pays, and run a fair contest
# between remedies, including one of your own.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gengap import Array, remedies, theory, ui
from gengap.course import check, predict
from gengap.teachers import examples_of, linear_weights
from gengap.tournament import compare, play
from gengap.trainers import Stop, gradient_descent, stop_early
from gengap.ui import Choice, Panel, Slider, explorer, number, repeat

predict("just in case")

# %% [markdown]
# ## Early stopping, for real
#
# In lesson 4 the teacher told us when to stop. Without one, we hold some examples back, and watch
# the validation error as we train. When it has failed to improve for a set number of steps, the
# **patience**, we stop, and go back to the best weights that we saw.
#
# The teacher in this lesson is linear, with 20 inputs. No remedy can touch the noise floor, so we
# score only the **excess**: the generalization error above the floor.

# %%
truth = linear_weights(20)


def excess(w: Array) -> float:
    return float(np.sum((w - truth) ** 2))


def stopped_early(X: Array, y: Array) -> Stop:
    cut = len(y) * 3 // 4
    trainer = gradient_descent(X[:cut], y[:cut])  # It hands over the weights, step after step.
    return stop_early(trainer, lambda w: np.mean((X[cut:] @ w - y[cut:]) ** 2), patience=6)


for n in (24, 400):
    X, y = examples_of(truth, n, noise=1)
    stop, to_the_end = stopped_early(X, y), np.linalg.lstsq(X, y)[0]
    print(f"{n} examples: stopped at step {stop.last_step}, and kept step {stop.step}.")
    print(f"    Excess {excess(stop.weights):.3f}, against {excess(to_the_end):.3f} with no stop.")

# %% [markdown]
# Step 0 is the start, with every weight at zero. Near the peak, even that can beat the full fit.
#
# Notice what we compare with. Someone who does not stop early needs no validation set, so they get
# to train on *all* the examples. That is the price of the remedy in its usual form, which keeps the
# weights that it stopped at and does not train again.
#
# The figure repeats this on many samples. (It takes very small steps, and looks at the validation
# error at ever longer intervals; the patience counts those looks.) On each sample, it divides the
# excess with early stopping by the excess without. Below 1, stopping won. The curve is the typical
# ratio: the **geometric mean**, which averages logarithms, so that a halving and a doubling cancel.
# The band is its **95% interval**, about two standard errors each way. Nineteen times in twenty,
# such a band holds the value that endless trials would give.

# %%
counts = [10, 20, 30, 60, 160, 640]


def by_examples(share: float, noise: float, seed: int) -> Array:
    X, y = examples_of(truth, counts[-1], noise, seed)
    stopped = [excess(remedies.early_stopping(X[:n], y[:n], share)) for n in counts]
    return np.array([stopped, [excess(remedies.nothing(X[:n], y[:n])) for n in counts]])


def show_ratio(ax: Axes, x: ArrayLike, stopped: Array, to_the_end: Array) -> Array:
    result = compare(stopped, to_the_end)
    ax.fill_between(x, result.low, result.high, color=ui.REMEDY["color"], **ui.BAND)
    ax.plot(x, result.ratio, label="early stopping", **ui.REMEDY)
    ax.axhline(1, label="no stopping", **ui.THEORY)
    return result.ratio


@explorer(
    Panel(
        x="examples", y="ratio of excess", xlim=(9, 700), ylim=(0.1, 5), xscale="log", yscale="log"
    ),
    share=Slider("validation share", 0.05, 0.6, start=0.25, step=0.05),
    noise=Slider("noise", 0.1, 2, start=0.5, step=0.1),
)
def when(ax: Axes, share: float, noise: float, seed: int) -> Iterator[str]:
    for results in repeat(by_examples, share, noise, seed=seed):
        show_ratio(ax, counts, results[:, 0], results[:, 1])
        ax.axvline(20, label="n = p", **ui.GUIDE)
        wins = np.mean(results[:, 0] < results[:, 1], axis=0)
        yield (
            f"In {len(results)} trials, early stopping wins {wins[0]:.0%} of the time with 10 "
            f"examples, {wins[1]:.0%} with 20, {wins[3]:.0%} with 60, and {wins[5]:.0%} with 640."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Look at $n = p$.** Early stopping wins by so much that it leaves the frame.
# 2. **Look to the right.** With plenty of examples it *loses*, and more examples do not bring the
#    ratio to 1. There was hardly any overtraining to prevent, and we paid a quarter of our
#    examples.
# 3. **Raise *noise* to 2.** The region where it wins spreads out both ways. Lower it to `0.1`, and
#    only the peak is left.
#
# ## How much to hold back?
#
# Hold back little, and you stop at the wrong moment. Hold back much, and you have little to learn
# from. Amari and his colleagues found the best share when examples are plentiful:
# $1/(1 + \sqrt{2p - 1})$, or roughly $1/\sqrt{2p}$. For 20 parameters that is
# 14%<!--= theory.best_validation_share(20) -->, and for 5000 it is only
# 1%<!--= theory.best_validation_share(5000) -->. A validation set has just one number to choose,
# the time, while the training set must fix all $p$. The noise here is 1.

# %%
shares = np.array([0.03, 0.07, 0.14, 0.25, 0.4, 0.6])


def by_share(n: int, seed: int) -> Array:
    X, y = examples_of(truth, n, noise=1, seed=seed)
    fits = [remedies.early_stopping(X, y, share) for share in shares]
    return np.array([excess(w) for w in [*fits, remedies.nothing(X, y)]])


@explorer(
    Panel(x="validation share", y="ratio of excess", xlim=(0, 0.62), ylim=(0, 2.5)),
    n=Slider("examples", 30, 600, start=600, log=True),
)
def how_much(ax: Axes, n: int, seed: int) -> Iterator[str]:
    for results in repeat(by_share, n, trials=400, seed=seed):
        ratio = show_ratio(ax, shares, results[:, :-1], results[:, -1:])
        ax.axvline(theory.best_validation_share(20), label="best for large n", **ui.GUIDE)
        yield (
            f"With {n} examples, the best of these shares is {shares[ratio.argmin()]:.0%}, with "
            f"{number(ratio.min())} times the excess of not stopping. From {len(results)} trials."
        )


# %% [markdown]
# **Try this.**
#
# 1. **At 600 examples,** the valley lies close to the formula. Even its bottom is above 1: with
#    this much data, the best way to stop early is not to.
# 2. **Drag down to 30.** Stopping now wins at every share, and the best is much larger than the
#    formula says. The valley is also very flat, so the choice matters little.
#
# ## The tournament
#
# A fair contest has three rules. Everyone gets the same examples. Everyone tunes on those examples
# alone. And results are compared sample by sample, so that a hard sample counts against nobody.
#
# | Entrant | What it does |
# | :-- | :-- |
# | nothing | The smallest-norm fit |
# | early stopping | Holds back a quarter, as above, and never trains on it |
# | ridge | Chooses its penalty by leave-one-out |
# | AIC selection | Keeps the first few inputs, and lets AICc say how many |
# | averaging | Averages twenty fits to random parts of the sample, sized by validation |
# | input noise | Trains on copies with noise added to the inputs. A quarter chooses how much |
# | oracle | Ridge, tuned by peeking at the teacher. **It cheats**, and is only a yardstick |
# | yours | The function below. Change it, and run the cell again |


# %%
def yours(X: Array, y: Array) -> Array:
    """Examples in, weights out. This one simply shrinks the smallest-norm fit by a fifth."""
    return 0.8 * np.linalg.lstsq(X, y)[0]


entrants = remedies.ALL | {"yours": yours}
names = (*entrants, "oracle (cheats)")
three = np.r_[linear_weights(3), np.zeros(17)]
teachers = {"all": truth, "first three": three, "last three": three[::-1]}


def one_round(teacher: str, n: int, noise: float, seed: int) -> Array:
    return play(entrants, *examples_of(teachers[teacher], n, noise, seed), teachers[teacher])


@explorer(
    Panel(x="ratio of excess", y="", xlim=(0.02, 20), ylim=(-0.6, 7.6), xscale="log", rows=names),
    n=Slider("examples", 10, 200, start=25, step=5),
    noise=Slider("noise", 0.1, 2, start=0.5, step=0.1),
    teacher=Choice("inputs that matter", *teachers),
    baseline=Choice("compared with", "nothing", "ridge"),
)
def contest(
    ax: Axes, n: int, noise: float, teacher: str, baseline: str, seed: int
) -> Iterator[str]:
    rows = np.arange(len(names))
    for errors in repeat(one_round, teacher, n, noise, seed=seed):
        result = compare(errors, errors[:, [names.index(baseline)]])
        ax.hlines(rows, result.low, result.high, color=ui.REMEDY["color"], lw=14, alpha=0.3)
        ax.plot(result.ratio[:-1], rows[:-1], label="_entrants", **ui.dots(ui.REMEDY, 6))
        ax.plot(result.ratio[-1], rows[-1], label="_oracle", **ui.dots(ui.GUIDE, 7))
        ax.axvline(1, label=baseline, **ui.GUIDE)
        best = result.ratio[:-1].argmin()
        lead = (
            f"{names[best]}, at {number(result.ratio[best])} ({number(result.low[best])} to "
            f"{number(result.high[best])}) times the excess of {baseline}"
        )
        lowest = f"{baseline} itself" if names[best] == baseline else lead
        yield f"Lowest among the honest entrants: {lowest}. From {len(errors)} trials."


# %% [markdown]
# Further left is better. Each bar is a 95% interval. One that crosses the line means that these
# trials cannot tell the entrant from the baseline.
#
# **Try this.**
#
# 1. **Start near the peak, at 25 examples.** Stopping, ridge, averaging and input noise all win
#    clearly. **Compare with *ridge*** to tell them apart: early stopping is behind, by the examples
#    that it gave up.
# 2. **Compare with *nothing* again, and raise *examples* to 200.** Little is left to win, even for
#    the oracle. Ridge notices, and all but switches itself off. Early stopping still pays its
#    quarter.
# 3. **Back at 25, let only the *first three* inputs matter.** AIC selection beats everyone, the
#    oracle included. **Now choose the *last three*.** It is the worst of the remedies. A remedy is
#    a bet about the teacher, and none wins every bet.
#
# This is where the tournament stops holding, too. Its teachers are linear, with independent inputs.
# It shows you how to compare remedies, and does not settle the matter for your own data.
#
# ## Exercises
#
# **1. The stopping rule.** Given the validation error at steps 0, 1, 2, …, return the step whose
# weights are kept. Stop once `patience` steps in a row have failed to *beat* the best so far.


# %%
def step_kept(validation: Array, patience: int) -> int:
    raise NotImplementedError


check(step_kept)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def step_kept(validation, patience):
#     best = 0
#     for step, error in enumerate(validation):
#         if error < validation[best]:
#             best = step
#         elif step - best >= patience:
#             break
#     return best
# ```
#
# </details>
#
# **2. Pair by pair.** `a` and `b` are two remedies' scores on the same samples. Return the standard
# error of their mean difference. (Lesson 1 defined the standard error.)


# %%
def paired_error(a: Array, b: Array) -> float:
    raise NotImplementedError


check(paired_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def paired_error(a, b):
#     return np.std(a - b, ddof=1) / np.sqrt(len(a))
# ```
#
# The tournament does this with the logarithms of the errors. At the peak, the smallest-norm fit's
# error itself has no finite mean.
#
# </details>
#
# **3. Enter the contest.** This one has no check but the figure. Rewrite `yours` so that, at 25
# examples, it beats ridge on both the *first three* and the *last three*. Could it sort the inputs
# first, by how well each goes with the answers?
#
# <details><summary>Solution</summary>
#
# ```python
# def yours(X, y):
#     w, kept = np.zeros(X.shape[1]), np.argsort(-abs(y @ X))[:6]
#     w[kept] = remedies.ridge(X[:, kept], y)
#     return w
# ```
#
# The order of the inputs no longer matters to it, so both teachers are alike. But it bets that few
# inputs matter: try it on *all*. And ridge is tuned here after the screening, which is the leak of
# lesson 5. That makes its penalty too small, though it cannot flatter the tournament's score.
#
# </details>
#
# ## To take away
#
# 1. Early stopping is paid for in examples: it wins near $n = p$ or under heavy noise, and loses
#    when examples are plentiful.
# 2. The best share to hold back tends to about $1/\sqrt{2p}$, and is larger when examples are few.
# 3. No remedy wins for every teacher, so compare them on the same samples, with intervals.
#
# <details><summary>Where the best share comes from</summary>
#
# For large $n$, Amari and his colleagues found that holding back a share $v$ leaves an excess of
#
# $$\frac{\sigma^2}{n}\left(\frac{p - 1/2}{1 - v} + \frac{1}{2v}\right),$$
#
# with noise $\sigma$. The first term is the gap law for the examples that are left to train on. The
# second is the cost of stopping at the wrong moment. The sum is least at $v = 1/(1 + \sqrt{2p-1})$,
# and even there it is more than $\sigma^2 p/n$, the excess without stopping.
#
# </details>
#
# **Read on.** [Lesson 10](10_training_a_network.ipynb) takes these remedies to a network. Amari,
# Murata, Müller, Finke and Yang, *IEEE Transactions on Neural Networks* 8 (1997), 985–996, give the
# theory of early stopping. Amari (1995) weighs it against the other remedies.

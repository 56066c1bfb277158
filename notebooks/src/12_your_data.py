# %% [markdown]
# # 12. Am I overfitting, and would more data help?
#
# You have a table of your own, and no teacher. Another season in the field would double it. Before
# you go, you would like to know whether the inputs predict anything, whether a network is worth the
# trouble, and whether those extra rows would change the answer.
#
# By the end of this lesson you will have asked those questions of your own table, and will know how
# far to trust the replies. In a hurry? The form is under *Your table*, below.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import stdtrit

from gengap import Array, diagnose, ui
from gengap.course import check, predict
from gengap.reservoir import reservoir
from gengap.tables.form import Form
from gengap.teachers import examples_of, linear_weights
from gengap.ui import Panel, Slider, explorer, number, repeat

predict("many splits")

# %% [markdown]
# ## How sure can one table make you?
#
# Lesson 11 said to use many splits. Each gives a test error, and it is tempting to treat those as
# separate measurements, with a standard error of $s/\sqrt{k}$ for $k$ splits whose standard
# deviation is $s$. But they are all cut from the same rows. If your table happens to be an easy
# one, every split is easy.
#
# Nadeau and Bengio's correction replaces $1/k$ by $1/k$ + test rows ÷ training rows. However many
# splits you take, the second term stays. We try both on the linear teacher, holding out a fifth of
# the examples each time.

# %%
truth = linear_weights(5)


def split_errors(X: Array, y: Array, train: int, splits: int, seed: int) -> Array:
    """The training and the test error of least squares, on each of many random splits."""
    rows = np.random.default_rng((seed, 1)).random((splits, len(y))).argsort()
    A, b = X[rows[:, :train]], y[rows[:, :train]]
    W = np.linalg.solve(A.mT @ A, np.vecmat(b, A)[..., None])[..., 0]
    squares = np.take_along_axis((W @ X.T - y) ** 2, rows, axis=1)
    return np.array([squares[:, :train].mean(axis=1), squares[:, train:].mean(axis=1)])


def intervals(n: int, splits: int, seed: int) -> Array:
    """One table's estimate, and the reach of each 95% interval, ÷ the true error of its fit."""
    X, y = examples_of(truth, n, noise=1, seed=seed)
    tests = split_errors(X, y, n * 4 // 5, splits, seed)[1]
    shares = np.array([1 / splits, 1 / splits + 1 / 4])  # The naive one, and the corrected.
    reaches = stdtrit(splits - 1, 0.975) * tests.std(ddof=1) * np.sqrt(shares)  # About 2 × each.
    return np.r_[tests.mean(), reaches] / (1 + np.sum((np.linalg.lstsq(X, y)[0] - truth) ** 2))


# %%
@explorer(
    Panel(x="table (naive)", y="estimate ÷ truth", xlim=(0, 31), ylim=(0.2, 2)),
    Panel(x="table (corrected)", y="", xlim=(0, 31), ylim=(0.2, 2)),
    splits=Slider("splits", 5, 60, start=20, step=5),
    n=Slider("examples", 30, 300, start=90, step=10),
)
def coverage(left: Axes, right: Axes, splits: int, n: int, seed: int) -> Iterator[str]:
    for results in repeat(intervals, n, splits, trials=300, seed=seed):
        middle, reaches = results[:, 0], results[:, 1:].T
        holds = abs(middle - 1) < reaches
        for ax, reach, held in zip((left, right), reaches, holds, strict=True):
            x = np.arange(1, len(shown := middle[:30]) + 1)
            ax.vlines(x, shown - reach[:30], shown + reach[:30], color=ui.TEST["color"], lw=3)
            name = "misses" * (ax is right)
            ax.plot(x[~held[:30]], shown[~held[:30]], label=name, **ui.dots(ui.REMEDY, 7))
            ax.axhline(1, label="truth" * (ax is right), **ui.THEORY)
        yield (
            f"Over {len(results)} tables, the naive 95% interval holds the true error "
            f"{holds[0].mean():.0%} of the time, and the corrected one {holds[1].mean():.0%}."
        )


# %% [markdown]
# Each bar is the interval from one table. A diamond marks one that misses the truth.
#
# **Try this.**
#
# 1. **Drag *splits* to 60.** The naive bars shrink, each around its own wrong answer, and most of
#    them miss. The corrected bars hardly change. Computing cannot stand in for collecting.
# 2. **Go back to 20 splits, and raise *examples* instead.** Now the corrected bars shrink too, and
#    still hold the truth.
#
# ## Would more examples help?
#
# You cannot see the learning curve beyond your last example. But you can see its beginning, by
# fitting parts of the table. And the gap law of lesson 6 says where it is heading: if you already
# have many examples for each parameter, the two errors will meet about halfway between where they
# are now. Then **half the gap is all that more examples can buy.** (Near the peak, they buy far
# more.)
#
# Here a linear model with 10 parameters faces a teacher that may have a nonlinear part. The squares
# and the dashes use only your table. The thick curve is the future, which only a simulation can
# show.


# %%
def bent(n: int, noise: float, bend: float, seed: int) -> tuple[Array, Array]:
    X, y = examples_of(linear_weights(10), n, noise, seed)
    return X, y + bend * np.sign(X[:, 0] * X[:, 1])  # No linear model can follow this part.


@explorer(
    Panel(x="examples", y="mean squared error", xlim=(14, 2000), ylim=(0, 1.5), xscale="log"),
    n=Slider("examples", 30, 600, start=50, step=10),
    noise=Slider("noise", 0.2, 0.8, start=0.7, step=0.05),
    bend=Slider("nonlinear part", 0, 0.8, start=0, step=0.05),
)
def outlook(ax: Axes, n: int, noise: float, bend: float, seed: int) -> str:
    X, y = bent(2000, noise, bend, seed)
    parts, later = (np.geomspace(a, b, 5).astype(int) for a, b in [(16, 0.9 * n), (n, 2000)])
    training, test = np.mean([split_errors(X[:n], y[:n], k, 12, seed) for k in parts], axis=2).T
    fits = [np.linalg.solve(X[:k].T @ X[:k], y[:k] @ X[:k]) for k in later]
    future = np.sum((fits - linear_weights(10)) ** 2, axis=1) + noise**2 + bend**2
    halfway = (training[-1] + test[-1]) / 2
    ax.plot(later, future, label="generalization", **ui.GENERALIZATION)
    ax.plot(parts, test, label="test", **ui.TEST)
    ax.plot(parts, training, label="training", **ui.TRAINING)
    ax.plot([parts[-1], 2000], [halfway] * 2, label="halfway", **ui.like(ui.FIT, linewidth=1.5))
    ax.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
    ax.axvline(n, label="your table", **ui.GUIDE)
    return (
        f"Your {n} examples show a test error of {number(test[-1])}, heading for about "
        f"{number(halfway)}. With 2,000 the generalization error would be {number(future[-1])}."
    )


# %% [markdown]
# **Try this.**
#
# 1. **Compare 50 examples with 400.** A wide gap promises a gain. A narrow one says that the field
#    season would be wasted on this model.
# 2. **Raise the *nonlinear part*.** The two errors still meet, but above the noise floor. From your
#    table alone, that looks just like more noise. The way to tell is to try a more flexible model.
# 3. **Press *reset*, and then *new sample*.** With 50 examples the forecast is often out by a
#    quarter. A lucky table even forecasts an error below the noise floor, which it cannot see.
#
# ## Your table
#
# `diagnose` puts all this together. It compares three models on the same splits: the **mean**,
# which ignores the inputs; **regression**, with a penalty; and an ensemble of **networks**. Its
# winner is the simplest that is not clearly beaten.

# %% [markdown] slideshow={"slide_type": "skip"}
# Here it is on the simulated reservoir.

# %% tags=["nbval-ignore-output"] slideshow={"slide_type": "skip"}
water = reservoir(600)
names = ["phosphorus", "nitrogen", "Secchi depth", "turbidity", "pH", "conductivity", "carbon"]
example = (10 ** pd.DataFrame(water.X, columns=names)).assign(pH=water.X[:, 4]).round(2)
example.insert(0, "date", pd.date_range("1975-01-01", periods=600, freq="30D"))
example["simulated chlorophyll"] = (10**water.y).round(2)

result = diagnose(example, "simulated chlorophyll")
result  # noqa: B018

# %% [markdown] slideshow={"slide_type": "skip"}
# **Now yours.** Upload a CSV, text or spreadsheet file, or type its path. It needs one example in
# each row. The file is never changed, and goes no further than the computer that runs this
# notebook. Read what the form says it has read, choose the **target**, which is the column to
# predict, and press *diagnose*.
#
# - Leave out any input that you will not have at the moment of predicting.
# - A **time** column makes the splits go by blocks of time, and a **group** column keeps each site
#   or subject on one side, as in lesson 11. Check that the report found the right ones.
# - A **log scale** suits a target whose misses are best thought of as factors.

# %% slideshow={"slide_type": "skip"}
form = Form(example)

# %% [markdown]
# ## Where the verdict stops holding
#
# A verdict is only as honest as its splits. Here are five series that wander at random, with
# nothing whatever between them. We ask whether four of them predict the fifth: once with their
# dates, and once with the dates thrown away.

# %%
walks = pd.DataFrame(np.random.default_rng(0).standard_normal((240, 5)).cumsum(axis=0))
walks.columns = pd.Index(["a", "b", "c", "d", "target"])
dated = walks.assign(date=pd.date_range("2020-01-01", periods=240))

for name, table in [("With dates", dated), ("Without", walks)]:
    print(f"{name}, the winner is the {diagnose(table, 'target').winner}.")

# %% [markdown]
# Without dates, the network can tell *when* a row is from, and looks up its neighbours. Nothing in
# the test errors marks this as cheating. You know how your rows were collected, and the program
# does not. Nor can any split tell you about lakes unlike those in the table, or about what *causes*
# what. And if you try twenty targets and report the best, you are back in lesson 5.
#
# ## Exercises
#
# **1. An honest standard error.** Given the test `errors` of some random splits, each with `train`
# training rows and `test` test rows, return the corrected standard error of their mean.


# %%
def corrected_error(errors: Array, train: int, test: int) -> float:
    raise NotImplementedError


check(corrected_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def corrected_error(errors, train, test):
#     return np.std(errors, ddof=1) * np.sqrt(1 / len(errors) + test / train)
# ```
#
# </details>
#
# **2. Is the season worth it?** Given the `training` and `test` errors now, use the gap law to
# forecast the test error with `factor` times as many examples.


# %%
def forecast(training: float, test: float, factor: float) -> float:
    raise NotImplementedError


check(forecast)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def forecast(training, test, factor):
#     halfway = (training + test) / 2
#     return halfway + (test - halfway) / factor
# ```
#
# Doubling the examples buys only a quarter of the present gap.
#
# </details>
#
# ## To take away
#
# 1. Splits of one table share its luck, so more splits cannot make you sure. Only more rows can.
# 2. Well past the peak, more rows can lower the test error by about half the gap. The rest takes
#    better inputs, cleaner measurements or a more flexible model.
# 3. Prefer the simplest model that is not clearly beaten, on splits that respect how the rows came.
#
# **Read on.** Nadeau and Bengio, *Inference for the Generalization Error*, *Machine Learning* 52
# (2003), 239–281. That is the end of the course. The [playground](playground.ipynb) has its main
# effects on one screen.

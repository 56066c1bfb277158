# %% [markdown]
# # 11. Does a network beat regression on my lake?
#
# Algae turn a lake green, and the pigment **chlorophyll-a** measures how much of them there is.
# Karul and Soyupak asked whether a network predicts it from the chemistry of the water better than
# linear regression does. You have a few hundred measurements and the same question. You try both on
# one split, and the network wins. Can you publish?
#
# By the end of this lesson you will be able to run that comparison so that its answer lasts.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, datasets, recipe, ui
from gengap.course import check, predict
from gengap.linear import smallest_norm
from gengap.reservoir import reservoir
from gengap.rows import Part
from gengap.ui import Choice, Panel, Slider, explorer, number, repeat

predict("one split")

# %% [markdown]
# ## The water
#
# There are seven inputs: phosphorus, nitrogen, Secchi depth (how far down you can see), turbidity,
# pH, conductivity and organic carbon. Such amounts range over factors of a thousand, so all but pH
# are taken as logarithms. So is the answer: an error of `0.09` is a typical miss of `0.3` in
# log₁₀, which is a factor of two.
#
# Karul and Soyupak's data are not public. This lesson opens on a **simulated reservoir**, visited
# monthly, which needs no network connection. The *data* control switches the lesson to 1,086 **real
# lakes** from the US Environmental Protection Agency's survey of 2007. That downloads one small
# file, once. If you have the file already, give its path to `datasets.lakes` below.

# %%
source = Choice("data", "simulated reservoir", "real lakes", linked=True)
simulated = reservoir(1086)


def deal(data: str, n: int, split: int) -> tuple[Part, Part, Part]:
    water = datasets.lakes() if data == "real lakes" else simulated
    rows = np.random.default_rng(split).choice(1086, n, replace=False)
    return recipe.split(water.X[rows], water.y[rows], seed=split)


def regression(train: Part, validation: Part, X: Array, quadratic: bool = False) -> Array:
    """It has no use for validation examples, so in fairness it trains on those too."""
    inputs, y = np.vstack([train.X, validation.X, X]), np.append(train.y, validation.y)
    inputs -= inputs[: len(y)].mean(axis=0)
    if quadratic:  # Every square and every product of two inputs, as 28 more columns.
        i, j = np.triu_indices(7)
        inputs = np.hstack([inputs, inputs[:, i] * inputs[:, j]])
    return smallest_norm(inputs[: len(y)], y, intercept=True).predict(inputs[len(y) :])


train, validation, test = deal("simulated reservoir", 1086, split=0)
model = recipe.early_stopping(train, validation, hidden=10, seed=0)
print(model)
print(f"Simulated test error: network {model.error(test):.3f}", end=", ")
print(f"regression {np.mean((regression(train, validation, test.X) - test.y) ** 2):.3f}.")

# %% [markdown]
# ## One split
#
# That is the whole recipe of lesson 10. "7-10-1" means 7 inputs, 10 hidden units and one output. On
# the left, each square is a test example, turned back into micrograms a litre. On the right is the
# record of training.


# %%
def measured_panel(data: str) -> Panel:
    x, limits = f"{'measured' if data == 'real lakes' else 'simulated'} (µg/L)", (0.2, 900)
    return Panel(x=x, y="predicted (µg/L)", xlim=limits, ylim=limits, xscale="log", yscale="log")


def steps_panel(data: str) -> Panel:
    x = f"step ({data.split()[0]} data)"
    return Panel(x=x, y="mean squared error", xlim=(0, 20), ylim=(0.02, 2), yscale="log")


@explorer(
    measured_panel,
    steps_panel,
    n=Slider("examples", 60, 1080, start=120, step=60),
    hidden=Slider("model size (hidden units)", 1, 12, start=10),
    split=Slider("split", 0, 40, start=0),
    data=source,
)
def one_split(left: Axes, right: Axes, n: int, hidden: int, split: int, data: str) -> str:
    train, validation, test = deal(data, n, split)
    model = recipe.early_stopping(train, validation, hidden, seed=split)
    predicted = model.predict(test.X)
    ours, linear = (
        np.mean((guess - test.y) ** 2)
        for guess in (predicted, regression(train, validation, test.X))
    )
    left.plot([0.2, 900], [0.2, 900], **ui.GUIDE)
    left.plot(10**test.y, 10**predicted, label="test", **ui.dots(ui.TEST, 6 if n < 400 else 4))
    right.plot(model.curve(test), label="test", markevery=2, **ui.TEST)
    right.plot(model.curve(validation), label="validation", **ui.VALIDATION)
    right.plot(model.curve(train), label="training", **ui.TRAINING)
    right.axhline(linear, label="regression", **ui.like(ui.FIT, linewidth=1.5))
    right.axvline(model.runs[0].step, label="kept", **ui.GUIDE)
    return (
        f"{data.capitalize()}, split {split}: the network's test error is {number(ours)} and "
        f"regression's is {number(linear)}. {'The network' if ours < linear else 'Regression'} "
        f"wins, on these {len(test.y)} test examples."
    )


# %% [markdown]
# **Try this.**
#
# 1. **Step through *split*.** Each draws 120 examples and deals them out afresh. The winner keeps
#    changing. Whichever model you hoped for, some split will crown it.
# 2. **Raise *examples* to 1080, and step again.** Now the network wins nearly every time. Even so,
#    look at the scatter: the better model still misses by a factor of two, as a matter of course.
#
# ## A poor split
#
# Validation and test examples are meant to be two samples of the same thing, so their curves should
# keep together. Karul and Soyupak distrust a split where they part. But small sets always differ a
# little. How much is too much?
#
# `recipe.check_split` trains for 20 steps and finds the largest ratio between the two curves. Then
# it shuffles the held-out examples between the two sets 199 times, to see how often chance does as
# much. Here the test examples went to another laboratory, which may read high.


# %%
@explorer(
    steps_panel,
    factor=Slider("laboratory's factor", 1, 4, start=1, step=0.25),
    n=Slider("examples", 120, 600, start=360, step=60),
    data=source,
)
def poor_split(ax: Axes, factor: float, n: int, data: str, seed: int) -> str:
    train, validation, (X, y) = deal(data, n, seed)
    found = recipe.check_split(train, validation, (X, y + np.log10(factor)), hidden=3, seed=seed)
    ax.plot(found.test, label="test", **ui.TEST)
    ax.plot(found.validation, label="validation", **ui.VALIDATION)
    return (
        f"{data.capitalize()}: chance parts the curves this far in {found.chance:.1%} of shuffles. "
        + ("The split is flagged as poor." if found.poor else "That is no cause for alarm.")
    )


# %% [markdown]
# **Try this.**
#
# 1. **Leave the factor at 1, and press *new sample*.** Nothing is wrong, yet the curves differ, and
#    their lowest points seldom agree. The check raises a false alarm about one time in twenty.
# 2. **Raise it to 4.** The test curve lifts away, and the split is flagged. The cure is to find the
#    cause. If you deal again until the flag clears, you have chosen by the test examples.
#
# ## Twenty splits
#
# One split is one measurement. So take twenty, and compare the models on each, as in lesson 9. Two
# rivals join in. **Quadratic regression** adds the squares and products of the inputs. An
# **ensemble** averages the predictions of ten networks that differ only in their starting weights.


# %%
def show_rows(ax: Axes, ratios: list[Array], middles: list[float]) -> None:
    for row, values in enumerate(ratios):
        heights = row + np.linspace(-0.25, 0.25, len(values))  # Spread out, so that all show.
        ax.plot(values, heights, label="_" * row + "one split", **ui.dots(ui.TEST, 5))
    ax.plot(middles, range(len(ratios)), label="all together", **ui.dots(ui.REMEDY, 11))


def ratio_panel(data: str) -> Panel:
    x, rows = f"test error ÷ regression's ({data})", ("ensemble", "one network", "quadratic")
    return Panel(x=x, y="", xlim=(0.3, 4), ylim=(-0.5, 2.5), xscale="log", rows=rows)


@explorer(
    ratio_panel,
    n=Slider("examples", 60, 1080, start=120, step=60),
    hidden=Slider("model size (hidden units)", 1, 12, start=10),
    data=source,
)
def many_splits(ax: Axes, n: int, hidden: int, data: str, seed: int) -> Iterator[str]:
    errors = np.full((4, 20), np.nan)  # Ensemble, one network, quadratic, linear.
    for split in range(20):
        train, validation, test = deal(data, n, 20 * seed + split)
        rivals = [regression(train, validation, test.X, quadratic) for quadratic in (True, False)]
        members = []
        for member in range(10):
            model = recipe.early_stopping(train, validation, hidden, seed=10 * split + member)
            members.append(model.predict(test.X))
            if member == 9 or member == split == 0:
                guesses = np.array([np.mean(members, axis=0), members[0], *rivals])
                errors[:, split] = np.mean((guesses - test.y) ** 2, axis=1)
                overall = np.nansum(errors[:3], axis=1) / np.nansum(errors[3])
                show_rows(ax, list(errors[:3] / errors[3]), list(overall))
                ax.axvline(1, label="regression", **ui.GUIDE)
                wins = np.sum(errors[:3] < errors[3], axis=1)
                yield (
                    f"{data.capitalize()}. Wins over regression in {split + 1} splits: quadratic "
                    f"{wins[2]}, one network {wins[1]}, ensemble {wins[0]}. The ensemble of "
                    f"{member + 1} has {overall[0]:.0%} of regression's error."
                )


# %% [markdown]
# **Try this.**
#
# 1. **At 120 examples,** one network *loses* to regression more often than it wins. It has 91
#    parameters and 60 training examples. The ensemble is much better than its members, whose
#    accidents cancel. More often than not, it narrowly beats regression.
# 2. **At 1080,** the network wins, and the ensemble wins by more. But in a typical split, quadratic
#    regression gets most of one network's gain. That part was a little curvature, and no more.
#
# So the answer to our question is "it depends on how many examples you have", and the paper should
# show this figure. These splits share examples, so they are not twenty independent trials. Lesson
# 12 allows for that.
#
# ## Where a random split lies
#
# Our real lakes were each measured once. If you visit *one* lake every day, today's water is much
# like yesterday's. After a random split, each test example has near twins among the training
# examples, and the network can score well by remembering them. The cure is to split in **blocks**
# of time.
#
# Only a simulation can show the harm, because it lets us score each network on fresh years too.


# %%
def flattery(spacing: float, seed: int) -> Array:
    """Test error ÷ the error in other years, after a split in blocks and after a random one."""
    water, fresh = reservoir(300, spacing, 2 * seed), reservoir(300, seed=2 * seed + 1)
    ratios = []
    for time in (np.arange(300), None):
        train, validation, test = recipe.split(water.X, water.y, seed, time=time)
        model = recipe.early_stopping(train, validation, hidden=10, seed=seed)
        ratios.append(model.error(test) / model.error((fresh.X, fresh.y)))
    return np.array(ratios)


@explorer(
    Panel(
        x="test error ÷ error in other years (simulated)",
        y="",
        xlim=(0.03, 5),
        ylim=(-0.5, 1.5),
        xscale="log",
        rows=("in blocks", "at random"),
    ),
    spacing=Slider("days between visits", 1, 100, start=2, log=True, step=0.25),
)
def in_blocks(ax: Axes, spacing: int, seed: int) -> Iterator[str]:
    for ratios in repeat(flattery, spacing, trials=60, seed=seed, first=1):
        blocks, random = np.median(ratios, axis=0)
        show_rows(ax, list(ratios.T), [blocks, random])
        ax.axvline(1, label="honest", **ui.GUIDE)
        yield (
            f"Simulated reservoir, medians of {len(ratios)} trials: a random split reports "
            f"{random:.0%} of the true error, and a split in blocks {blocks:.0%}."
        )


# %% [markdown]
# **Try this.**
#
# 1. **With a visit every 2 days,** the random split reports about half of the true error. The
#    check of curves cannot catch this, since the validation examples are flattered just as much.
#    Blocks do far better. They still flatter somewhat: two years have not seen all weathers.
# 2. **Drag to 100 days.** The water forgets between visits, and both splits are honest.
#
# The same goes for several examples from one site or one patient: `recipe.split(..., groups=...)`
# keeps each together.
#
# ## A published result, repeated
#
# Can the recipe match an expert? H. H. Thodberg, at first with C. Borggaard, published test errors
# for the Tecator meat of lesson 1. He used all 215 rows, repeats included: 129 to train, 43 to
# validate and 43 to test. They are root mean squares, in percent of fat. The inputs are the first
# 10 or 13 principal components.
#
# His best model gave each input a penalty of its own, so that the evidence can shut useless inputs
# off: `relevance=True`. His table leaves its number of hidden units open, and we use three. Seven
# of his test pieces are exact copies of earlier ones, which is a leak. So we score without them
# too.

# %% tags=["nbval-ignore-output"]
meat = datasets.tecator(repeats=True)
fat, centred = meat.fat, meat.spectra - meat.spectra[:172].mean(axis=0)
scores = centred @ np.linalg.svd(centred[:172], full_matrices=False).Vh.T
ten, thirteen = scores[:, :10], scores[:, :13]
new = ~(meat.spectra[172:, None] == meat.spectra[:172]).all(axis=2).any(axis=1)


def guesses(seed: int) -> list[Array]:
    fit, held = (ten[:129], fat[:129]), (ten[129:172], fat[129:172])
    return [
        smallest_norm(ten[:172], fat[:172], intercept=True).predict(ten[172:]),
        recipe.early_stopping(fit, held, 6, seed).predict(ten[172:]),
        recipe.bayesian((ten[:172], fat[:172]), 3, seed).predict(ten[172:]),
        recipe.bayesian((thirteen[:172], fat[:172]), 3, seed, True).predict(thirteen[172:]),
    ]


squares = (np.array([guesses(seed) for seed in range(9)]) - fat[172:]) ** 2
repeated, clean = (np.median(s.mean(axis=2) ** 0.5, axis=0) for s in (squares, squares[..., new]))
published = {"regression": 2.78, "10-6-1, stopped early": 0.65, "10-3-1, Bayesian": 0.52}
published["13-3-1, relevance"] = 0.36
print(f"{'median of nine seeds':24}{'published':>10}{'here':>7}{'no copies':>11}")
for (name, theirs), ours, without in zip(published.items(), repeated, clean, strict=True):
    print(f"{name:24}{theirs:10.2f}{ours:7.2f}{without:11.2f}")

# %% [markdown]
# Regression repeats exactly, at 2.78<!--= repeated[0] -->, and so in effect does the Bayesian
# network, at 0.5<!--= repeated[2] -->. The other two fall short of his, by a tenth or so. Early
# stopping also varies widely: some of our seeds beat his figure and some miss it by half. Picking
# the best seed by its test error would prove nothing. Dropping the 7<!--= np.sum(~new) --> copies
# changes no verdict. Here, unlike in the lakes, the network beats regression several times over,
# because the noise is small and the curvature is strong.
#
# ## Exercises
#
# **1. An ensemble's error.** `predictions` has a row for each network, and a column for each test
# example. Return the test error of the ensemble.


# %%
def ensemble_error(predictions: Array, y: Array) -> float:
    raise NotImplementedError


check(ensemble_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def ensemble_error(predictions, y):
#     return np.mean((predictions.mean(axis=0) - y) ** 2)
# ```
#
# It equals the members' mean error less the variance among their predictions, so an ensemble is
# never worse than its average member.
#
# </details>
#
# **2. Back to real units.** A model has this mean squared error in log₁₀ of chlorophyll. By what
# factor does a typical prediction miss? Take the root mean square as the typical miss.


# %%
def typical_factor(error: float) -> float:
    raise NotImplementedError


check(typical_factor)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def typical_factor(error):
#     return 10 ** np.sqrt(error)
# ```
#
# </details>
#
# ## To take away
#
# 1. One split can crown either model, so compare on many, and let regression have all the examples
#    that the network saw.
# 2. With a thousand lakes a network wins; with a hundred it takes an ensemble to edge ahead.
# 3. Examples that are close in time, or share a site, must stay on one side of the split.
#
# **Read on.** [Lesson 12](12_your_data.ipynb) asks the same of your own table. Karul and Soyupak's
# chapter is in *Ecological Informatics* (Springer),
# [doi:10.1007/978-3-662-05150-4_13](https://doi.org/10.1007/978-3-662-05150-4_13). The lakes are
# from the US EPA's National Lakes Assessment 2007. The spectra were recorded on a Tecator Infratec
# Food and Feed Analyzer, and Thodberg's figures are from their description at StatLib.

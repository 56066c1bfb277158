# %% [markdown]
# # 1. Why is a perfect fit a bad sign?
#
# You have twenty measurements, and you need a curve that predicts the next one. A simple curve
# misses most of your points by a little. A more flexible one threads nearly all of them. It seems
# perverse to prefer the curve that fits worse. Should you?
#
# By the end of this lesson you will be able to tell the two errors apart, estimate the one that
# matters, and say which way the best model size moves when the data change.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
import numpy as np
from matplotlib.axes import Axes

from gengap import Array, ui
from gengap.course import check, predict
from gengap.datasets import tecator
from gengap.linear import polynomial
from gengap.nested import fits_by_size
from gengap.teachers import curve, curve_sample
from gengap.ui import Panel, Slider, explorer, number

predict("two errors")

# %% [markdown]
# ## Scoring a fit twice
#
# In real life the true curve is unknown. So we cheat, and invent it. A **teacher** picks inputs $x$
# at random between −1 and 1, and answers $y = f(x) + \text{noise}$. Our model sees only the
# examples. We see $f$ as well, and so we can mark the model's work exactly.
#
# The model is a polynomial. Its **size** is its number of parameters: 1 for a constant, 2 for a
# straight line, 3 for a parabola. `polynomial(x, size)` makes one column for each parameter, and
# least squares finds their weights. (The columns are Legendre's polynomials. They can make the same
# curves as $1, x, x^2, …$, and are kinder to the arithmetic.)

# %%
grid = np.arange(-0.9975, 1, 0.005)  # Evenly spread, these stand for every input that could come.


def two_errors(x: Array, y: Array, size: int, noise: float) -> tuple[float, float]:
    w = np.linalg.lstsq(polynomial(x, size), y)[0]
    training = np.mean((polynomial(x, size) @ w - y) ** 2)
    generalization = np.mean((polynomial(grid, size) @ w - curve(grid)) ** 2) + noise**2
    return float(training), float(generalization)


x, y = curve_sample(n=20, noise=0.2)
for size in (2, 6, 15):
    training, generalization = two_errors(x, y, size, noise=0.2)
    print(f"size {size:2}: training {number(training):8} generalization {number(generalization)}")

# %% [markdown]
# The **training error** is the mean squared miss on the examples that were fitted.
#
# The **generalization error** is the mean squared miss on a new example. It has two parts: how far
# the fit is from the true curve, and the new example's own noise, which nothing can predict. So
# even the true curve scores `noise**2`. That is the **noise floor**.
#
# ## Every size at once
#
# On the left is one fit. On the right are both errors for all fifteen sizes, on a scale where each
# grid line is ten times the one below. (`fits_by_size` does the fifteen fits in one go.) The size
# slider changes only the model: the teacher and the examples stay as they are.

# %%
sizes = np.arange(1, 16)
on_grid = polynomial(grid, 15)


@explorer(
    Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2.5, 2.5)),
    Panel(x="model size", y="mean squared error", xlim=(1, 15), ylim=(0.001, 10), yscale="log"),
    size=Slider("model size (parameters)", 1, 15, start=6),
    n=Slider("examples", 15, 200, start=20, step=5),
    noise=Slider("noise", 0, 1, start=0.2, step=0.05),
)
def every_size(left: Axes, right: Axes, size: int, n: int, noise: float, seed: int) -> str:
    x, y = curve_sample(n, noise, seed)
    weights = fits_by_size(polynomial(x, 15), y)  # A column for each size.
    fitted = on_grid @ weights
    training = np.mean((polynomial(x, 15) @ weights - y[:, None]) ** 2, axis=0)
    generalization = np.mean((fitted - curve(grid)[:, None]) ** 2, axis=0) + noise**2

    left.plot(x, y, label="examples", zorder=1, **ui.dots(ui.EXAMPLES, size=6 if n < 60 else 4))
    left.plot(grid, curve(grid), label="truth", **ui.THEORY)
    left.plot(grid, fitted[:, size - 1], label="fit", **ui.FIT)
    right.plot(sizes, generalization, label="generalization", **ui.GENERALIZATION)
    right.plot(sizes, training, label="training", **ui.TRAINING)
    right.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
    right.axvline(size, label="this fit", **ui.GUIDE)
    return (
        f"At size {size} the training error is {number(training[size - 1])} and the generalization "
        f"error is {number(generalization[size - 1])}. For this sample the best size is "
        f"{sizes[generalization.argmin()]}."
    )


# %% [markdown]
# **Try this.**
#
# 1. **Drag *model size* from 1 to 15.** The training error only falls. It must: a larger polynomial
#    can copy a smaller one by setting its extra weight to zero, so it never fits worse. The
#    generalization error makes a U. On the left of the U the model is too stiff to follow the
#    hill. On the right it bends to reach the noise, and swings wildly wherever no example holds it
#    down. That is **overfitting**.
# 2. **Watch the noise floor.** The generalization error never crosses it. The training error sinks
#    straight through. A model that beats the truth on its own examples has learnt their noise.
# 3. **Raise *examples* to 200.** The two errors close in on the floor, and the bottom of the U
#    moves right: more examples can pin down more parameters. **Now raise *noise* to 1**, and it
#    moves back left, because fine detail is drowned. Press *new sample* as you go. The best size
#    wanders, but each of these two shifts happens in more than nine samples out of ten.
#
# So the training error is no guide to size: it always votes for the largest model.
#
# ## Without a teacher
#
# With real data nobody hands you $f$. What you can do is set some examples aside before fitting,
# and score the fit on those. This is the **test error**. Below, one fit of size 6 is scored by
# sixty separate test sets, as if sixty laboratories had each checked your curve.


# %%
@explorer(
    Panel(x="test set", y="mean squared error", xlim=(0, 61), ylim=(0.008, 0.5), yscale="log"),
    m=Slider("examples in a test set", 10, 1000, start=10, log=True),
)
def many_tests(ax: Axes, m: int, seed: int) -> str:
    x, y = curve_sample(30 + 60 * m, noise=0.2, seed=seed)
    w = np.linalg.lstsq(polynomial(x[:30], 6), y[:30])[0]  # Fit the first 30; test on the rest.
    squared_misses = (polynomial(x[30:], 6) @ w - y[30:]) ** 2
    tests = squared_misses.reshape(m, 60).mean(axis=0)
    training, generalization = two_errors(x[:30], y[:30], 6, noise=0.2)

    ax.plot(np.arange(1, 61), tests, label="test", **ui.dots(ui.TEST))
    ax.axhline(generalization, label="generalization", zorder=1, **ui.GENERALIZATION)
    ax.axhline(training, label="training", zorder=1, **ui.TRAINING)
    return (
        f"The generalization error is {number(generalization)}. Test sets of {m} examples "
        f"report anything from {number(tests.min())} to {number(tests.max())}."
    )


# %% [markdown]
# **Try this.**
#
# 1. **Start at 10 examples.** It is the same fit every time, yet the unluckiest laboratory reports
#    several times the error of the luckiest. A test error is a measurement, with noise of its own.
# 2. **Drag to 1000.** The squares gather on the generalization error, and not on the training
#    error. They gather slowly: a hundred times the examples buy one more correct digit.
#
# ## The same thing, in meat
#
# Finding the fat in a piece of meat by chemistry is slow. Shining infrared light through it is
# quick. The Tecator data hold both for 193<!--= len(meat.fat) --> pieces: the percentage of fat,
# and a **spectrum**, the light absorbed at each of 100 wavelengths. Can the spectrum predict the
# fat?
#
# Neighbouring wavelengths say almost the same thing, so we summarise first. The first **principal
# component** is the pattern along which the spectra differ most. The second is the strongest
# pattern in what remains, and so on. Each spectrum gets a score for each pattern, and we fit fat to
# the first few scores. Here the model size counts the components, and not the intercept.

# %%
meat = tecator()


def component_scores(spectra: Array, train: Array, components: int) -> Array:
    """The patterns, like the mean, come from the training spectra alone."""
    centre = train.mean(axis=0)
    patterns = np.linalg.svd(train - centre, full_matrices=False).Vh  # Strongest first.
    return (spectra - centre) @ patterns[:components].T


# %%
@explorer(
    Panel(x="measured fat (%)", y="predicted fat (%)", xlim=(-5, 55), ylim=(-5, 55)),
    Panel(x="components", y="mean squared error", xlim=(0, 50), ylim=(0.1, 300), yscale="log"),
    size=Slider("model size (components)", 0, 50, start=10),
    n=Slider("examples", 55, 130, start=60, step=5),
)
def meat_sizes(left: Axes, right: Axes, size: int, n: int, seed: int) -> str:
    order = np.random.default_rng(seed).permutation(len(meat.fat))
    spectra, fat = meat.spectra[order], meat.fat[order]
    train, test = slice(n), slice(130, None)
    X = np.insert(component_scores(spectra, spectra[train], 50), 0, 1, axis=1)  # 1s: the intercept.
    predicted = X @ fits_by_size(X[train], fat[train])
    squared_misses = (predicted - fat[:, None]) ** 2
    training, tested = squared_misses[train].mean(axis=0), squared_misses[test].mean(axis=0)

    left.plot([-5, 55], [-5, 55], **ui.GUIDE)
    left.plot(fat[train], predicted[train, size], label="training", **ui.dots(ui.TRAINING, 5))
    left.plot(fat[test], predicted[test, size], label="test", **ui.dots(ui.TEST, 5))
    right.plot(tested, label="test", markevery=5, **ui.TEST)
    right.plot(training, label="training", **ui.TRAINING)
    right.axvline(size, label="this fit", **ui.GUIDE)
    return (
        f"At size {size} the training error is {number(training[size])}, and the error on "
        f"{len(fat[test])} test pieces is {number(tested[size])}. "
        f"The test error is lowest at size {tested.argmin()}."
    )


# %% [markdown]
# There is no thick curve and no noise floor now. With real data, both are out of sight.
#
# **Try this.**
#
# 1. **Drag *model size* from 0 to 50.** At 0 the model predicts the mean for every piece. By 50 the
#    training pieces sit on the diagonal, while the test pieces have scattered again.
# 2. **Raise *examples* to 130.** In about eight samples out of ten the right side of the U comes
#    down, as it did for the curve.
# 3. **Press *new sample*,** which deals the pieces out afresh. The lowest point jumps about, since
#    these test sets are small. And a size picked by looking at the test pieces has used them: its
#    score is a little too good to be true.
#
# ## When a perfect fit is fine
#
# Ten parameters can pass through any ten points. Here they do, with a gentler teacher, one that a
# polynomial can follow closely. The training error is zero wherever you put the slider.


# %%
@explorer(
    Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2.5, 2.5)),
    noise=Slider("noise", 0, 0.3, start=0, step=0.01),
)
def perfect_fit(ax: Axes, noise: float, seed: int) -> str:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, 10)
    y = np.sin(2 * x) + noise * rng.standard_normal(10)
    fitted = polynomial(grid, 10) @ np.linalg.solve(polynomial(x, 10), y)
    ax.plot(grid, np.sin(2 * grid), label="truth", **ui.THEORY)
    ax.plot(grid, fitted, label="fit", **ui.FIT)
    ax.plot(x, y, label="examples", **ui.EXAMPLES)
    generalization = np.mean((fitted - np.sin(2 * grid)) ** 2) + noise**2
    return f"The fit meets every example. Its generalization error is {number(generalization)}."


# %% [markdown]
# With no noise, the perfect fit is also an excellent one. **Now move *noise* up to `0.05`.** The
# dots barely stir, and in most samples the curve leaves the frame. So a perfect fit is not bad in
# itself. It is risky when the answers hold something that the model should not have been able to
# explain, and measured answers nearly always do.
#
# ## Exercises
#
# Replace each `raise NotImplementedError` with your own code, and run the cell to have it checked.
#
# **1. A test error.** Fit a polynomial of the given size to `x` and `y`, and return its test error.


# %%
def held_out_error(x: Array, y: Array, x_test: Array, y_test: Array, size: int) -> float:
    raise NotImplementedError


check(held_out_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def held_out_error(x, y, x_test, y_test, size):
#     w = np.linalg.lstsq(polynomial(x, size), y)[0]
#     return np.mean((polynomial(x_test, size) @ w - y_test) ** 2)
# ```
#
# </details>
#
# **2. How sure is it?** A test error is the mean of $m$ squared misses. Like any mean it has a
# *standard error*: the standard deviation of the things averaged, divided by $\sqrt{m}$. Return it.


# %%
def standard_error(measured: Array, predicted: Array) -> float:
    raise NotImplementedError


check(standard_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def standard_error(measured, predicted):
#     squared_misses = (predicted - measured) ** 2
#     return np.std(squared_misses, ddof=1) / np.sqrt(len(measured))
# ```
#
# About one test set in three misses the generalization error by more than this.
#
# </details>
#
# **3. Finding the floor.** You can estimate the noise floor without knowing $f$, if you measure
# every input twice. Given the `first` and the `second` answers, return that estimate. What is left
# when you subtract one from the other?


# %%
def noise_floor(first: Array, second: Array) -> float:
    raise NotImplementedError


check(noise_floor)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def noise_floor(first, second):
#     return np.mean((first - second) ** 2) / 2
# ```
#
# The true curve cancels, and two independent noises remain. Their variances add, so we halve.
#
# </details>
#
# ## To take away
#
# 1. Training error falls whenever the model grows, so it cannot tell you when to stop.
# 2. Generalization error falls and then rises, above the noise floor; its best size grows with the
#    examples and shrinks with the noise.
# 3. A test set estimates the generalization error, and a small one does so roughly.
#
# <details><summary>Why the noise floor simply adds</summary>
#
# Write $\hat f$ for the fit, and $y = f(x) + \varepsilon$ for a new example. Its squared miss is
#
# $$(\hat f(x) - y)^2 = (\hat f(x) - f(x))^2 - 2\varepsilon(\hat f(x) - f(x)) + \varepsilon^2.$$
#
# The fit was made before this $\varepsilon$ was drawn, so the middle term averages to zero, and the
# last to the noise squared. For a training example the middle term does not vanish: the fit has
# leant towards that very $\varepsilon$. This is how the training error gets under the floor.
#
# </details>
#
# **Read on.** Here more examples were good news. [Lesson 2](02_more_data_can_hurt.ipynb) asks
# whether they always are. For the same ground at book length, see chapter 7 of Hastie, Tibshirani
# and Friedman, *The Elements of Statistical Learning*.
#
# *The spectra were recorded on a Tecator Infratec Food and Feed Analyzer, and are in the public
# domain. Rows that repeat an earlier one are left out.*

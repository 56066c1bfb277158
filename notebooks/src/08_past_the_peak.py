# %% [markdown]
# # 8. Why do huge models work?
#
# The U of lesson 1 says that a model should have far fewer parameters than examples. Yet the most
# successful models of our time often have far more. What happens out there, beyond the peak?
#
# By the end of this lesson you will be able to place the U, the peak and the huge models on one
# map, and say when growing a model past the peak is worth it.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm

from gengap import Array, theory, ui
from gengap.course import check, predict
from gengap.linear import polynomial
from gengap.teachers import examples_of
from gengap.ui import Choice, Panel, Slider, explorer, number, repeat

predict("past the peak")

# %% [markdown]
# ## Keep going
#
# In lesson 1 we stopped before the size reached the number of examples. Now we go on. Past that
# point many polynomials pass through every example, and we take the one with the smallest norm, as
# in lesson 2. The teacher is one wave of a sine, measured at twenty inputs that are roughly evenly
# spaced. Size changes only the model.

# %%
grid = np.arange(-0.995, 1, 0.01)
wave = np.sin(np.pi * grid)


def wave_sample(noise: float, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    x = (np.arange(20) + 0.5 + rng.uniform(-0.3, 0.3, 20)) / 10 - 1
    return x, np.sin(np.pi * x) + noise * rng.standard_normal(20)


x, y = wave_sample(noise=0.3, seed=0)
for size in (4, 20, 100):
    w = np.linalg.lstsq(polynomial(x, size), y)[0]
    error = np.mean((polynomial(grid, size) @ w - wave) ** 2) + 0.3**2
    length = np.linalg.norm(w)
    print(
        f"size {size:3}: generalization error {number(error):8} length of weights {number(length)}"
    )

# %%
sizes = np.array([1, 2, 3, 4, 6, 8, 11, 14, 17, 20, 24, 28, 33, 40, 50, 70, 100])
columns: dict[str, Callable[[Array], Array]] = {
    "Legendre": lambda x: polynomial(x, 100),
    "powers of x": lambda x: np.vander(x, 100, increasing=True),
}
on_grid = {name: make(grid) for name, make in columns.items()}


def wave_errors(kind: str, noise: float, seed: int) -> Array:
    x, y = wave_sample(noise, seed)
    X = columns[kind](x)
    fits = [on_grid[kind][:, :size] @ np.linalg.lstsq(X[:, :size], y)[0] for size in sizes]
    return np.mean((fits - wave) ** 2, axis=1) + noise**2


@explorer(
    Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2.5, 2.5)),
    Panel(
        x="model size",
        y="mean squared error",
        xlim=(1, 100),
        ylim=(0.01, 100),
        xscale="log",
        yscale="log",
    ),
    size=Slider("model size (parameters)", 1, 100, start=60),
    noise=Slider("noise", 0.1, 0.6, start=0.3, step=0.05),
    kind=Choice("columns", *columns),
)
def second_descent(
    left: Axes, right: Axes, size: int, noise: float, kind: str, seed: int
) -> Iterator[str]:
    x, y = wave_sample(noise, seed)
    fitted = on_grid[kind][:, :size] @ np.linalg.lstsq(columns[kind](x)[:, :size], y)[0]
    error = np.mean((fitted - wave) ** 2) + noise**2
    for errors in repeat(wave_errors, kind, noise, trials=100, seed=seed):
        left.plot(grid, wave, label="truth", **ui.THEORY)
        left.plot(grid, fitted, label="fit", **ui.like(ui.FIT, linewidth=2))
        left.plot(x, y, label="examples", **ui.EXAMPLES)
        right.plot(sizes, np.median(errors, axis=0), label="generalization", **ui.GENERALIZATION)
        right.plot(size, error, label="this fit", **ui.dots(ui.FIT, 10))
        right.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
        right.axvline(20, label="n = p", **ui.GUIDE)
        yield (
            f"At size {size} this fit's generalization error is {number(error)}. "
            f"The thick curve is the median of {len(errors)} trials."
        )


# %% [markdown]
# The error falls, rises to a peak at $n = p$, and then falls again. This is **double descent**.
#
# **Try this.**
#
# 1. **Set *model size* to 4, then 20, then 100.** At 20 there is one perfect fit, and we must take
#    it, however wild. At 100 there is a wide choice. The fit follows the wave, and reaches each
#    noisy example with a narrow wiggle that does little harm elsewhere.
# 2. **Compare the two valleys.** The second is good, but here the first is still a little better.
# 3. **Choose *powers of x*.** The second descent is gone. These columns can make exactly the same
#    polynomials, but they give a different one the smallest norm. Our usual columns, Legendre's
#    polynomials, can make a narrow wiggle with small weights, and powers cannot. So size alone
#    saves nothing. What matters is which of the many perfect fits your method prefers.
#
# ## One map
#
# Lesson 1 fixed the examples and changed the size. Lesson 2 fixed the size and changed the
# examples. To do both at once, we need a teacher that stays the same. This linear teacher has 80
# inputs, whose weights fade as 1, ½, ⅓, …. A model of a given size sees only that many of them, and
# the rest act on it as noise.
#
# On the left is the mean generalization error for every pair, from a formula. Darker is worse, and
# the key beside the map gives the values. The line is a cut through it, and the right panel shows
# that cut from the side, with simulated fits as dots.


# %%
def fading(speed: float) -> Array:
    weights = np.arange(1.0, 81) ** -speed
    return weights / np.linalg.norm(weights)


def fit_error(X: Array, y: Array, truth: Array, penalty: float) -> float:
    """The distance² from the teacher, of ridge on the columns given. Penalty 0: smallest norm."""
    n, size = X.shape
    extra = n * penalty * np.eye(min(n, size))
    if n < size:
        w = X.T @ np.linalg.solve(X @ X.T + extra, y)
    else:
        w = np.linalg.solve(X.T @ X + extra, X.T @ y)
    return float(np.sum((w - truth[:size]) ** 2) + np.sum(truth[size:] ** 2))


every, some = np.arange(1, 81), np.arange(4, 81, 4)


def cut_errors(
    across: str, at: int, speed: float, noise: float, penalty: float, seed: int
) -> Array:
    X, y = examples_of(truth := fading(speed), 80, noise, seed)
    pairs = [(at, k) if across == "model size" else (k, at) for k in some]
    return np.array([fit_error(X[:n, :k], y[:n], truth, penalty) for n, k in pairs]) + noise**2


def side_view(across: str = "model size") -> Panel:
    return Panel(x=across, y="mean squared error", xlim=(0, 81), ylim=(0.03, 10), yscale="log")


# %%
@explorer(
    Panel(x="model size", y="examples", xlim=(0.5, 80.5), ylim=(0.5, 80.5)),
    side_view,
    across=Choice("cut along", "model size", "examples"),
    at=Slider("position of the cut", 5, 75, start=30),
    noise=Slider("noise", 0, 0.8, start=0.2, step=0.05),
    penalty=Slider("penalty", 0, 0.3, start=0, step=0.01),
)
def surface(
    left: Axes, right: Axes, across: str, at: int, noise: float, penalty: float, seed: int
) -> Iterator[str]:
    errors = theory.size_error(every[:, None], every, fading(1), noise, penalty)
    level = across == "model size"
    cut, ends = errors[at - 1] if level else errors[:, at - 1], [0.5, 80.5]
    picture = ui.like(ui.MAP, norm=LogNorm(0.1, 10), extent=(0.5, 80.5, 0.5, 80.5))
    for results in repeat(cut_errors, across, at, 1, noise, penalty, trials=100, seed=seed):
        left.imshow(errors.clip(0.1, 10), **picture)
        left.plot(*((ends, [at, at]) if level else ([at, at], ends)), **ui.THEORY)
        right.plot(some, results.mean(axis=0), label="simulated", **ui.dots(ui.GENERALIZATION))
        right.plot(every, cut, label="formula", **ui.THEORY)
        held = f"With {at} examples" if level else f"At size {at}"
        yield (
            f"{held}, the error is lowest at {across} = {every[cut.argmin()]}: "
            f"{number(cut.min())}. Where n = p it is {number(cut[at - 1])}. "
            f"Simulated in {len(results)} trials."
        )


# %% [markdown]
# There is just one dark crest, and it runs along $n = p$. Classical statistics lives above it, and
# huge models live below it.
#
# **Try this.**
#
# 1. **Move the *position of the cut*.** From the left up to the crest, each cut is the U of
#    lesson 1. Its right wall was the near side of the crest all along.
# 2. **Cut along *examples*.** This is the peak of lesson 2: the same crest, crossed the other way.
# 3. **Press *reset*, and raise *penalty* to `0.1`.** The crest melts away. Double descent is what
#    you see when nothing but the smallest norm holds the weights back. (With a penalty, the formula
#    is the one for large sizes from lesson 4. Without, it is exact.)
#
# ## Which valley is lower?
#
# That depends on the teacher. The slider sets how quickly its weights fade: at 0, all 80 inputs
# matter equally. There are 30 examples, and no penalty.


# %%
@explorer(
    side_view(),
    speed=Slider("speed of fading", 0, 1.5, start=1, step=0.05),
    noise=Slider("noise", 0, 0.8, start=0.2, step=0.05),
)
def valleys(ax: Axes, speed: float, noise: float, seed: int) -> Iterator[str]:
    errors = theory.size_error(30, np.arange(81), fading(speed), noise)
    first, second = errors[:30].argmin(), 30 + errors[30:].argmin()
    for results in repeat(cut_errors, "model size", 30, speed, noise, 0, trials=100, seed=seed):
        ax.plot(some, results.mean(axis=0), label="simulated", **ui.dots(ui.GENERALIZATION))
        ax.plot(errors, label="exact", **ui.THEORY)
        ax.plot([first, second], errors[[first, second]], label="valleys", **ui.dots(ui.REMEDY, 10))
        ax.axhline(errors.min(), **ui.GUIDE)
        yield (
            f"The first valley is {number(errors[first])}, at size {first}. The second is "
            f"{number(errors[second])}, at size {second}. Simulated in {len(results)} trials."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Start at speed 1.** A few inputs carry most of the signal, and we know which. The small model
#    wins easily: 0.14<!--= theory.size_error(30, np.arange(30), fading(1), 0.2).min() --> against
#    0.45<!--= theory.size_error(30, np.arange(30, 81), fading(1), 0.2).min() -->.
# 2. **Drag the speed to 0.** Now no small model can see enough, and the largest is the best:
#    0.69<!--= theory.size_error(30, 80, fading(0), 0.2) -->. The first valley has slid to size 0.
#
# So huge models earn their keep when the signal is spread thinly over very many inputs, or when
# nobody knows which inputs to put first.
#
# ## Exercises
#
# **1. Noise, as the model feels it.** A model sees the first `size` inputs of a linear teacher.
# Return the standard deviation of all that it cannot explain.


# %%
def felt_noise(weights: Array, size: int, noise: float) -> float:
    raise NotImplementedError


check(felt_noise)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def felt_noise(weights, size, noise):
#     return np.sqrt(noise**2 + np.sum(weights[size:] ** 2))
# ```
#
# </details>
#
# **2. Draw the map yourself.** Such a model faces an ordinary linear teacher, with `size` inputs
# and that felt noise. Return its mean generalization error, by one call to
# `theory.generalization_error(n, p, noise, signal)`.


# %%
def error_at_size(weights: Array, size: int, noise: float, n: int) -> float:
    raise NotImplementedError


check(error_at_size)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def error_at_size(weights, size, noise, n):
#     felt = np.sqrt(noise**2 + np.sum(weights[size:] ** 2))
#     return theory.generalization_error(n, size, felt, np.linalg.norm(weights[:size]))
# ```
#
# </details>
#
# ## To take away
#
# 1. Past $n = p$ the error can fall a second time, if the method prefers a tame perfect fit.
# 2. The U and the peak are two cuts through one surface, which has one crest.
# 3. The second valley is not always the lower, and the right penalty takes the crest away.
#
# <details><summary>Why more parameters calm the fit</summary>
#
# By lesson 2's formula, noise $\sigma$ adds $\sigma^2 n/(p - n - 1)$ to the error when $p > n$.
# This *falls* as $p$ grows: the noise is shared among more weights, and each needs to move less.
# But the fit also catches only a share $n/p$ of the signal that it could see. The second valley
# lies where these two balance.
#
# </details>
#
# **Read on.** [Lesson 9](09_the_price_of_a_remedy.ipynb) holds a contest between the remedies. The
# model that sees only some inputs is from Belkin, Hsu and Xu,
# [arXiv:1903.07571](https://arxiv.org/abs/1903.07571).

# %% [markdown]
# # Playground
#
# *Choose Run ▸ Run All Cells.* Then press a button for one of the course's effects, and change
# anything. **Pin** keeps the curves as a faint ghost, to compare with what comes next.

# %% jupyter={"source_hidden": true}
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, recipe, remedies, ui
from gengap.linear import polynomial
from gengap.teachers import curve, curve_sample, examples_of
from gengap.ui import Choice, Panel, Slider, explorer, number, repeat

grid = np.arange(-0.99, 1, 0.02)
on_grid, wanted = polynomial(grid, 100), curve(grid)
truth = 1 / np.arange(1, 101) / 1.28  # Lesson 8's fading weights, at about length 1.
linear_fits = {"none": remedies.nothing, "penalty": remedies.ridge}
linear_fits["early stopping"] = remedies.early_stopping


def fit(kind: str, remedy: str, n: int, size: int, noise: float, seed: int) -> tuple[Array, Array]:
    """The fit (its weights, or its curve), and its training and generalization errors."""
    if kind == "linear":
        X, y = examples_of(truth, n, noise, seed)
        fitted = np.pad(linear_fits[remedy](X[:, :size], y), (0, 100 - size))
        misses, excess = X @ fitted - y, np.sum((fitted - truth) ** 2)
    else:
        x, y = curve_sample(n, noise, seed)
        if kind == "polynomial":
            w = linear_fits[remedy](X := polynomial(x, size), y)
            fitted, misses = on_grid[:, :size] @ w, X @ w - y
        else:
            hidden, cut = max(1, size // 3), n * 3 // 4
            if remedy == "penalty":
                model = recipe.bayesian((x, y), hidden, seed, starts=1, steps=30)
            elif remedy == "none":
                model = recipe.early_stopping((x, y), (x, y), hidden, seed, steps=40)
            else:
                model = recipe.early_stopping((x[:cut], y[:cut]), (x[cut:], y[cut:]), hidden, seed)
            fitted, misses = model.predict(grid), model.predict(x) - y
        excess = np.mean((fitted - wanted) ** 2)
    return fitted, np.array([np.mean(misses**2), excess + noise**2])


def places(across: str, fixed: int) -> list[int]:
    """Where the right panel is computed. n = p is always among them."""
    if across == "examples":
        return sorted({6, 10, 15, 22, 32, 48, 70, 120, 200, max(6, fixed)})
    return sorted({1, 2, 4, 6, 9, 14, 22, 36, 60, 100, min(100, fixed)})


def sweep(kind: str, remedy: str, across: str, fixed: int, noise: float, seed: int) -> Array:
    pairs = [(k, fixed) if across == "examples" else (fixed, k) for k in places(across, fixed)]
    return np.array([fit(kind, remedy, n, size, noise, seed)[1] for n, size in pairs])


def fit_panel(kind: str) -> Panel:
    if kind == "linear":
        return Panel(x="input number", y="weight", xlim=(0, 101), ylim=(-1, 1.3))
    return Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2.5, 2.5))


def error_panel(across: str) -> Panel:
    xlim, y = (6, 200) if across == "examples" else (1, 100), "mean squared error"
    return Panel(x=across, y=y, xlim=xlim, ylim=(0.003, 100), xscale="log", yscale="log")


peak: dict[str, object] = {"kind": "linear", "n": 40, "size": 40, "across": "examples"}
network: dict[str, object] = {"kind": "network", "n": 40, "size": 45, "noise": 0.5}
presets: dict[str, dict[str, object]] = {
    "underfitting": {"n": 100, "size": 2},
    "overfitting": {"size": 15},
    "more data can hurt": peak,
    "a penalty cures it": peak | {"remedy": "penalty"},
    "the gap law": {"n": 200, "size": 8, "noise": 0.5, "across": "examples"},
    "double descent": {"size": 100},
    "overtraining": network,
    "stopping early": network | {"remedy": "early stopping"},
}


# %% jupyter={"source_hidden": true}
@explorer(
    fit_panel,
    error_panel,
    presets=presets,
    n=Slider("examples", 6, 200, start=20),
    size=Slider("model size (parameters)", 1, 100, start=6),
    noise=Slider("noise", 0, 1, start=0.2, step=0.05),
    across=Choice("errors against", "model size", "examples"),
    kind=Choice("kind of model", "polynomial", "linear", "network"),
    remedy=Choice("remedy", *linear_fits),
)
def playground(
    left: Axes,
    right: Axes,
    n: int,
    size: int,
    noise: float,
    across: str,
    kind: str,
    remedy: str,
    seed: int,
) -> Iterator[str]:
    fitted, (training, generalization) = fit(kind, remedy, n, size, noise, seed)
    at, fixed = (n, size) if across == "examples" else (size, n)

    def this_fit() -> str:
        if kind == "linear":
            left.plot(np.arange(1, size + 1), fitted[:size], label="fit", **ui.dots(ui.FIT, 5))
            left.plot(np.arange(1, 101), truth, label="truth", **ui.THEORY)
        else:
            x, y = curve_sample(n, noise, seed)
            left.plot(x, y, label="examples", zorder=1, **ui.dots(ui.EXAMPLES, 6 if n < 60 else 4))
            left.plot(grid, wanted, label="truth", **ui.THEORY)
            left.plot(grid, fitted, label="fit", **ui.FIT)
        right.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
        right.plot(at, generalization, label="this fit", zorder=3, **ui.dots(ui.FIT, 10))
        return (
            f"This fit has a training error of {number(round(training, 9))} and a generalization "
            f"error of {number(generalization)}."
        )

    if kind == "network":  # A whole curve of networks takes a moment, so show this one first.
        yield this_fit()
    trials = 15 if kind == "network" else 60
    for errors in repeat(
        sweep, kind, remedy, across, fixed, noise, trials=trials, seed=seed, first=1
    ):
        medians = np.median(errors, axis=0).T
        right.plot(places(across, fixed), medians[1], label="generalization", **ui.GENERALIZATION)
        right.plot(places(across, fixed), medians[0], label="training", **ui.TRAINING)
        yield f"{this_fit()} The curves are medians of {len(errors)} trials."


# %% [markdown]
# *Model size* changes only the model. The **polynomial** and the **network** learn the curve of
# [lesson 1](01_two_errors.ipynb); the network has a hidden unit for every three parameters. The
# **linear** model sees the first few of a teacher's 100 inputs, as in
# [lesson 8](08_past_the_peak.ipynb). The **penalty** tunes itself: by leave-one-out, or for the
# network by the evidence. **Early stopping** holds back a quarter of the examples, and the training
# error shown is over all of them.
#
# | Button | What to see | Lesson |
# | :-- | :-- | :-- |
# | Underfitting | A stiff line, and two high errors | [3](03_bias_and_variance.ipynb) |
# | Overfitting | A low training error, and a wild fit | [1](01_two_errors.ipynb) |
# | More data can hurt | A peak where examples equal parameters | [2](02_more_data_can_hurt.ipynb) |
# | A penalty cures it | The same examples, and no peak | [4](04_stopping_is_shrinking.ipynb) |
# | The gap law | Both errors close in on the floor | [6](06_the_gap_law.ipynb) |
# | Double descent | Past the peak, the error falls again | [8](08_past_the_peak.ipynb) |
# | Overtraining | A network that has learnt the noise | [10](10_training_a_network.ipynb) |
# | Stopping early | The same network, stopped in time | [9](09_the_price_of_a_remedy.ipynb) |

# %% [markdown]
# # 10. How is a small network really trained?
#
# A paper tells you: "a three-layer network was trained by Levenberg–Marquardt, on standardised
# data, with early stopping." Which of those words matter, and what would go wrong without each?
#
# This lesson takes apart the recipe that Karul and Soyupak used to predict algae in lakes. By the
# end you will be able to read a training record, and say why it stopped and which weights it kept.
#
# *Choose Run ▸ Run All Cells, then scroll back here.*

# %%
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np
from matplotlib.axes import Axes

from gengap import Array, recipe, ui
from gengap.course import check, predict
from gengap.network import Network
from gengap.teachers import curve, curve_sample
from gengap.trainers import levenberg_marquardt, stop_early
from gengap.ui import Choice, Panel, Slider, explorer, number, repeat

predict("which weights")

# %% [markdown]
# ## The network, and one step
#
# The three layers are the inputs, some **hidden units**, and the output. Each hidden unit makes one
# smooth stair, $\tanh(wx + b)$, which climbs from −1 to 1: $w$ sets how steeply, and $b$ where. The
# output adds the stairs up, each with a weight $v$ of its own, and adds a constant. With one input,
# $H$ hidden units have $3H + 1$ parameters. With several, each unit has a $w$ for every input, and
# $wx$ becomes their weighted sum.
#
# The prediction is not linear in $w$ and $b$, so no formula gives the best weights. But for a
# *small* change it is nearly linear. The table of slopes, each prediction against each weight, is
# the **Jacobian**, $J$. So we find the change by least squares, with $J$ in the place of $X$. To
# keep the change small we add a ridge penalty $\mu$, called the **damping**. That is the
# **Levenberg–Marquardt** method.

# %%
x, y = curve_sample(30, noise=0.2)
X, net = x[:, None], Network(inputs=1, hidden=4)
w, mu = net.start(np.random.default_rng(0)), 0.001

for _attempt in range(8):
    misses, J = y - net.predict(w, X), net.jacobian(w, X)
    trial = w + np.linalg.solve(J.T @ J + mu * np.eye(net.size), J.T @ misses)
    before, after = np.mean(misses**2), np.mean((y - net.predict(trial, X)) ** 2)
    print(f"μ = {number(mu):6} takes the training error from {before:.2f} to {after:.2f}")
    w, mu = (trial, mu / 10) if after < before else (w, mu * 10)  # Bolder, or more careful.

# %% [markdown]
# An attempt that fails is thrown away, and the next is ten times as heavily damped. One that
# succeeds is a **step**. With little damping, a step leaps for the bottom. With much, it is a short
# step of gradient descent, as in lesson 4. So $\mu$ tells you how far the method trusts its leap.
#
# ## The recipe
#
# 1. **Split** the examples at random: half to train, a quarter to validate, a quarter to test.
# 2. **Standardise** each input and the answer: subtract its mean and divide by its standard
#    deviation, both taken from the training examples alone.
# 3. **Train** by Levenberg–Marquardt, from small random weights and $\mu = 0.001$.
# 4. **Stop** when the validation error has not improved for a few steps, the patience of lesson 9,
#    and go back to the best weights.
# 5. **Turn predictions back** into the units of the answer, and score them on the test examples.
#
# Below, it runs on 80 examples. We let training go on to step 40, to see what the stop prevented.
# The size slider changes only the model.

# %%
grid = np.arange(-0.99, 1, 0.02)


@lru_cache(maxsize=8)  # Moving through time needs no new training.
def record(hidden: int, noise: float, seed: int) -> tuple[Array, Array, Array, Array, Array]:
    train, validation, test = recipe.split(*curve_sample(80, noise, seed), seed)
    model = recipe.early_stopping(train, validation, hidden, seed, patience=40, steps=40)
    errors = np.array([model.curve(part) for part in (train, validation, test)])
    return train.X, train.y, model.in_training(grid), errors, model.runs[0].mu


def record_panel(show: str) -> Panel:
    y, ylim = ("mean squared error", (0.003, 10)) if show == "errors" else (show, (1e-7, 1e3))
    return Panel(x="step", y=y, xlim=(0, 40), ylim=ylim, yscale="log")


@explorer(
    Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2.5, 2.5)),
    record_panel,
    step=Slider("step", 0, 40, start=5, play=True),
    hidden=Slider("model size (hidden units)", 1, 15, start=13),
    noise=Slider("noise", 0.1, 0.6, start=0.3, step=0.05),
    patience=Slider("patience", 1, 20, start=6),
    show=Choice("on the right", "errors", "damping"),
)
def training(
    left: Axes,
    right: Axes,
    step: int,
    hidden: int,
    noise: float,
    patience: int,
    show: str,
    seed: int,
) -> str:
    x, y, fits, errors, mu = record(hidden, noise, seed)
    stop = stop_early(range(len(mu)), lambda step: errors[1, step], patience, steps=40)
    step = min(step, len(mu) - 1)  # A very small network may finish sooner.
    generalization = np.mean((fits - curve(grid)) ** 2, axis=1) + noise**2

    left.plot(x, y, label="examples", zorder=1, **ui.dots(ui.EXAMPLES, 6))
    left.plot(grid, curve(grid), label="truth", **ui.THEORY)
    left.plot(grid, fits[step], label="fit", **ui.FIT)
    if show == "errors":
        right.plot(generalization, label="generalization", **ui.GENERALIZATION)
        right.plot(errors[2], label="test", markevery=5, **ui.TEST)
        right.plot(errors[1], label="validation", **ui.VALIDATION)
        right.plot(errors[0], label="training", **ui.TRAINING)
    else:
        right.plot(mu, label="μ", **ui.FIT)
    waiting = stop.step, stop.last_step
    right.axvspan(*waiting, label=f"patience {patience}", color=ui.GUIDE["color"], **ui.BAND)
    right.axvline(step, label="this fit", **ui.GUIDE)
    return (
        f"At step {step}, μ is {number(mu[step])} and the generalization error is "
        f"{generalization[step]:.2f}. The recipe stops at step {stop.last_step}, because "
        f"{stop.reason}. It keeps step {stop.step}, which scores {generalization[stop.step]:.2f}."
    )


# %% [markdown]
# The grey band starts at the step that is kept, and ends where training would have stopped. The
# recipe sees only the validation curve. In this first sample, that curve goes on falling after the
# generalization error has turned, so the stop comes late. In most samples it keeps an earlier step.
#
# **Try this.**
#
# 1. **Press *play*.** Within a few steps the fit has found the hill. The rest of its time goes on
#    the noise. The training error falls at every step, since no other step is accepted.
# 2. **Press *new sample* a few times.** In about nine samples out of ten, the kept step
#    generalizes better than step 40. Not in all: twenty validation examples are a rough judge.
# 3. **Lower *patience* to 1.** The first stumble now ends training, and in about one sample out of
#    four that is far too soon. Patience costs little, since the best weights are kept anyway.
# 4. **Show the *damping*.** It moves in factors of ten, down after an easy step and up after failed
#    attempts. If it climbs past $10^{10}$, no step helps any more, and training ends by itself.
#
# ## Why this trainer, and why standardise?
#
# Here is a race on the training error alone. The hill is the same, but in a laboratory's units: the
# input runs from 500 to 2500, like the conductivity of lake water.


# %%
@explorer(
    Panel(x="step", y="training error", xlim=(1, 1000), ylim=(1, 300), xscale="log", yscale="log"),
    rate=Slider("rate of gradient descent", 0.001, 1, start=0.1, log=True, step=0.25),
    hidden=Slider("model size (hidden units)", 2, 12, start=6),
    data=Choice("the data are", "standardised", "left raw"),
)
def race(ax: Axes, rate: float, hidden: int, data: str, seed: int) -> Iterator[str]:
    x, y = curve_sample(60, noise=0.2, seed=seed)
    x, y, unit = 1500 + 1000 * x, 20 + 10 * y, 1.0
    if data == "standardised":
        x, y, unit = (x - x.mean()) / x.std(), (y - y.mean()) / y.std(), y.var()
    X, net = x[:, None], Network(1, hidden)
    w = net.start(np.random.default_rng(seed))
    leaps = levenberg_marquardt(lambda w: net.predict(w, X) - y, lambda w: net.jacobian(w, X), w)
    fast, slow = list[float](), list[float]()
    misses = y - net.predict(next(leaps), X)  # A trainer hands over the start first.
    for more in (20, 280, 350, 350):
        fast += [unit * np.mean((net.predict(v, X) - y) ** 2) for v in islice(leaps, 20)]
        with np.errstate(all="ignore"):  # At too high a rate, the weights blow up.
            for _ in range(more):
                w = w + rate * misses @ net.jacobian(w, X) / len(y)
                misses = y - net.predict(w, X)
                slow.append(np.fmin(unit * misses @ misses / len(y), np.inf))
        ax.plot(np.arange(1, len(slow) + 1), slow, label="gradient descent", **ui.TRAINING)
        ax.plot(np.arange(1, len(fast) + 1), fast, label="Levenberg– Marquardt", **ui.FIT)
        ax.axhline(2**2, label="noise floor", **ui.NOISE_FLOOR)
        yield (
            f"After {len(fast)} steps, Levenberg–Marquardt's training error is {number(fast[-1])}. "
            f"After {len(slow)} steps, that of gradient descent is {number(slow[-1])}."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Compare the two.** Twenty leaps do more than a thousand steps of gradient descent. Each leap
#    solves a system with a row for every weight, so this trainer suits networks of up to a few
#    thousand weights, and no more.
# 2. **Hunt for a better *rate*.** Too low, and it crawls. Too high, and it swings or blows up.
#    Levenberg–Marquardt has no such setting to get wrong.
# 3. **Leave the data *raw*.** Both trainers stall, far above the floor. An input of 1500 puts every
#    unit far out on the flat of its stair, where the slope is zero, and so nothing says which way
#    to move.
#
# ## A penalty that tunes itself
#
# Early stopping costs a quarter of the examples. The recipe's other remedy costs none. **Bayesian
# regularization** puts a ridge penalty on the weights, and estimates that penalty from the training
# examples after every step: each penalty is a guess at how large the true weights are, and it seeks
# the guess under which the answers would have been most probable. That probability is called the
# **evidence**. Too high a penalty cannot explain the answers. Too low a one could have explained
# anything, and so gets little credit for these.
#
# On the way, it counts how many directions among the weights the examples have fixed, as against
# those that the penalty holds at zero. This is the **effective number of parameters**: the sum of
# the shares that ridge's filter kept in lesson 4. (Lesson 7 gave that name to another count. Both
# stand in for $p$, there because the model was wrong, and here because it is held back.)


# %%
@explorer(
    Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2.5, 2.5)),
    Panel(x="hidden units", y="parameters", xlim=(0, 16), ylim=(0, 50)),
    hidden=Slider("model size (hidden units)", 2, 15, start=10),
    n=Slider("examples", 30, 150, start=60, step=10),
    noise=Slider("noise", 0.05, 0.6, start=0.3, step=0.05),
)
def self_tuning(
    left: Axes, right: Axes, hidden: int, n: int, noise: float, seed: int
) -> Iterator[str]:
    x, y = curve_sample(n, noise, seed)
    effective = {}
    # First a quick look at this size, then the full fit, and then other sizes to compare with.
    for size, steps in [(hidden, 15), *((size, 100) for size in (hidden, 2, 3, 5, 8, 11, 15))]:
        model = recipe.bayesian((x, y), size, seed, starts=1 + steps // 100, steps=steps)
        effective[size] = model.effective_parameters
        if size == hidden:
            fitted, guess = model.predict(grid), model.noise
        left.plot(x, y, label="examples", zorder=1, **ui.dots(ui.EXAMPLES, 5))
        left.plot(grid, curve(grid), label="truth", **ui.THEORY)
        left.plot(grid, fitted, label="fit", **ui.FIT)
        right.plot([2, 15], [7, 46], label="all", **ui.THEORY)
        right.plot(*np.transpose(sorted(effective.items())), label="effective", **ui.REMEDY)
        right.axvline(hidden, label="this fit", **ui.GUIDE)
        yield (
            f"Of its {3 * hidden + 1} parameters, this network makes effective use of "
            f"{effective[hidden]:.0f}. It estimates the noise at {guess:.2f}."
        )


# %% [markdown]
# **Try this.**
#
# 1. **Drag *model size* from 5 to 15.** That adds 30 parameters, and the fit hardly changes. In
#    about four samples out of five, the effective number moves by less than one. The spare weights
#    are there, but the penalty holds them still. So you need not find the right size, only one that
#    is large enough.
# 2. **Lower *noise* to `0.05`.** The effective number rises: cleaner examples can fix more detail.
#    Nobody told the method the noise, yet its estimate follows the slider.
#
# ## Where the gap law stops holding
#
# Lesson 6 found the two errors equally far from the floor, by $p$ times $\text{noise}^2/n$ on
# average. Does that hold for a network? This teacher is itself a network, with one hidden unit. We
# train for up to 100 steps with no remedy, on 200 examples, and draw a dot for each trial. Its two
# distances are in units of $\text{noise}^2/n$.

# %%
inputs = np.arange(-1.99, 2, 0.02)


def distances(hidden: int, steps: int, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    x, noise = rng.uniform(-2, 2, 200), 0.3 * rng.standard_normal(200)
    sample = x, np.tanh(2 * x) + noise
    model = recipe.early_stopping(sample, sample, hidden, seed, steps=steps)  # So it never stops.
    below = np.mean(noise**2) - model.error(sample)  # Against the teacher, on these same examples.
    above = model.error((inputs, np.tanh(2 * inputs)))
    return np.array([below, above]) * 200 / 0.3**2


@explorer(
    Panel(
        x="training error, below the floor",
        y="generalization, above it",
        xlim=(0.3, 50),
        ylim=(0.3, 300),
        xscale="log",
        yscale="log",
    ),
    hidden=Slider("model size (hidden units)", 1, 6, start=1),
)
def gap(ax: Axes, hidden: int, seed: int) -> Iterator[str]:
    for results in repeat(distances, hidden, 100, trials=150, seed=seed, first=1):
        below, above = results.T
        ax.plot(below, above, label="trials", **ui.dots(ui.GENERALIZATION, 5))
        ax.plot([0.3, 50], [0.3, 50], label="equally far", **ui.THEORY)
        ax.axvline(3 * hidden + 1, label="p", **ui.GUIDE)
        yield (
            f"With p = {3 * hidden + 1}, the median distances are {np.median(below):.0f} below and "
            f"{np.median(above):.0f} above. In {np.sum((above > 3 * below) & (below > 1))} of "
            f"{len(results)} trials, the generalization error is over three times as far out."
        )


# %% [markdown]
# **Try this.**
#
# 1. **With one hidden unit,** the dots lie along the diagonal, scattered around $p = 4$. The law
#    holds, for a model that is far from linear. (A triangle high on the left is a start that got
#    stuck, and never found the teacher.)
# 2. **Go to four hidden units.** About one dot in forty now flies far above the diagonal. A spare
#    unit has nothing real to learn, so nothing pins its weights down. It can sharpen into a spike
#    that serves a single example: a small gain in training, and a large loss elsewhere. Criteria
#    that count parameters, such as AIC, cannot see that coming. This is why networks need a remedy.
#
# ## Exercises
#
# **1. Standardise without a leak.** Return the table `new`, standardised column by column for use
# with a model that was trained on the table `train`.


# %%
def standardised(train: Array, new: Array) -> Array:
    raise NotImplementedError


check(standardised)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def standardised(train, new):
#     return (new - train.mean(axis=0)) / train.std(axis=0)
# ```
#
# </details>
#
# **2. Count the parameters.** A network has `inputs` inputs, `hidden` hidden units and one output.
# How many parameters has it?


# %%
def network_size(inputs: int, hidden: int) -> int:
    raise NotImplementedError


check(network_size)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def network_size(inputs, hidden):
#     return hidden * (inputs + 2) + 1
# ```
#
# Seven inputs and ten hidden units make 91<!--= network_size(7, 10) -->. Remember that when you
# have only a hundred lakes.
#
# </details>
#
# ## To take away
#
# 1. Levenberg–Marquardt is ridge on the Jacobian, over and over, and it needs standardised data.
# 2. It fits so quickly that it needs a remedy: keep the step with the best validation error, or let
#    the evidence choose a penalty.
# 3. The gap law holds for a network only while every unit has work to do.
#
# <details><summary>How the evidence sets the penalty</summary>
#
# Training minimises $\beta \sum \text{miss}^2 + \alpha \sum w^2$. With the eigenvalues $s_i$ of
# $\beta J^\top J$, the effective number is $\gamma = \sum s_i / (s_i + \alpha)$. The evidence is
# largest when $\alpha = \gamma / \sum w^2$ and $\beta = (n - \gamma) / \sum \text{miss}^2$, so both
# are reset to these values after each step. The second is the usual estimate of the noise, with
# $\gamma$ in the place of $p$. Different starts may end in different fits, and the evidence chooses
# among those too.
#
# </details>
#
# **Read on.** [Lesson 11](11_the_lake.ipynb) puts the recipe to work. See Hagan and Menhaj, *IEEE
# Transactions on Neural Networks* 5 (1994), 989–993, on the trainer, and MacKay, *Neural
# Computation* 4 (1992), 415–447, on the evidence.

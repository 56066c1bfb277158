# %% [markdown]
# # The Error You Cannot See
#
# Fit a model to some examples, and you can measure how far it misses them. That is the **training
# error**. But you already had those answers. What you want to know is how far it will miss the
# cases that have not come yet. That is the **generalization error**, and you cannot see it.
#
# This course is about the gap between the two. It obeys laws that you can watch, predict and act
# on. You need to know least squares and a little numpy.
#
# **To begin, choose *Run ▸ Run All Cells* from the menu.** Then scroll back here, and drag the
# slider that has appeared.

# %% jupyter={"source_hidden": true}
import numpy as np
from matplotlib.axes import Axes

from gengap import experiments, theory, ui
from gengap.linear import polynomial, smallest_norm
from gengap.teachers import curve, curve_sample
from gengap.ui import Panel, Slider, explorer, number


# %% jupyter={"source_hidden": true}
@explorer(
    Panel(x="input", y="answer", xlim=(-1, 1), ylim=(-2, 2)),
    size=Slider("model size (parameters)", 1, 15, start=3),
)
def one_fit(ax: Axes, size: int, seed: int) -> str:
    x, y = curve_sample(n=20, noise=0.2, seed=seed)
    fit = smallest_norm(polynomial(x, size), y)
    grid = np.arange(-0.9975, 1, 0.005)
    fitted = fit.predict(polynomial(grid, size))
    ax.plot(grid, curve(grid), label="truth", **ui.THEORY)
    ax.plot(grid, fitted, label="fit", **ui.FIT)
    ax.plot(x, y, label="examples", **ui.EXAMPLES)
    training = np.mean((fit.predict(polynomial(x, size)) - y) ** 2)
    generalization = np.mean((fitted - curve(grid)) ** 2) + 0.2**2
    return (
        f"At size {size} the training error is {number(training)} "
        f"and the generalization error is {number(generalization)}."
    )


# %% [markdown]
# The dots are twenty noisy measurements of the thin black curve. The thick curve is a polynomial
# fitted to the dots, and the slider sets how many parameters it may use.
#
# - Drag *model size* slowly to the right, and read the two numbers under the figure. Do they move
#   together?
# - Press *new sample* a few times at size 6, and again at size 15. Which fit would you trust?
#
# If the picture moved, everything works. If there is no slider, the cells have not run: use the
# menu as above. You can also click a slider and use the arrow keys, or type in the box beside it.
#
# ## How to read the figures
#
# Each kind of curve keeps its colour and its line through the whole course.

# %% jupyter={"source_hidden": true}
n = np.arange(7, 61)


@explorer(
    Panel(x="examples", y="mean squared error", xlim=(7, 60), ylim=(0, 1)),
    noise=Slider("noise", 0.1, 0.8, start=0.6, step=0.05),
)
def key(ax: Axes, noise: float, seed: int) -> str:
    curves = experiments.learning_curves(5, 60, noise, trials=100, seed=seed)
    training, generalization = curves.training[:, n - 1], curves.generalization[:, n - 1]
    ax.plot(n, generalization.mean(axis=0), label="generalization", **ui.GENERALIZATION)
    ax.plot(n, training.mean(axis=0), label="training", **ui.TRAINING)
    ax.plot(n, theory.generalization_error(n, 5, noise), label="theory", **ui.THEORY)
    ax.axhline(noise**2, label="noise floor", **ui.NOISE_FLOOR)
    return (
        f"Averages over {curves.trials} trials of a model with 5 parameters. With more examples, "
        f"both errors approach the noise floor, {number(noise**2)}."
    )


# %% [markdown]
# | Line | Meaning |
# | :-- | :-- |
# | Blue, dashed | Training error: the one you can see |
# | Red-orange, thick | Generalization error: the one you want |
# | Green, dash-dot | Validation error: an estimate of it that guides a choice |
# | Pink, with squares | Test error: an estimate of it that guides nothing |
# | Black, thin | What needs no simulation: a formula, or the true curve |
# | Grey, dotted | The noise floor, which no generalization error can go below |
# | Indigo | A fitted curve, a remedy on trial, or the second of two curves of one kind |
#
# The axes stay still while you drag, so that a change looks as large as it is. A **triangle on the
# edge** marks a value beyond the frame. Moving a slider keeps the same random sample; only *new
# sample* draws another. Every curve is computed as you watch, by the code above it. (On this page
# the code is folded: click it to open it.) You can skip the drawing code and lose nothing, or
# change it freely, and press Shift+Enter to run it.
#
# Every figure has three more buttons. **Pin** keeps its curves as a faint ghost, to compare with
# what comes next. **Reset** goes back to the start. **Save** gives you the picture as a file.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Where to go
#
# | Lesson | Question |
# | :-- | :-- |
# | [1. Two errors](01_two_errors.ipynb) | Why is a perfect fit a bad sign? |
# | [2. More data can hurt](02_more_data_can_hurt.ipynb) | Can more examples make a model worse? |
# | [3. Bias and variance](03_bias_and_variance.ipynb) | Where does the error come from? |
# | [4. Stopping is shrinking](04_stopping_is_shrinking.ipynb) | Is stopping early a penalty? |
# | [5. Validation wears out](05_validation_wears_out.ipynb) | Why did my best model disappoint? |
# | [6. The gap law](06_the_gap_law.ipynb) | How far apart are the two errors? |
# | [7. Choosing a model](07_choosing_a_model.ipynb) | Can I choose without holding data back? |
# | [8. Past the peak](08_past_the_peak.ipynb) | Why do huge models work? |
# | [9. The price of a remedy](09_the_price_of_a_remedy.ipynb) | Which remedy, and when? |
# | [10. Training a network](10_training_a_network.ipynb) | How is a small network really trained? |
# | [11. The lake](11_the_lake.ipynb) | Does a network beat regression on my lake? |
# | [12. Your data](12_your_data.ipynb) | Am I overfitting, and would more data help? |
# | [Playground](playground.ipynb) | What if I change everything at once? |
#
# A lesson takes 25 to 40 minutes. Each runs by itself, with *Run All Cells*.
#
# - **One lecture.** Show the first explorer of lesson 1, then spend the rest of the hour on
#   lesson 2. Put each prediction to the room before you scroll.
# - **One week.** Five meetings: lessons 1 and 2; 3 and 4; 5; 6 and 7; then 9. Set the exercises as
#   homework, and lesson 8 as reading.
# - **You have data, and an afternoon.** Lessons 1, 5 and 6, and then 12.
# - **On your own.** Go in order. Answer each prediction before you look further: being wrong is
#   what makes the figure stick. Then do the exercises, which tell you what went wrong if anything
#   does.
#
# ## Glossary
#
# | Word | Meaning here |
# | :-- | :-- |
# | Example | One input with its measured answer. Their number is $n$. |
# | Sample | A set of examples, drawn at random. |
# | Teacher | The rule, noise included, that makes the examples in a simulation. |
# | Noise | The standard deviation of the part of an answer that no input explains. |
# | Signal | The standard deviation of the part that the inputs do explain. |
# | Parameter, weight | A number that fitting adjusts. Their count, $p$, is the *model size*. |
# | Fit | A model whose weights have been chosen to match one sample. |
# | Trial | One run of an experiment: draw a sample, fit it, score the fit. |
# | Error | Always the mean of the squared misses, unless a figure says otherwise. |
# | Training error | The error on the examples that were fitted. |
# | Generalization error | The error on all the new cases that the teacher could make. |
# | Validation error | The error on examples that were not fitted, but are used to choose a model. |
# | Test error | The error on examples that played no part in fitting or in choosing. |
# | Noise floor | The noise, squared: the generalization error of the true rule itself. |
# | Overfitting | Lowering the training error in a way that raises the generalization error. |
# | Learning curve | An error, drawn against the number of examples. |
# | Penalty | A price on large weights, added to the training error while fitting. |
# | Smallest-norm fit | Of all the least-squares fits, the one with the shortest weights. |
# | Ridge | Least squares with a penalty on the squared length of the weights. |
# | Bias | How far the average of many samples' fits is from the truth. |
# | Variance | How far single fits scatter around that average, in the mean square. |
# | Excess | The part of the generalization error that is above the noise floor. |
# | Leak | Any way in which the examples that judge a fit have helped to make it. |
# | Gap law | With many examples, the two errors lie noise² × $p/n$ below and above the floor. |
# | Early stopping | Ending training when the validation error no longer improves. |
# | Patience | How many steps early stopping waits for an improvement. |
# | Hidden unit | One smooth stair in a network, with weights of its own. |
# | Ensemble | The average of several fits' predictions. |
#
# The course grew from two papers: S. Amari, *Training Error, Generalization Error and Learning
# Curves in Neural Learning* (1995), for the theory, and C. Karul and S. Soyupak, *A Comparison
# between Neural Network Based and Multiple Regression Models for Chlorophyll-a Estimation*, in
# *Ecological Informatics* (Springer), for the practice.

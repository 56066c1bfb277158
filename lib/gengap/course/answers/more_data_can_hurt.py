"""Lesson 2."""

import numpy as np

from gengap import theory
from gengap.course.exercise import Exercise
from gengap.teachers import linear_sample
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "worst sample size": Prediction(
        "You fit 40 parameters by least squares to noisy examples. With which of these samples is "
        "the generalization error typically highest?",
        {
            "10 examples": """The natural answer: least information, worst model. Ten examples do
            give a poor fit, but a timid one, not far from predicting zero. Another of these does
            far worse than predicting zero.""",
            "20 examples": """Twenty are still too few, but they leave the fit a wide choice of ways
            to match them, and it can take a gentle one. Ask when that choice runs out.""",
            "40 examples": """Yes, although it is just enough to determine every parameter. Before
            you scroll, guess how much worse it is than 20: by a tenth, twice, or twenty times?""",
            "80 examples": """More examples do bring more noise. But with 80 the fit cannot match
            them all, so their noises partly cancel. This is the best of the four. The danger is
            where the fit can only just match everything.""",
        },
    ),
    "whose fault": Prediction(
        "You have exactly 101 pieces of meat, and must use all 100 channels. Can any linear fit to "
        "them do as well as the smallest-norm fit did with 40 pieces?",
        {
            "No: least squares is already the best fit.": """It is the best on the training pieces,
            which is not what we want. You could at least throw 61 pieces away! So something must
            do better.""",
            "Only by throwing examples away.": """That works, absurdly enough. But it should make
            you suspect the method: a sensible one would get something out of those 61 pieces.""",
            "Yes, and better, by fitting the examples less well.": """Yes. Give up a little training
            error, and the weak directions no longer need huge weights.""",
        },
    ),
}


def _first_better(have: int, p: int, noise: float, start: int) -> int:
    n = np.arange(start, 100 * p)
    error = theory.generalization_error(n, p, noise)
    return int(n[error < theory.generalization_error(have, p, noise)][0])


_samples = [linear_sample(3, 5, 0.5), linear_sample(8, 20, 0.5)]

EXERCISES = {
    "shortest_fit": Exercise(
        _samples,
        lambda X, y: np.linalg.lstsq(X, y)[0],
        "These are the weights that np.linalg.lstsq gives.",
        {
            "That is a, with a number for each example. The weights are X.T @ a.": (
                lambda X, y: np.linalg.solve(X @ X.T, y)
            ),
            "That fits perfectly, but it is not the shortest: it uses only the first inputs.": (
                lambda X, y: np.pad(np.linalg.solve(X[:, : len(y)], y), (0, X.shape[1] - len(y)))
            ),
            "You used y as a. Those weights miss the examples: first solve (X @ X.T) a = y.": (
                lambda X, y: X.T @ y
            ),
        },
        "Solve with X @ X.T, which has a row for each example. X.T @ X has no inverse here.",
    ),
    "examples_to_recover": Exercise(
        [(20, 40, 0.5), (10, 40, 0.5), (13, 30, 0.3), (5, 20, 1.0)],
        lambda have, p, noise: _first_better(have, p, noise, p),
        "Try it with less noise: the wait gets shorter.",
        {
            "You stopped before the peak, where the error can still dip. Start looking past p.": (
                lambda have, p, noise: _first_better(have, p, noise, have)
            ),
            "That is how many more you need. Return the total.": (
                lambda have, p, noise: _first_better(have, p, noise, p) - have
            ),
            "One short: that is the last total that is still worse. Is it an index from 0?": (
                lambda have, p, noise: _first_better(have, p, noise, p) - 1
            ),
        },
        "Find the error at `have`, then count upward from p until the error is below it.",
    ),
    "noise_gain": Exercise(
        [(X,) for X, _ in _samples],
        lambda X: np.sum(np.linalg.svdvals(X) ** -2),
        "Try it on samples of 20, 40 and 80 examples from linear_sample.",
        {
            "You added the distances. Perpendicular moves add in their squares.": (
                lambda X: np.sum(1 / np.linalg.svdvals(X))
            ),
            "That is the weakest direction alone. It often dominates, but add up all of them.": (
                lambda X: np.linalg.svdvals(X)[-1] ** -2
            ),
            "That is the mean over the directions. Take the sum.": (
                lambda X: np.mean(np.linalg.svdvals(X) ** -2)
            ),
            "That is the distance. Return its square.": (
                lambda X: np.sqrt(np.sum(np.linalg.svdvals(X) ** -2))
            ),
        },
        "Each singular value d adds 1 / d**2.",
    ),
}

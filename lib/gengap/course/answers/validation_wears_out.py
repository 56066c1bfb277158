"""Lesson 5."""

import numpy as np

from gengap import selection
from gengap.course.exercise import Exercise
from gengap.teachers import linear_sample
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "best of a hundred": Prediction(
        "A hundred unrelated models are all equally good: each has a generalization error of 1. "
        "You score them on twenty examples that none was fitted to. What is the lowest score?",
        {
            "About 1: the examples were new to it.": """That is true of any one model named in
            advance. But you named this one after seeing a hundred noisy scores, and because its
            score was the lowest.""",
            "About 0.9.": """The right direction. But recall from lesson 1 how widely small test
            sets scatter, and then take the luckiest of a hundred.""",
            "About 0.4.": """Yes: it looks more than twice as good as it is. Nothing was fitted to
            those examples, except your choice.""",
        },
    )
}

_scores = 1 + 0.3 * np.random.default_rng(0).standard_normal((3, 2, 20))

EXERCISES = {
    "leave_one_out_error": Exercise(
        [linear_sample(12, 3, 0.5), linear_sample(20, 8, 1)],
        selection.leave_one_out,
        "selection.leave_one_out(X, y) gets the same number from a single fit.",
        {
            "That is the training error: the row that you scored was still in the fit.": (
                lambda X, y: np.linalg.lstsq(X, y)[1][0] / len(y)
            ),
            "That is the sum of the squared misses. Take their mean.": (
                lambda X, y: len(y) * selection.leave_one_out(X, y)
            ),
        },
        "For each i, fit np.delete(X, i, axis=0) and np.delete(y, i), and then predict row i.",
    ),
    "error_to_report": Exercise(
        [tuple(pair) for pair in _scores],
        lambda validation, test: test[validation.argmin()],
        "One set made the choice, and the other judged it.",
        {
            "That is the winner's validation error, which was chosen for being low.": (
                lambda validation, test: validation.min()
            ),
            "You chose by the test errors, which turns the test set into a validation set.": (
                lambda validation, test: test.min()
            ),
            "Half of that number is the winner's validation error, and is flattered.": (
                lambda validation, test: (validation + test)[validation.argmin()] / 2
            ),
        },
        "Choose with one array, and read the answer from the other.",
    ),
}

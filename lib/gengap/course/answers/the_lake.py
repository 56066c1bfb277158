"""Lesson 11."""

import numpy as np

from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "one split": Prediction(
        "With 120 samples, your network beat regression on one random split. The truth really is "
        "curved. On twenty more splits, how often will the network win?",
        {
            "Nearly always: it can follow the curve.": """It can, and so it has less bias. But it
            must fix 91 parameters from 60 training examples. What does that do to its variance?""",
            "Less than half the time.": """Yes. At this size the network's variance costs more than
            regression's bias, and your split was a lucky one. More samples turn it round.""",
            "Never: the first win was a mistake.": """No mistake is needed. Thirty test examples are
            so rough a judge that the worse model wins quite often.""",
        },
    )
}

_draws = np.random.default_rng(0).standard_normal((5, 12))

EXERCISES = {
    "ensemble_error": Exercise(
        [(_draws[0] + _draws[1:], _draws[0])],
        lambda predictions, y: np.mean((predictions.mean(0) - y) ** 2),
        "Average first and square afterwards, and the members' accidents cancel.",
        {
            "That is the mean of the members' errors. Average their predictions first.": (
                lambda predictions, y: np.mean((predictions - y) ** 2)
            ),
            "That is the best member, picked by the test examples. Average them all instead.": (
                lambda predictions, y: np.mean((predictions - y) ** 2, axis=1).min()
            ),
        },
        "Make one prediction for each example, with axis=0, and score that.",
    ),
    "typical_factor": Exercise(
        [(0.09,), (0.128,), (0.43,)],
        lambda error: 10 ** np.sqrt(error),
        "A reader can picture a factor of two, and cannot picture an error of 0.09.",
        {
            "The error is a square. Take its root first.": lambda error: 10**error,
            "That is the miss in log₁₀. Undo the logarithm.": np.sqrt,
            "These logarithms are to base 10, not e.": lambda error: np.exp(np.sqrt(error)),
            "Take the root before undoing the logarithm, not after.": lambda e: np.sqrt(10**e),
        },
        "A miss of d in log₁₀ is a factor of 10 to the power d.",
    ),
}

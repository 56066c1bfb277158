"""Lesson 1."""

import numpy as np

from gengap.arguments import Array
from gengap.course.exercise import Exercise
from gengap.linear import polynomial, smallest_norm
from gengap.teachers import curve, curve_sample
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "two errors": Prediction(
        "You fit the same twenty noisy points with 1, 2, 3, … 15 parameters. You score each fit on "
        "those points, and on new ones. As the model grows, what happens?",
        {
            "Both scores keep improving.": """Half right. The first does. But the fit can improve it
            by copying the noise in those twenty points, and new points have different noise. Watch
            what the curve does between the dots.""",
            "The first keeps improving; the second levels off.": """That would be so if spare
            parameters sat idle. Least squares puts every one to work, and once the real shape is
            used up there is only noise left to fit. See below what that costs.""",
            "The first keeps improving; the second improves, then worsens.": """Yes. Now a harder
            guess, to settle below: with ten times the points, does the turn come at a smaller size
            or a larger one?""",
            "Both improve, then both worsen.": """The second does. But can the first? A larger
            model can always copy a smaller one, by leaving its extra weight at zero. That is just
            what makes the first score so misleading.""",
        },
    )
}


def _misses(x: Array, y: Array, x_test: Array, y_test: Array, size: int) -> Array:
    return smallest_norm(polynomial(x, size), y).predict(polynomial(x_test, size)) - y_test


def _error(x: Array, y: Array, x_test: Array, y_test: Array, size: int) -> float:
    return float(np.mean(_misses(x, y, x_test, y_test, size) ** 2))


# So many that dividing by their number, or by one fewer, is all one.
_x, _y = curve_sample(4000, 0.3)
_again = curve(_x) + 0.3 * np.random.default_rng(1).standard_normal(len(_x))

EXERCISES = {
    "held_out_error": Exercise(
        [(*curve_sample(20, 0.2, size), *curve_sample(30, 0.2, 0), size) for size in (3, 7)],
        _error,
        "The test examples were scored, and never fitted.",
        {
            "That is the training error: you scored on the rows you fitted.": (
                lambda x, y, u, v, size: _error(x, y, x, y, size)
            ),
            "You fitted the test examples. Fit x and y, and use the others only to score.": (
                lambda x, y, u, v, size: _error(u, v, u, v, size)
            ),
            "The test examples leaked into the fit. Fit x and y alone.": (
                lambda x, y, u, v, size: _error(np.r_[x, u], np.r_[y, v], u, v, size)
            ),
            "That is the sum of the squared misses. Take their mean.": (
                lambda *case: np.sum(_misses(*case) ** 2)
            ),
            "That is the square root of the error. In this course we leave it squared.": (
                lambda *case: np.sqrt(_error(*case))
            ),
            "You used one parameter too many: size counts the constant, so degree = size − 1.": (
                lambda x, y, u, v, size: _error(x, y, u, v, size + 1)
            ),
        },
        "Find the weights from x and y, predict at x_test, and average the squared misses.",
    ),
    "standard_error": Exercise(
        [(_y, curve(_x)), (_y[:2500], _x[:2500])],
        lambda a, b: np.std((a - b) ** 2) / np.sqrt(len(a)),
        "Four times the test examples would halve it.",
        {
            "You took the spread of the misses. The things averaged are their squares.": (
                lambda a, b: np.std(a - b) / np.sqrt(len(a))
            ),
            "That is the spread of one squared miss. A mean of m is steadier: divide by √m.": (
                lambda a, b: np.std((a - b) ** 2)
            ),
            "You divided by m. Divide by its square root.": (
                lambda a, b: np.std((a - b) ** 2) / len(a)
            ),
        },
        "Square the misses, take their standard deviation, and divide by the root of their number.",
        tolerance=0.002,
    ),
    "noise_floor": Exercise(
        [(_y, _again), (3 * _y, 3 * _again)],
        lambda a, b: np.mean((a - b) ** 2) / 2,
        "A training error far below this number means that the model has fitted noise.",
        {
            "That is twice the floor: the difference holds the noise of both measurements.": (
                lambda a, b: np.mean((a - b) ** 2)
            ),
            "That is the noise itself, a standard deviation. The floor is its square.": (
                lambda a, b: np.sqrt(np.mean((a - b) ** 2) / 2)
            ),
            "That is half the floor: each pair's mean has already leant towards its noise.": (
                lambda a, b: np.mean((a - b) ** 2) / 4
            ),
        },
        "In first − second the true curve cancels. How is its mean square related to the noise?",
        tolerance=0.005,
    ),
}

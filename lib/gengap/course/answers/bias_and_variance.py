"""Lesson 3."""

import numpy as np

from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "stiff model": Prediction(
        "You fit a parabola to twenty noisy points from a curve with a sharp hill in it. The error "
        "is well above the noise floor. You collect ten times as many points. What happens to it?",
        {
            "It falls almost to the floor.": """It would, if the trouble were that twenty points
            leave the parabola uncertain. But picture the very best parabola, from a million points.
            Does it follow the hill?""",
            "It falls a little, and then stalls.": """Yes. More points settle which parabola is
            best, and the best is still a parabola. This lesson names the part that fell and the
            part that stayed.""",
            "It rises, as in lesson 2.": """That happens only on the way up to as many examples as
            parameters. With three parameters, twenty examples are already far beyond the peak.""",
        },
    )
}

_truth = np.linspace(-1, 2, 7)
_fits = 0.6 * _truth + np.random.default_rng(0).standard_normal((5, 7))

EXERCISES = {
    "squared_bias": Exercise(
        [(_fits, _truth), (_fits[:3] ** 2, _truth)],
        lambda fits, truth: np.mean((fits.mean(0) - truth) ** 2),
        "You averaged the fits first, and only then squared.",
        {
            "That is bias² plus variance: you squared each fit's miss. Average the fits first.": (
                lambda fits, truth: np.mean((fits - truth) ** 2)
            ),
            "You averaged over the inputs before squaring, so high and low misses cancelled.": (
                lambda fits, truth: np.mean(fits - truth) ** 2
            ),
            "That is the variance. The bias compares the average fit with the truth.": (
                lambda fits, truth: fits.var(0).mean()
            ),
        },
        "Average over the laboratories (axis 0), subtract the truth, square, and take the mean.",
    ),
    "variance_from_two": Exercise(
        [(_fits,), (_fits**2,)],
        lambda fits: np.mean((fits[0] - fits[1]) ** 2) / 2,
        "It is the trick that found the noise floor in lesson 1.",
        {
            "That is twice the variance: both fits scatter, and their variances add.": (
                lambda fits: np.mean((fits[0] - fits[1]) ** 2)
            ),
            "That is half the variance: the average of two has leant towards each of them.": (
                lambda fits: fits[:2].var(0).mean()
            ),
            "You used every row. Use only the first two.": lambda fits: fits.var(0).mean(),
        },
        "Subtract one fit from the other. How is the mean square of that related to the variance?",
    ),
    "pooled_error": Exercise(
        [(0.3, 0.1, 0.4, 5), (2.0, 0.5, 3.0, 30)],
        lambda noise, bias2, variance, k: noise**2 + bias2 + variance / k,
        "Averaging removes only what the laboratories do not share.",
        {
            "You divided the bias too. Every laboratory has the same bias, so it survives.": (
                lambda noise, bias2, variance, k: noise**2 + (bias2 + variance) / k
            ),
            "You left out the noise floor: a new example still has its own noise.": (
                lambda noise, bias2, variance, k: bias2 + variance / k
            ),
            "The floor is the noise squared.": (
                lambda noise, bias2, variance, k: noise + bias2 + variance / k
            ),
            "A standard deviation falls as the square root. A variance falls as the number.": (
                lambda noise, bias2, variance, k: noise**2 + bias2 + variance / k**0.5
            ),
        },
        "Add the three parts. Which of them does an average of independent fits reduce?",
    ),
}

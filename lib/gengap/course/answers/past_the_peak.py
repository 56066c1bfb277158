"""Lesson 8."""

import numpy as np
from numpy.linalg import norm

from gengap import theory
from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "past the peak": Prediction(
        "A polynomial with 20 parameters passes through 20 noisy points, and predicts dreadfully. "
        "You allow 100 parameters, and take the perfect fit with the smallest norm. How is it?",
        {
            "Far worse still.": """There are far worse fits among them now. But there are tamer ones
            too, and you did not pick at random.""",
            "About the same: both have memorised the noise.": """Both match the noise at those
            points. The error on new points is decided by what they do in between, and the larger
            model has a choice about that.""",
            "Far better.": """Yes. A harder guess, to settle below: is it also better than a modest
            polynomial with four parameters?""",
        },
    )
}

_w = np.array([1.5, -0.8, 0.6, 0.5, 0.4, -0.3, 0.2, 0.2, 0.1])

EXERCISES = {
    "felt_noise": Exercise(
        [(_w, 2, 0.5), (_w, 6, 0.1)],
        lambda w, size, noise: np.hypot(noise, norm(w[size:])),
        "So a larger model feels less noise. Up to the peak, it also amplifies it more.",
        {
            "That is the variance. Return its square root.": (
                lambda w, size, noise: noise**2 + norm(w[size:]) ** 2
            ),
            "You added standard deviations. Independent parts add in their squares.": (
                lambda w, size, noise: noise + norm(w[size:])
            ),
            "You counted the inputs that it sees. It is the others that act as noise.": (
                lambda w, size, noise: np.hypot(noise, norm(w[:size]))
            ),
        },
        "Each unseen input adds its weight squared to the variance of the noise.",
    ),
    "error_at_size": Exercise(
        [(_w, 2, 0.5, 10), (_w, 7, 0.1, 4)],
        lambda w, size, noise, n: theory.size_error(n, size, w, noise),
        "The whole map is lesson 2's formula, with the right noise and signal.",
        {
            "The signal is the length of only those weights that the model sees.": (
                lambda w, size, noise, n: theory.generalization_error(
                    n, size, np.hypot(noise, norm(w[size:])), norm(w)
                )
            ),
            "You left the signal at 1. Pass the length of the weights that the model sees.": (
                lambda w, size, noise, n: theory.generalization_error(
                    n, size, np.hypot(noise, norm(w[size:]))
                )
            ),
            "You passed the teacher's noise. The model also feels the inputs that it cannot see.": (
                lambda w, size, noise, n: theory.generalization_error(
                    n, size, noise, norm(w[:size])
                )
            ),
        },
        "Use p = size, the felt noise, and the length of weights[:size] as the signal.",
    ),
}

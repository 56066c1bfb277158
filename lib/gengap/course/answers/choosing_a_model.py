"""Lesson 7."""

import numpy as np

from gengap.arguments import Array
from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "true size": Prediction(
        "The first five of your twenty inputs matter. You cut the list wherever the estimated "
        "generalization error is lowest. With a huge sample, how often do you keep exactly five?",
        {
            "Practically always.": """More examples make the estimates sharper. But they also make a
            useless input less harmful, at the same rate. The contest between five and six never
            gets any easier.""",
            "About seven times in ten.": """Yes, however large the sample. The rest of the time you
            keep a few too many, and hardly suffer for it.""",
            "Practically never: you keep all twenty.": """That is what the training error alone
            would do. An estimate of generalization error charges for each input, and a useless one
            usually fails to earn its charge.""",
        },
    )
}


def _size(misfit: Array, charge: float) -> int:
    return int(np.argmin(misfit + charge * np.arange(len(misfit)))) + 1


_training = 5 * np.cumprod([1, 0.5, 0.93, 0.95, 0.975, 0.99, 0.995])

EXERCISES = {
    "aic_size": Exercise(
        [(_training, 50), (_training / 100, 100)],
        lambda training, n: _size(n * np.log(training), 2),
        "Change the units of the error, and the choice stays the same. That is the log's work.",
        {
            "That is the index. Sizes start at 1.": (
                lambda training, n: _size(n * np.log(training), 2) - 1
            ),
            "You left out the logarithm, so your choice depends on the units of the error.": (
                lambda training, n: _size(n * training, 2)
            ),
            "You charged 1 for a parameter. The gap has two halves, so it is 2.": (
                lambda training, n: _size(n * np.log(training), 1)
            ),
            "You left out the factor n, so the charge swamps the training error.": (
                lambda training, n: _size(np.log(training), 2)
            ),
        },
        "Compute n × ln(training) + 2 × size for every size, and find the lowest.",
    ),
    "break_even": Exercise(
        [(10, 2), (100, 4.6)],
        lambda n, charge: 1 - np.exp(-charge / n),
        "For large n this is close to charge / n.",
        {
            "That is the share of the error that remains. Return the share that goes.": (
                lambda n, charge: np.exp(-charge / n)
            ),
            "That is the limit for large n. Undo the logarithm to get it exactly.": (
                lambda n, charge: charge / n
            ),
            "That is a share of the new error. Give it as a share of the old.": (
                lambda n, charge: np.exp(charge / n) - 1
            ),
        },
        "Solve n × ln(new) + charge = n × ln(old) for new ÷ old.",
    ),
}

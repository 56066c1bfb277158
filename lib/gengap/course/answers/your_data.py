"""Lesson 12."""

import numpy as np

from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "many splits": Prediction(
        "You have 90 rows. You average the test error over 20 random splits, and draw the usual "
        "95% interval for a mean of 20 numbers. How often will it hold the true error?",
        {
            "About 95% of the time.": """It would if the twenty were separate measurements. How many
            rows does the second split bring that the first had not already used?""",
            "About half the time.": """Yes. The splits agree with each other because they share the
            same 90 rows, and the interval takes that agreement for accuracy.""",
            "Nearly always: twenty splits are plenty.": """They are plenty to learn about these 90
            rows. The question was about the rows that you have not got.""",
        },
    )
}

_errors = np.random.default_rng(0).uniform(0.5, 1.5, 40)

EXERCISES = {
    "corrected_error": Exercise(
        [(_errors, 72, 18), (_errors[:30], 50, 50)],
        lambda errors, train, test: errors.std(ddof=1) * np.sqrt(1 / len(errors) + test / train),
        "However many splits you take, it never falls below s × √(test ÷ train).",
        {
            "That is the naive standard error. Add test ÷ train to 1/k.": (
                lambda errors, train, test: errors.std(ddof=1) / np.sqrt(len(errors))
            ),
            "That is the variance. Take its root.": (
                lambda errors, train, test: errors.var(ddof=1) * (1 / len(errors) + test / train)
            ),
            "Divide the test rows by the training rows, not by all the rows.": (
                lambda errors, train, test: (
                    errors.std(ddof=1) * np.sqrt(1 / len(errors) + test / (train + test))
                )
            ),
        },
        "Multiply the standard deviation of the errors by √(1/k + test ÷ train).",
        tolerance=0.02,
    ),
    "forecast": Exercise(
        [(0.8, 1.2, 2), (0.3, 0.36, 10)],
        lambda training, test, factor: (training + test) / 2 + (test - training) / 2 / factor,
        "Only the part above halfway shrinks, and it goes as 1/n.",
        {
            "The training error is not the floor: it will rise to meet the test error halfway.": (
                lambda training, test, factor: training + (test - training) / factor
            ),
            "Only the excess above the floor shrinks, not the whole error.": (
                lambda training, test, factor: test / factor
            ),
        },
        "Find the level at which the two will meet, and shrink what lies above it.",
    ),
}

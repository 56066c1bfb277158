"""Lesson 6."""

import numpy as np

from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "the other side": Prediction(
        "The noise floor is 1. You fit the right model, with 10 parameters, to 100 examples, and "
        "the training error averages 0.9. What does the generalization error average?",
        {
            "About 0.9.": """On average, nothing beats the floor on new examples. The fit got below
            it only by matching noise that will not come again.""",
            "About 1.": """That is what the teacher's own weights would score. The fit left them, to
            chase the noise in its sample, and on new examples that detour has a cost.""",
            "About 1.1.": """Yes: as far above the floor as the training error is below it. That is
            no coincidence, and it is not special to this model.""",
            "It cannot be told without knowing the teacher.": """A reasonable fear, and with few
            examples a sound one. The surprise of this lesson is that with many, it can.""",
        },
    )
}


def _needed(target: float, floor: float, p: int) -> float:
    return p * floor / (target - floor) if target > floor else np.inf


EXERCISES = {
    "unseen_error": Exercise(
        [(0.9, 100, 10), (3.0, 50, 20)],
        lambda training, n, p: training * (n + p) / (n - p),
        "You have estimated the error on new examples without seeing one.",
        {
            "That is the noise floor: half of the way. The generalization error is above it.": (
                lambda training, n, p: training / (1 - p / n)
            ),
            "You took the training error for the floor. It lies below the floor.": (
                lambda training, n, p: training * (1 + p / n)
            ),
            "Close, and fine for tiny p/n. Divide by 1 − p/n to find the floor exactly.": (
                lambda training, n, p: training * (1 + 2 * p / n)
            ),
        },
        "Solve the first half of the law for noise², and put that into the second.",
    ),
    "examples_for": Exercise(
        [(1.1, 0.8, 50, 10), (2.5, 1.5, 30, 6), (0.9, 0.8, 50, 10)],
        lambda target, training, n, p: _needed(target, training / (1 - p / n), p),
        "A target below the floor needs better measurements, and not more of them.",
        {
            "You took the training error for the floor, so your plan is too cheap.": (
                lambda target, training, n, p: _needed(target, training, p)
            ),
            "One target is below the floor, and you gave a negative number. Return np.inf there.": (
                lambda target, training, n, p: p / (target / training * (1 - p / n) - 1)
            ),
            "That is how many more you need. Return the total.": (
                lambda target, training, n, p: _needed(target, training / (1 - p / n), p) - n
            ),
        },
        "Estimate the floor from the pilot. Then solve target = floor × (1 + p / total).",
    ),
}

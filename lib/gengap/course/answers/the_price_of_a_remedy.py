"""Lesson 9."""

import numpy as np

from gengap.arguments import Array
from gengap.course.exercise import Exercise
from gengap.trainers import Stop, stop_early
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "just in case": Prediction(
        "You have 20 parameters and 600 examples. You hold back a quarter, and stop training when "
        "their error is lowest. A colleague trains to the end on all 600. Who usually does better?",
        {
            "You: stopping early can only help.": """It might, if the validation examples were free.
            But they came out of your 600. What does the gap law charge for training on 450?""",
            "Neither: with so many examples it is a tie.": """Both of you are close to the floor, it
            is true. But measure what is left above it, and one of you wins nine times in ten.""",
            "Your colleague.": """Yes. There was little overtraining to prevent, and you paid 150
            examples to prevent it. Below you will find where the verdict turns round.""",
        },
    )
}


def _stop(validation: Array, patience: int) -> Stop:
    return stop_early(validation[:, None], lambda error: error[0], patience)


_history = np.array([5, 4, 4, 4.5, 4.4, 3, 3.5, 3.2, 3.1, 3.3, 3.4, 3.6, 1])
_hard, _a, _b = np.random.default_rng(0).standard_normal((3, 3000))

EXERCISES = {
    "step_kept": Exercise(
        [(_history, 3), (_history, 4), (_history, 6), (_history, 7), (np.arange(1.0, 6), 2)],
        lambda validation, patience: _stop(validation, patience).step,
        "This is the rule in gengap.trainers.stop_early.",
        {
            "That is the step at which training stops. The weights kept are the best before it.": (
                lambda validation, patience: _stop(validation, patience).last_step
            ),
            "That is the lowest of all, but training may have stopped before it got there.": (
                lambda validation, patience: validation.argmin()
            ),
            "You counted a tie as an improvement. A step must beat the best.": (
                lambda v, patience: _stop(v - 1e-9 * np.arange(len(v)), patience).step
            ),
            "You waited one step too long. Stop when the count reaches the patience.": (
                lambda validation, patience: _stop(validation, patience + 1).step
            ),
        },
        "Keep the best step so far, and leave the loop once step − best reaches the patience.",
    ),
    "paired_error": Exercise(
        [(3 * _hard + _a, 3 * _hard + _b), (_hard + _a, _hard)],
        lambda a, b: np.std(a - b) / np.sqrt(len(a)),
        "Whatever made a sample hard for both has cancelled.",
        {
            "You treated the two as independent. Subtract sample by sample: shared luck cancels.": (
                lambda a, b: np.sqrt((a.var() + b.var()) / len(a))
            ),
            "That is the spread of one difference. Divide by the root of their number.": (
                lambda a, b: np.std(a - b)
            ),
        },
        "Take a − b first. Then find the standard error of that one list of numbers.",
        tolerance=0.002,
    ),
}

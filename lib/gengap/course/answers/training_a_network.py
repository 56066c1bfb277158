"""Lesson 10."""

import numpy as np

from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "which weights": Prediction(
        "A network with 40 parameters trains on 40 noisy examples, by a very fast method, for 40 "
        "steps. At which step does it typically predict new examples best?",
        {
            "At the last: it is still learning.": """Its training error is still falling, certainly.
            But with a parameter for each example, what is there left to learn by then?""",
            "Around step 30.": """That would suit a slow trainer. This one solves a whole
            least-squares problem at every step, and has the shape of the curve much sooner.""",
            "Within the first 15 or so.": """Yes. The broad shape comes in a handful of steps, and
            the rest go on the noise. A fast trainer overfits fast.""",
        },
    )
}

_train, _new = np.random.default_rng(0).normal([1, 50], [2, 9], (2, 2000, 2))
_new = 3 + 2 * _new[:40]

EXERCISES = {
    "standardised": Exercise(
        [(_train, _new)],
        lambda train, new: (new - train.mean(0)) / train.std(0),
        "New rows need not have mean 0 afterwards. They need the scale that the model learnt on.",
        {
            "You used the new rows' own mean and deviation. The model learnt on another scale.": (
                lambda train, new: (new - new.mean(0)) / new.std(0)
            ),
            "You pooled the two tables, so the new rows have leaked into the scale.": (
                lambda train, new: (new - (both := np.vstack([train, new])).mean(0)) / both.std(0)
            ),
            "That is one mean and deviation for the whole table. Use axis=0.": (
                lambda train, new: (new - train.mean()) / train.std()
            ),
            "You divided by the variance. Divide by its root, the standard deviation.": (
                lambda train, new: (new - train.mean(0)) / train.var(0)
            ),
        },
        "Take each column's mean and standard deviation from train, and apply them to new.",
        tolerance=0.001,
    ),
    "network_size": Exercise(
        [(1, 4), (7, 10), (13, 3)],
        lambda inputs, hidden: hidden * (inputs + 2) + 1,
        "Each hidden unit brings a weight for each input, a b and a v.",
        {
            "One is missing: the constant that the output adds.": lambda i, h: h * (i + 2),
            "Each hidden unit also has its own b.": lambda i, h: h * (i + 1) + 1,
            "Those are the connections alone. Count each unit's b, and the output's constant.": (
                lambda i, h: h * (i + 1)
            ),
        },
        "Count what one hidden unit needs. With one input, the total must be 3H + 1.",
    ),
}

"""Lesson 4."""

import numpy as np

from gengap.course.exercise import Exercise
from gengap.linear import Paths
from gengap.teachers import linear_sample
from gengap.ui.questions import Prediction

PREDICTIONS = {
    "training longer": Prediction(
        "You train 40 weights on 40 noisy examples, from zero, in small steps that each lower the "
        "training error. The model never changes size. What does the generalization error do?",
        {
            "It falls all the way.": """Think where the steps are heading: to the perfect fit at 40
            examples and 40 parameters. Lesson 2 showed how good that is.""",
            "It rises all the way.": """The end is worse than the start, true. But the first steps
            go where the examples speak most loudly, and there they mostly tell the truth.""",
            "It falls, and then rises.": """Yes. Time acts like model size. The question for this
            lesson is why the useful part is learnt first, and the noise last.""",
        },
    )
}

EXERCISES = {
    "share_learnt": Exercise(
        [(2.0, 0.1, 5), (0.05, 0.4, 30)],
        lambda s, rate, steps: 1 - (1 - rate * s) ** steps,
        "Try a strength a hundred times smaller: it takes about a hundred times the steps.",
        {
            "That is the share still left. Return the share covered.": (
                lambda s, rate, steps: (1 - rate * s) ** steps
            ),
            "You made every step as long as the first. Each closes a share of what is left.": (
                lambda s, rate, steps: rate * s * steps
            ),
            "That is the limit for tiny steps. Give the exact share for these steps.": (
                lambda s, rate, steps: 1 - np.exp(-rate * s * steps)
            ),
        },
        "After one step, 1 − rate × strength is left. What is left after two?",
    ),
    "ridge_by_filter": Exercise(
        [(*linear_sample(12, 5, 0.5), 0.3), (*linear_sample(6, 9, 0.5), 2.0)],
        lambda X, y, penalty: Paths(X, y).ridge(penalty),
        "These are the weights that the lesson's ridge function gives.",
        {
            "You took d**2 as the strength. Divide it by the number of examples.": (
                lambda X, y, penalty: Paths(X, y).ridge(penalty / len(y))
            ),
            "That is the smallest-norm fit: the shares were never applied.": (
                lambda X, y, penalty: Paths(X, y).ridge(0)
            ),
            "You kept the part that ridge throws away. The strength goes on top.": (
                lambda X, y, penalty: Paths(X, y).ridge(0) - Paths(X, y).ridge(penalty)
            ),
        },
        "The strengths are d**2 / len(y). Multiply U.T @ y / d by the shares, before Vh.T.",
    ),
}

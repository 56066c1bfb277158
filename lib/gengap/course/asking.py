"""Finding a prediction or an exercise by its name."""

from gengap.course.answers import EXERCISES, PREDICTIONS
from gengap.course.exercise import Function, Verdict
from gengap.ui.output import in_notebook


def predict(name: str) -> None:
    """Put the course's question of this name to the learner."""
    if name not in PREDICTIONS:
        raise ValueError(f"No prediction is named {name!r}. There are: {', '.join(PREDICTIONS)}.")
    if in_notebook():
        PREDICTIONS[name].show()


def check(attempt: Function) -> Verdict:
    """Try the learner's function, whose name says which exercise it answers. True if right."""
    if (name := getattr(attempt, "__name__", None)) not in EXERCISES:
        raise ValueError(
            "check takes the function itself, under the name that the lesson gave it, "
            f"not {name or attempt!r}. The names are: {', '.join(EXERCISES)}."
        )
    return EXERCISES[name].judge(attempt)

"""Predictions and exercise checks."""

import pytest

from gengap.course import check, predict
from gengap.course.answers import EXERCISES, PREDICTIONS
from gengap.course.exercise import Exercise

DOUBLE = Exercise([(1.0,), (3.0,)], lambda x: 2 * x, "Good.", {"Halved.": lambda x: x / 2}, "Hint.")


@pytest.mark.parametrize(
    ("attempt", "says"),
    [
        (lambda x: x + x, "Right. Good."),
        (lambda x: x * 0.5, "Not yet. Halved."),
        (lambda x: 2, "Not yet. Hint."),
        (lambda x: float("nan"), "Hint."),
        (lambda x: None, "nothing back"),
        (lambda x: [2 * x, 2 * x], "yours is an array of shape (2,)"),
        (lambda x: str(2 * x), "of type str"),
        (lambda x: x / 0, "ZeroDivisionError"),
    ],
)
def test_verdicts(attempt, says):
    verdict = DOUBLE.judge(attempt)
    assert says in repr(verdict)
    assert bool(verdict) == says.startswith("Right")


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_fails_with_its_own_message(name):
    exercise = EXERCISES[name]
    assert len(exercise.mistakes) >= 2
    for message, mistake in exercise.mistakes.items():
        assert repr(exercise.judge(mistake)) == f"Not yet. {message}"


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_prediction_replies_only_to_the_choice_made(name):
    replies = PREDICTIONS[name].replies
    _, *buttons, shown = PREDICTIONS[name].build().children
    assert not any(reply in shown.value for reply in replies.values())
    for button in buttons:
        button.click()
        assert [c for c, reply in replies.items() if reply in shown.value] == [button.description]


def test_unknown_names_list_the_known():
    with pytest.raises(ValueError, match="noise_floor"):
        check(len)
    with pytest.raises(ValueError, match="two errors"):
        predict("nothing")

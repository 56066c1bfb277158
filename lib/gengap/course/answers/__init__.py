"""Spoilers: the replies to each lesson's predictions, and the marking of its exercises.

Learners' copies of the lessons ask for these by name, so a name is never removed or reused.
"""

from importlib import import_module
from pkgutil import iter_modules

from gengap.course.exercise import Exercise
from gengap.ui.questions import Prediction

PREDICTIONS: dict[str, Prediction] = {}
EXERCISES: dict[str, Exercise] = {}

for _found in iter_modules(__path__):
    _lesson = import_module(f"{__name__}.{_found.name}")
    PREDICTIONS |= _lesson.PREDICTIONS
    EXERCISES |= _lesson.EXERCISES

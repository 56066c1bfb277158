"""The library behind the course The Error You Cannot See."""

lazy from gengap import (
    datasets,
    experiments,
    linear,
    logistic,
    nested,
    network,
    recipe,
    remedies,
    reservoir,
    selection,
    teachers,
    theory,
    tournament,
    trainers,
)
lazy from gengap.arguments import Array

__all__ = [
    "Array",
    "datasets",
    "experiments",
    "linear",
    "logistic",
    "nested",
    "network",
    "recipe",
    "remedies",
    "reservoir",
    "selection",
    "teachers",
    "theory",
    "tournament",
    "trainers",
]

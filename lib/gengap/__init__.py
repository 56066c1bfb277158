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
lazy from gengap.tables.diagnosis import diagnose
lazy from gengap.tables.reading import read_table

__all__ = [
    "Array",
    "datasets",
    "diagnose",
    "experiments",
    "linear",
    "logistic",
    "nested",
    "network",
    "read_table",
    "recipe",
    "remedies",
    "reservoir",
    "selection",
    "teachers",
    "theory",
    "tournament",
    "trainers",
]

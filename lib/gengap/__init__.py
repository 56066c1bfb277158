"""The library behind the course The Error You Cannot See."""

lazy from gengap import datasets, experiments, linear, nested, teachers, theory
lazy from gengap.arguments import Array

__all__ = ["Array", "datasets", "experiments", "linear", "nested", "teachers", "theory"]

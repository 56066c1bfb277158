"""The library behind the course The Error You Cannot See."""

lazy from gengap import datasets, experiments, linear, nested, teachers, theory

__all__ = ["datasets", "experiments", "linear", "nested", "teachers", "theory"]

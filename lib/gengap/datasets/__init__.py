"""Real data."""

from gengap.datasets.meat import Tecator, tecator
from gengap.datasets.survey import Water, lakes

__all__ = ["Tecator", "Water", "lakes", "tecator"]

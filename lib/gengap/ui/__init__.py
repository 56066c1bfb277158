"""What a lesson needs to draw a live figure. Nothing here knows any mathematics."""

from gengap.ui.controls import Choice, Slider
from gengap.ui.explorer import Explorer, explorer
from gengap.ui.panel import Panel
from gengap.ui.style import (
    BAND,
    EXAMPLES,
    FIT,
    GENERALIZATION,
    GUIDE,
    NOISE_FLOOR,
    REMEDY,
    TEST,
    THEORY,
    TRAINING,
    dots,
    number,
)

__all__ = [
    "BAND",
    "EXAMPLES",
    "FIT",
    "GENERALIZATION",
    "GUIDE",
    "NOISE_FLOOR",
    "REMEDY",
    "TEST",
    "THEORY",
    "TRAINING",
    "Choice",
    "Explorer",
    "Panel",
    "Slider",
    "dots",
    "explorer",
    "number",
]

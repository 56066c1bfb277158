"""What a lesson needs to draw a live figure. Nothing here knows any mathematics."""

from gengap.ui.controls import Choice, Slider
from gengap.ui.explorer import Explorer, explorer
from gengap.ui.panel import Panel
from gengap.ui.style import (
    BAND,
    BIAS,
    EXAMPLES,
    FIT,
    FLAT,
    GENERALIZATION,
    GUIDE,
    MAP,
    NOISE,
    NOISE_FLOOR,
    REMEDY,
    TEST,
    THEORY,
    TRAINING,
    VALIDATION,
    VARIANCE,
    dots,
    like,
    number,
)
from gengap.ui.trials import repeat

__all__ = [
    "BAND",
    "BIAS",
    "EXAMPLES",
    "FIT",
    "FLAT",
    "GENERALIZATION",
    "GUIDE",
    "MAP",
    "NOISE",
    "NOISE_FLOOR",
    "REMEDY",
    "TEST",
    "THEORY",
    "TRAINING",
    "VALIDATION",
    "VARIANCE",
    "Choice",
    "Explorer",
    "Panel",
    "Slider",
    "dots",
    "explorer",
    "like",
    "number",
    "repeat",
]

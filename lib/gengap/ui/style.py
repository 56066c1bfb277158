"""One look for each role, in every lesson. Roles differ in line as well as in colour."""

import math
from collections.abc import Generator
from contextlib import contextmanager
from functools import cache
from typing import Any, SupportsFloat

import matplotlib as mpl
from matplotlib.colors import to_hex, to_rgb

type Style = dict[str, Any]  # Ordinary matplotlib keywords.

FLAT: Style = {"markeredgewidth": 0}  # Outlining a marker takes the browser longer than filling it.
TRAINING: Style = {"color": "#0072B2", "linestyle": "--", "linewidth": 3}
VALIDATION: Style = {"color": "#009E73", "linestyle": "-.", "linewidth": 3}
TEST: Style = {"color": "#CC79A7", "linewidth": 2, "marker": "s", "markersize": 6} | FLAT
GENERALIZATION: Style = {"color": "#D55E00", "linewidth": 4}
THEORY: Style = {"color": "#000000", "linewidth": 1.5, "zorder": 3}
NOISE_FLOOR: Style = {"color": "#666666", "linestyle": ":", "linewidth": 2}
FIT: Style = {"color": "#332288", "linewidth": 3}
REMEDY: Style = {"color": "#332288", "linewidth": 2, "marker": "D", "markersize": 7} | FLAT
EXAMPLES: Style = {"color": "#0072B2", "linestyle": "", "marker": "o", "markersize": 7} | FLAT
GUIDE: Style = {"color": "#666666", "linewidth": 1, "zorder": 1.5}
BAND: Style = {"alpha": 0.2, "linewidth": 0}  # Takes the `color` of the curve that it surrounds.
BIAS: Style = {"color": "#56B4E9", "linewidth": 0}  # Fills, for the stacked parts of an error.
VARIANCE: Style = {"color": "#F3C662", "linewidth": 0}
NOISE: Style = {"color": "#BBBBBB", "linewidth": 0}
MAP: Style = {"cmap": "YlOrBr", "origin": "lower", "aspect": "auto", "interpolation": "none"}
MAP["zorder"] = 1  # Over the grid lines, as it is when it lies in the layer of marks.

FONT_SIZE = 15
SETTINGS: dict[Any, Any] = {
    "font.size": FONT_SIZE,
    "font.family": "DejaVu Sans",  # Ships with matplotlib, so layouts hold on every machine.
    "xtick.labelsize": FONT_SIZE - 1,
    "ytick.labelsize": FONT_SIZE - 1,
    "axes.titlesize": FONT_SIZE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.facecolor": "white",
    "lines.solid_capstyle": "butt",
    "lines.dashdot_pattern": [3, 1, 1, 1],
    "lines.dashed_pattern": [2.6, 1.2],
    "savefig.bbox": None,
    "svg.fonttype": "path",
    "svg.hashsalt": "gengap",  # The same drawing gives the same bytes.
    "text.parse_math": False,
}


_CHECKED = dict(mpl.RcParams(SETTINGS))


@contextmanager
def styled() -> Generator[None]:
    """The course's look, for a moment: a learner's own plots keep their settings."""
    # rc_context would copy and check all 300. Matplotlib documents _get and _set as stable.
    rc: Any = mpl.rcParams
    theirs = {name: rc._get(name) for name in _CHECKED}
    try:
        for name, value in _CHECKED.items():
            rc._set(name, value)
        yield
    finally:
        for name, value in theirs.items():
            rc._set(name, value)


def like(style: Style, **changes: Any) -> Style:
    """A role's look, with some keywords changed."""
    return style | changes


def dots(style: Style, size: float = 7) -> Style:
    """A role's look for single values: its colour and marker, and no line."""
    return {"marker": "o"} | FLAT | style | {"linestyle": "", "markersize": size}


def number(value: SupportsFloat, digits: int | None = None) -> str:
    """A number for a sentence, with a power of ten only where zeros would pile up.

    By default it has three digits, or one before a power of ten.
    """
    if math.isinf(x := float(value)):
        return "infinite"
    if x == 0 or math.isnan(x) or 1e-4 <= abs(x) < 1e6:
        return f"{float(f'{x:.{digits or 3}g}'):,.12g}".replace("-", "−")
    lead, exponent = f"{x:.{(digits or 1) - 1}e}".split("e")
    lead = f"{float(lead):.12g}".replace("-", "−")
    power = "10" + str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return power if lead == "1" else f"{lead}×{power}"


@cache
def ink(colour: str) -> str:
    """`colour`, darkened until text in it has WCAG's contrast of 4.5 to 1 on white."""
    r, g, b = to_rgb(colour)
    red, green, blue = (c / 12.92 if c < 0.04 else ((c + 0.055) / 1.055) ** 2.4 for c in (r, g, b))
    if 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5:
        return colour
    return ink(to_hex((0.95 * r, 0.95 * g, 0.95 * b)))

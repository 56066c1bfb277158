"""Direct labels: each mark's name in its own colour, beside the panel and so never on the data."""

import textwrap
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from gengap.ui.marks import Mark, size, stroke
from gengap.ui.style import FONT_SIZE, ink

# Lengths are in points.
RIGHT_MARGIN = 150  # A leader and the word "generalization".
TOP_MARGIN = 26
LEADER = 20
LINE = 1.2 * FONT_SIZE
FONT = FontProperties(family="DejaVu Sans", weight="bold", size=FONT_SIZE - 1)


def label(ax: Axes, marks: list[Mark], last: bool) -> None:
    """The last panel has its labels where the curves end; the others, in a row above."""
    marks = [mark for mark in marks if mark.label]
    for mark in marks:
        if last and mark.kind == "upright":
            reach = _width(mark.label) / 2 / size(ax)[0]
            x = np.clip(mark.points[0, 0], reach, max(reach, 1 - reach))
            _write(ax, mark, x, 1 + TOP_MARGIN / 2 / size(ax)[1], mark.label, "center")
    if not last:
        _row(ax, marks)
    elif beside := [mark for mark in marks if mark.kind != "upright"]:
        _column(ax, beside)


def _row(ax: Axes, marks: list[Mark]) -> None:
    width, height = size(ax)
    lengths = [LEADER + _width(mark.label) + 12 for mark in marks]
    x, y = min(0, width + 12 - sum(lengths)), 1 + TOP_MARGIN / 2 / height
    for mark, length in zip(marks, lengths, strict=True):
        _sample(ax, mark, (x / width, y), ((x + LEADER - 4) / width, y))
        _write(ax, mark, (x + LEADER) / width, y, mark.label)
        x += length


def _column(ax: Axes, marks: list[Mark]) -> None:
    width, height = size(ax)
    marks = sorted(marks, key=_end)
    ends = [_end(mark) for mark in marks]
    texts = [textwrap.fill(mark.label, 14) for mark in marks]
    tall = [LINE * (text.count("\n") + 1) / height for text in texts]
    for mark, text, end, y in zip(marks, texts, ends, _spread(ends, tall, height), strict=True):
        _sample(ax, mark, (1 + 4 / width, end), (1 + LEADER / width, y))
        _write(ax, mark, 1 + (LEADER + 6) / width, y, text)


def _end(mark: Mark) -> float:
    """The height at which a mark meets the right edge. Scattered dots go by their middle."""
    x, y = mark.points.T
    if mark.kind == "dots":
        return float(np.median(y).clip(0, 1))
    rightmost = x[x <= 1.001].max(initial=x.min())
    return float(y[x == rightmost].max().clip(0, 1))


def _spread(wanted: list[float], tall: list[float], height: float) -> list[float]:
    """Heights near the rising `wanted` ones at which labels this `tall` do not touch."""
    stacked = np.cumsum(tall) - np.array(tall) / 2
    slack = np.array(wanted) - stacked  # Labels keep apart exactly when this never falls.
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    spare = LINE / 2 / height
    return list(stacked + even.clip(-spare, 1 + spare - sum(tall)))


def _sample(ax: Axes, mark: Mark, start: tuple[float, float], end: tuple[float, float]) -> None:
    """A short piece of the mark's own line, so that the label does not rest on colour alone."""
    look = {"markevery": [1], "markersize": 6, "solid_capstyle": "butt"}
    stroke(ax, np.array([start, end]), mark.look | look)


def _write(ax: Axes, mark: Mark, x: float, y: float, text: str, align: str = "left") -> None:
    colour = ink(mark.look["color"])
    ax.text(x, y, text, transform=ax.transAxes, color=colour, font=FONT, ha=align, va="center")


@lru_cache(maxsize=256)
def _width(text: str) -> float:
    return text_to_path.get_text_width_height_descent(text, FONT, ismath=False)[0]

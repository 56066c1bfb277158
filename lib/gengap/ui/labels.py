"""Direct labels: each mark's name in its own colour, beside the panel and so never on the data."""

import textwrap
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from gengap.ui.marks import Mark, size, stroke
from gengap.ui.style import FONT_SIZE, ink

# Lengths are in points.
RIGHT_MARGIN = 150  # A sample of line and the word "generalization".
TOP_MARGIN = 26
SAMPLE = 24
LINE = 1.2 * FONT_SIZE
FONT = FontProperties(family="DejaVu Sans", weight="bold", size=FONT_SIZE - 1)
FAMILIES = "DejaVu Sans,Verdana,sans-serif"


class Label(Text):
    """In SVG, the browser sets the type. Outlines of letters would take half of each frame."""

    def draw(self, renderer: RendererBase) -> None:
        if not isinstance(renderer, RendererSVG):
            super().draw(renderer)
        elif self.get_visible():
            x, y = self.get_transform().transform(self.get_position())
            lines = self.get_text().split("\n")
            top = renderer.height - y + 0.35 * FONT.get_size() - (len(lines) - 1) * LINE / 2
            style = f"font:bold {FONT.get_size()}px {FAMILIES};fill:{self.get_color()}"
            for row, line in enumerate(lines):
                place = {"x": x, "y": top + row * LINE, "textLength": _width(line)}
                numbers = {name: f"{value:.1f}" for name, value in place.items()}
                renderer.writer.element("text", line, numbers, style=style)


def label(ax: Axes, marks: list[Mark], last: bool) -> None:
    """The last panel has its labels where the curves end; the others, in a row above."""
    marks = [mark for mark in marks if mark.label]
    if not last:
        _row(ax, marks)
        return
    width, height = size(ax)
    for mark in marks:
        if mark.kind == "upright":
            share = _width(mark.label) / width
            x = np.clip(mark.points[0, 0] - share / 2, 0, max(0, 1 - share))
            _write(ax, mark, x, 1 + TOP_MARGIN / 2 / height, mark.label)
    if beside := [mark for mark in marks if mark.kind != "upright"]:
        _column(ax, beside)


def _row(ax: Axes, marks: list[Mark]) -> None:
    width, height = size(ax)
    lengths = [SAMPLE + _width(mark.label) + 8 for mark in marks]
    x = min(0, width + 8 - sum(lengths))
    for mark, length in zip(marks, lengths, strict=True):
        _entry(ax, mark, x / width, 1 + TOP_MARGIN / 2 / height, mark.label)
        x += length


def _column(ax: Axes, marks: list[Mark]) -> None:
    width, height = size(ax)
    # Curves that end together keep the order of their drawing, or their labels would flicker.
    found = [_end(mark) for mark in marks]
    order = np.argsort(found - np.arange(len(marks)) * 2 / height)
    ends = [(found[index], marks[index]) for index in order]
    texts = [textwrap.fill(mark.label, 14) for _, mark in ends]
    tall = [LINE * (text.count("\n") + 1) / height for text in texts]
    heights = _spread([end for end, _ in ends], tall, height)
    for (_, mark), text, y in zip(ends, texts, heights, strict=True):
        _entry(ax, mark, 1 + 10 / width, y, text)


def _end(mark: Mark) -> float:
    """The height at which a mark meets the right edge. Dots go by their last quarter."""
    x, y = mark.points.T
    if mark.kind == "dots":
        return float(np.median(y[np.argsort(x)[len(x) * 3 // 4 :]]).clip(0, 1))
    rightmost = x[x <= 1.001].max(initial=x.min())
    edge = y[x == rightmost].clip(0, 1)
    return float(edge.min() + edge.max()) / 2


def _spread(wanted: list[float], tall: list[float], height: float) -> list[float]:
    """Heights near the rising `wanted` ones at which labels this `tall` do not touch."""
    stacked = np.cumsum(tall) - np.array(tall) / 2
    slack = np.array(wanted) - stacked  # Labels keep apart exactly when this never falls.
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    spare = LINE / 2 / height
    return list(stacked + even.clip(-spare, 1 + spare - sum(tall)))


def _entry(ax: Axes, mark: Mark, x: float, y: float, text: str) -> None:
    """A piece of the mark's own line and then its name, so that nothing rests on colour alone."""
    width = size(ax)[0]
    points = np.array([(x + along * (SAMPLE - 5) / width, y) for along in (0, 0.5, 1)])
    stroke(ax, points, mark.look | {"markevery": [1], "markersize": 8})
    _write(ax, mark, x + SAMPLE / width, y, text)


def _write(ax: Axes, mark: Mark, x: float, y: float, text: str) -> None:
    words = Label(x, y, text, color=ink(mark.look["color"]), fontproperties=FONT, clip_on=False)
    words.set_verticalalignment("center")
    words.set_transform(ax.transAxes)
    ax.add_artist(words)


@lru_cache(maxsize=256)
def _width(text: str) -> float:
    return text_to_path.get_text_width_height_descent(text, FONT, ismath=False)[0]

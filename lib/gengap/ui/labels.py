"""Direct labels: each mark's name in its own colour, beside the panel and so never on the data."""

import textwrap
from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from gengap.ui.marks import Mark, size
from gengap.ui.style import FONT_SIZE, ink
from gengap.ui.svg import Lean

type Look = tuple[tuple[str, Any], ...]

# Lengths are in points.
RIGHT_MARGIN = 150  # A sample of line and the word "generalization".
TOP_MARGIN = 26
SAMPLE = 24
LINE = 1.2 * FONT_SIZE
FONT = FontProperties(family="DejaVu Sans", weight="bold", size=FONT_SIZE - 1)
FAMILIES = "DejaVu Sans,Verdana,sans-serif"


class Label(Text):
    """A name after a piece of its mark's own line, so that nothing rests on colour alone."""

    def __init__(self, ax: Axes, x: float, y: float, text: str, mark: Mark) -> None:
        super().__init__(x, y, text, color=ink(mark.look["color"]), verticalalignment="center")
        self.set_fontproperties(FONT)
        self.set_transform(ax.transAxes)
        self.set_clip_on(False)
        self._look = () if mark.kind == "upright" else tuple(mark.look.items())
        ax.add_artist(self)

    def set_clip_path(self, *_: object, **__: object) -> None:
        """A label is never clipped, and preparing for that is slow."""

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        x, y = self.get_transform().transform(self.get_position())
        if isinstance(renderer, Lean):
            piece = _piece(self.get_text(), str(self.get_color()), self._look)
            renderer.out.write(
                f'<g transform="translate({x:.1f} {renderer.height - y:.1f})">{piece}</g>'
            )
            return
        super().draw(renderer)
        for line in _sample(self._look):
            line.set_transform(Affine2D().scale(self.figure.dpi / 72).translate(x, y))
            line.draw(renderer)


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
            Label(ax, x, 1 + TOP_MARGIN / 2 / height, mark.label, mark)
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
    Label(ax, x + SAMPLE / size(ax)[0], y, text, mark)


def _sample(look: Look) -> list[Line2D]:
    """A piece of line that ends just short of the origin, or none."""
    style: dict[str, Any] = dict(look) | {"markevery": [1], "markersize": 8}
    return [Line2D(np.linspace(-SAMPLE, -5, 3), np.zeros(3), **style)] if look else []


@lru_cache(maxsize=256)
def _piece(text: str, colour: str, look: Look) -> str:
    """A label at the origin, in SVG. The browser sets the type: outlines would take far longer."""
    lines, scrap = text.split("\n"), Lean(RIGHT_MARGIN, TOP_MARGIN)
    for line in (sample := _sample(look)):
        line.set_transform(Affine2D().translate(SAMPLE + 1, TOP_MARGIN / 2))
    top = 0.35 * FONT.get_size() - (len(lines) - 1) * LINE / 2
    style = f"font:bold {FONT.get_size()}px {FAMILIES};fill:{colour}"
    words = "".join(
        f'<text y="{top + row * LINE:.1f}" textLength="{_width(line):.1f}" style="{style}">'
        f"{escape(line)}</text>"
        for row, line in enumerate(lines)
    )
    back = f"translate({-SAMPLE - 1} {-TOP_MARGIN / 2})"
    return f'<g transform="{back}">{scrap.elements(sample)}</g>{words}'


@lru_cache(maxsize=256)
def _width(text: str) -> float:
    return text_to_path.get_text_width_height_descent(text, FONT, ismath=False)[0]

"""Running a lesson's source in this process, and reading back what its explorers draw."""

import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from gengap import Array
from gengap.ui import Explorer
from gengap.ui.canvas import Canvas
from tools import build

SOLUTION = re.compile(r"<summary>Solution</summary>\s*```python\n(.*?)```", re.DOTALL)


@dataclass(frozen=True)
class Lesson:
    prose: list[str]  # The Markdown cells.
    names: dict[str, Any]

    @property
    def explorers(self) -> list[Explorer]:
        return [value for value in self.names.values() if isinstance(value, Explorer)]

    def solved(self) -> dict[str, Any]:
        """The lesson's names, with each exercise replaced by its printed solution."""
        names = dict(self.names)
        for code in SOLUTION.findall("\n".join(self.prose)):
            exec(code, names)
        return names

    def __getattr__(self, name: str) -> Any:
        return self.names[name]


def load(name: int | str) -> Lesson:
    """By number, or "playground"."""
    return run(*build.chosen([str(name)]))


@cache
def run(source: Path) -> Lesson:
    names: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        exec(compile(source.read_text(encoding="utf-8"), source, "exec"), names)
    cells = build.read(source).cells
    return Lesson([cell.source for cell in cells if cell.cell_type == "markdown"], names)


def drawn(explorer: Explorer, axis: int = 1, /, **values: Any) -> dict[str, Array]:
    """The y (or with `axis` 0, the x) of each labelled line in the settled frame."""
    canvas = _canvas(explorer)
    canvas.clear()
    result = explorer.draw(*canvas.axes, **explorer.starts | values)
    heights = {}
    for _ in result if isinstance(result, Iterator) else [result]:
        lines = [artist for _, artist in canvas.clear() if isinstance(artist, Line2D)]
        heights = {str(line.get_label()): np.array(line.get_xydata())[:, axis] for line in lines}
    return heights


@cache
def _canvas(explorer: Explorer) -> Canvas:
    return Canvas(explorer.panels(explorer.starts))

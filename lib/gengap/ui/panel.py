"""A panel: the part of a figure that stays put while sliders move."""

import math
from dataclasses import dataclass
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from gengap.ui.style import number


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Axis labels, limits and scales.

    `square` gives a unit the same length on both axes. `rows` names the heights 0, 1, 2, ….
    """

    x: str
    y: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xscale: Literal["linear", "log"] = "linear"
    yscale: Literal["linear", "log"] = "linear"
    square: bool = False
    rows: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, (low, high), scale in [
            ("xlim", self.xlim, self.xscale),
            ("ylim", self.ylim, self.yscale),
        ]:
            if not (0 if scale == "log" else -math.inf) < low < high < math.inf:
                rule = "above 0 on a log scale" if scale == "log" else "finite"
                raise ValueError(f"{name} must rise and be {rule}, not {(low, high)}.")

    def apply(self, ax: Axes) -> None:
        ax.set(xscale=self.xscale, yscale=self.yscale, xlim=self.xlim, ylim=self.ylim)
        ax.set(xlabel=self.x, ylabel=self.y, title="", aspect=1 if self.square else "auto")
        for axis, scale in [(ax.xaxis, self.xscale), (ax.yaxis, self.yscale)]:
            low, high = axis.get_view_interval()
            if scale == "log" and high / low < 8:
                axis.set_major_locator(MaxNLocator(5))
            elif scale == "log" and high / low <= (1000 if axis is ax.yaxis else 200):
                axis.set_major_locator(LogLocator(subs=(1, 3)))
            elif scale == "linear":
                axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=4))
            axis.set_major_formatter(FuncFormatter(lambda value, _: number(value, 9)))
            axis.set_minor_locator(NullLocator())
        if self.rows:
            ax.set_yticks(range(len(self.rows)), self.rows)
        ax.grid(axis="y", color="#EBEBEB")
        ax.set_axisbelow(True)
        ax.spines[:].set_zorder(0)  # Under the marks, as it is when they are a layer of their own.

"""Controls: what a lesson declares, and the widgets that they become."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakSet

import ipywidgets as widgets

from gengap.ui.pacing import deferred
from gengap.ui.toolbar import button

type Listener = Callable[[], None]


class Built(NamedTuple):
    widget: widgets.Widget
    read: Callable[[], Any]
    write: Callable[[Any], None]


class Slider:
    """Whole numbers if `low`, `high`, `start` and `step` all are. With `log`, `step` is in decades.

    Its positions run from `low` in equal steps, and must include `start` and `high`. `play` adds a
    button that steps through them.
    """

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        *,
        start: float,
        step: float | None = None,
        log: bool = False,
        play: bool = False,
    ) -> None:
        if not (0 if log else -math.inf) < low <= start <= high < math.inf or low == high:
            raise ValueError(
                f"Slider {label!r} needs finite numbers with {'0 < ' * log}low < high and start "
                f"between them, not low={low}, high={high}, start={start}."
            )
        self.label, self.low, self.high, self.start, self.log = label, low, high, start, log
        self.whole = all(isinstance(v, int) for v in (low, high, start, 1 if log else step or 1))
        if step is None:
            fine = 10.0 ** math.floor(math.log10((high - low) / 20))
            step = 0.1 if log else 1 if self.whole else fine
        if not 0 < step < math.inf:
            raise ValueError(f"Slider {label!r} needs a step above 0, not {step}.")
        self.step, self.play = step, play
        self.steps = self._index(high)
        for name, value in [("start", start), ("high", high)]:
            if not math.isclose(nearest := self.at(self._index(value)), value):
                raise ValueError(
                    f"Slider {label!r} has no position at {name}={value}; the nearest is "
                    f"{nearest}. Use that, or another step."
                )

    def at(self, index: int) -> float:
        """The value `index` steps above `low`, rounded as the learner sees it."""
        if self.log:
            value = float(f"{self.low * 10 ** (index * self.step):.2g}")
        else:
            value = round(self.low + index * self.step, 10 - math.floor(math.log10(self.step)))
        return round(value) if self.whole else value

    @property
    def positions(self) -> list[float]:
        return [self.at(index) for index in range(self.steps + 1)]

    def _index(self, value: float) -> int:
        return round((math.log10(value / self.low) if self.log else value - self.low) / self.step)

    def build(self, moved: Listener) -> Built:
        """The slider, beside a number field: ipywidgets can give only the field a spoken name."""
        span = {"min": self.low, "max": self.high, "step": self.step}
        common = {"value": self.start, "description": self.label}
        if self.log:
            decades = span | {"min": math.log10(self.low), "max": math.log10(self.high)}
            slider = widgets.FloatLogSlider(readout=False, **common, **decades)
            span["step"] = self.low
        else:
            kind = widgets.IntSlider if self.whole else widgets.FloatSlider
            slider = kind(readout=False, **common, **span)
        kind = widgets.BoundedIntText if self.whole else widgets.BoundedFloatText
        field = kind(**common, **span)

        def read() -> float:
            return self.at(self._index(slider.value))

        follow = deferred(lambda: setattr(field, "value", read()))

        def slid(_: object) -> None:
            follow()
            moved()

        def typed(_: object) -> None:
            if (wanted := field.value) != read():
                index = self._index(wanted)
                if self.log and self.at(index) == read():  # Or the field's arrows would stick.
                    index += 1 if wanted > read() else -1
                slider.value = self.at(index)
                field.value = read()

        slider.observe(slid, "value")
        field.observe(typed, "value")
        row = widgets.HBox([slider, field]).add_class("gengap-slider")
        if self.play:
            row.add_class("gengap-wide").children += (self._player(slider),)
        return Built(row, read, partial(setattr, slider, "value"))

    def _player(self, slider: widgets.Widget) -> widgets.Widget:
        """Not ipywidgets' Play, whose buttons have no names and whose timer outruns the kernel."""
        toggle = widgets.ToggleButton(description="play")
        tasks: list[asyncio.Task[None]] = []

        async def run() -> None:
            if self._index(slider.value) == self.steps:
                slider.value = self.low
            while (index := self._index(slider.value)) < self.steps and slider.comm:
                slider.value = self.at(index + 1)
                await asyncio.sleep(0.15)
            toggle.value = False

        def toggled(_: object) -> None:
            while tasks:
                tasks.pop().cancel()
            if toggle.value:
                tasks.append(asyncio.create_task(run()))

        toggle.observe(toggled, "value")
        return toggle.add_class("gengap-play")


class Choice:
    """One of a few named options, the first to begin with. The function receives the name.

    Explorers that are given the same `linked` choice all follow it, whichever one is switched.
    """

    def __init__(self, label: str, *options: str, linked: bool = False) -> None:
        if len(options) < 2 or len(set(options)) < len(options):
            raise ValueError(f"Choice {label!r} needs two or more options that differ: {options}.")
        self.label, self.positions, self.start = label, list(options), options[0]
        self._linked, self._menus = linked, WeakSet[widgets.Widget]()

    def build(self, moved: Listener) -> Built:
        menu = widgets.RadioButtons(
            options=self.positions,
            value=self.start,
            description=self.label,
            orientation="horizontal",
        )

        def switched(_: object) -> None:
            moved()
            if self._linked:
                self.start = menu.value
                for other in [other for other in self._menus if other.comm]:
                    other.value = menu.value

        self._menus.add(menu)
        menu.observe(switched, "value")
        if sum(len(option) + 5 for option in self.positions) > 32:  # Letters that fit in a column.
            menu.add_class("gengap-wide")
        menu.add_class("gengap-choice")
        return Built(menu, lambda: menu.value, partial(setattr, menu, "value"))


class NewSample:
    """The button that counts `seed` upward."""

    start = 0
    positions = range(100)

    def build(self, moved: Listener) -> Built:
        seed = self.start

        def write(value: int) -> None:
            nonlocal seed
            seed = value
            moved()

        return Built(button("new sample", lambda: write(seed + 1)), lambda: seed, write)


type Control = Slider | Choice | NewSample

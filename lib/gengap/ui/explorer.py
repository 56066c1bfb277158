"""The explorer: panels, controls and one drawing function make a live figure."""

import inspect
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from gengap.ui import output
from gengap.ui.canvas import Canvas, Draw
from gengap.ui.controls import Choice, Control, NewSample, Slider
from gengap.ui.live import Live
from gengap.ui.panel import Panel

type PanelRule = Panel | Callable[..., Panel]


class Explorer:
    """Shows itself with live controls in a notebook; called with values, it gives a figure."""

    def __init__(self, draw: Draw, panels: list[PanelRule], controls: dict[str, Control]) -> None:
        self.draw, self.name, self.controls = draw, draw.__name__, dict(controls)
        signature = inspect.signature(draw)
        if "seed" in signature.parameters:
            self.controls.setdefault("seed", NewSample())
        try:
            signature.bind(*panels, **self.controls)
        except TypeError as error:
            raise TypeError(
                f"{self.name} must take an Axes for each of its {len(panels)} panels, "
                f"then the controls {list(self.controls)}: {error}."
            ) from None
        self._panels = [
            (rule, list(inspect.signature(rule).parameters) if callable(rule) else [])
            for rule in panels
        ]

    def __call__(self, **values: Any) -> Figure:
        """The last frame, whose `get_label()` is its sentence. Controls default to their start."""
        if unknown := values.keys() - self.controls.keys():
            raise TypeError(f"{self.name} has no control {min(unknown)!r}: {list(self.controls)}.")
        for name, value in values.items():
            if isinstance(choice := self.controls[name], Choice) and value not in choice.positions:
                raise ValueError(f"{name} must be one of {choice.positions}, not {value!r}.")
        values = {name: control.start for name, control in self.controls.items()} | values
        canvas = Canvas(self.panels(values))
        deque(canvas.play(partial(self.draw, **values)), maxlen=0)
        return canvas.figure

    def panels(self, values: dict[str, Any]) -> list[Panel]:
        return [
            rule(**{name: values[name] for name in names}) if callable(rule) else rule
            for rule, names in self._panels
        ]

    def _ipython_display_(self) -> None:
        Live(self.draw, self.panels, self.controls).show(self.name)


def explorer(*panels: PanelRule, **controls: Slider | Choice) -> Callable[[Draw], Explorer]:
    """Turn a function that draws on one `Axes` for each panel into an explorer, and show it.

    The function returns the sentence under the figure, or yields one after each whole frame. A
    `seed` parameter brings the *new sample* button. A panel may be a function of some controls.
    """
    if not panels or not all(isinstance(p, Panel) or callable(p) for p in panels):
        raise TypeError("explorer needs one or more Panels first, then its controls by name.")
    for name, control in controls.items():
        if not isinstance(control, Slider | Choice):
            raise TypeError(f"{name} must be a Slider or a Choice, not {control!r}.")

    def decorate(draw: Draw) -> Explorer:
        made = Explorer(draw, list(panels), dict(controls))
        if output.in_notebook():
            made._ipython_display_()
        return made

    return decorate

"""The explorer: panels, controls and one drawing function make a live figure."""

import inspect
from collections import deque
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from gengap.ui import output
from gengap.ui.canvas import Canvas, Draw
from gengap.ui.controls import Choice, Control, NewSample, Slider
from gengap.ui.live import Live
from gengap.ui.panel import Panel

type Values = dict[str, Any]
type PanelRule = Panel | Callable[..., Panel]


class Explorer:
    """Shows itself with live controls in a notebook; called with values, it gives a figure."""

    def __init__(
        self,
        draw: Draw,
        panels: list[PanelRule],
        controls: dict[str, Control],
        presets: dict[str, Values],
    ) -> None:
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
        self.presets = {name: self._checked(values) for name, values in presets.items()}
        self._ghost: Values | None = None

    def __call__(self, **values: Any) -> Figure:
        """The last frame, whose `get_label()` is its sentence. Controls default to their start."""
        canvas = Canvas(self.panels(values := self.starts | self._checked(values)))
        if self._ghost is not None:
            if self.panels(self._ghost) != canvas.panels:
                raise ValueError(f"The pinned values, {self._ghost}, belong to other axes.")
            deque(canvas.play(partial(self.draw, **self._ghost)), maxlen=0)
            canvas.pin()
        deque(canvas.play(partial(self.draw, **values)), maxlen=0)
        return canvas.figure

    def pinned(self, **values: Any) -> Callable[..., Figure]:
        """Like the explorer itself when called, but with a faint ghost of it at these values."""
        haunted = copy(self)
        haunted._ghost = self.starts | self._checked(values)
        return haunted.__call__

    @property
    def starts(self) -> Values:
        return {name: control.start for name, control in self.controls.items()}

    def panels(self, values: Values) -> list[Panel]:
        return [
            rule(**{name: values[name] for name in names}) if callable(rule) else rule
            for rule, names in self._panels
        ]

    def _ipython_display_(self) -> None:
        Live(self).show()

    def _checked(self, values: Values) -> Values:
        if unknown := values.keys() - self.controls.keys():
            raise TypeError(f"{self.name} has no control {min(unknown)!r}: {list(self.controls)}.")
        for name, value in values.items():
            if isinstance(choice := self.controls[name], Choice) and value not in choice.positions:
                raise ValueError(f"{name} must be one of {choice.positions}, not {value!r}.")
        return values


def explorer(
    *panels: PanelRule, presets: dict[str, Values] | None = None, **controls: Slider | Choice
) -> Callable[[Draw], Explorer]:
    """Turn a function that draws on one `Axes` for each panel into an explorer, and show it.

    The function returns the sentence under the figure, or yields one after each whole frame. A
    `seed` parameter brings the *new sample* button. A panel may be a function of some controls.
    Each of the `presets` is a button that sets some controls, and puts the others back.
    """
    if not panels or not all(isinstance(p, Panel) or callable(p) for p in panels):
        raise TypeError("explorer needs one or more Panels first, then its controls by name.")
    for name, control in controls.items():
        if not isinstance(control, Slider | Choice):
            raise TypeError(f"{name} must be a Slider or a Choice, not {control!r}.")

    def decorate(draw: Draw) -> Explorer:
        made = Explorer(draw, list(panels), dict(controls), presets or {})
        if output.in_notebook():
            made._ipython_display_()
        return made

    return decorate

"""An explorer's widgets: each move draws a first frame at once, and refines it until the next."""

import asyncio
import inspect
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import TYPE_CHECKING

import ipywidgets as widgets
from traitlets import Unicode

from gengap.ui import output, toolbar
from gengap.ui.canvas import Canvas
from gengap.ui.controls import NewSample
from gengap.ui.pacing import deferred, politely

if TYPE_CHECKING:
    from gengap.ui.explorer import Explorer, Values

# Seconds. Refining waits while the browser paints the first frame, then sends few frames: on one
# machine the two compete for the same cores.
PAUSE, BETWEEN_FRAMES = 0.1, 0.12


class Layer(widgets.Image):  # type: ignore[misc]
    description = Unicode().tag(sync=True)  # The browser fails on a tooltip if this is missing.


class Live:
    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._values = explorer, explorer.starts
        self._canvas = Canvas(explorer.panels(self._values))
        self._task: asyncio.Task[None] | None = None
        self._ghost: Values | None = None
        self._setting = False
        self._built = {name: c.build(self._moved) for name, c in explorer.controls.items()}
        self._back, self._front = (Layer(format="url") for _ in range(2))
        self._back.tooltip = "Axes"
        self._readout, self._saved, self._words = widgets.HTML(), widgets.HTML(), ""
        self._say = deferred(lambda: setattr(self._readout, "value", self._words))
        self._pin_button = toolbar.button("pin", self._pin, "Keep these curves, to compare with")
        self.widget = widgets.VBox(
            [
                widgets.Box(self._controls()).add_class("gengap-controls"),
                widgets.Box([self._back, self._front]).add_class("gengap-layers"),
                self._readout.add_class("gengap-readout"),
                self._saved.add_class("gengap-saved"),
            ]
        )

    def show(self) -> None:
        """Display the settled frame, with a picture of it for readers who have no kernel."""
        with self._reporting():
            self._send(deque(self._play(), maxlen=1).pop(), aloud=False)
        figure, self._readout.value = self._canvas.figure, self._words
        note = f"{self._words}<p><i>Run this cell to move the sliders.</i></p>"
        picture = figure._repr_png_(), str(figure.get_label())
        output.show(self._explorer.name, self.widget, note, picture, self._stop)

    def _controls(self) -> list[widgets.Widget]:
        rows: list[widgets.Widget] = []
        buttons: list[widgets.Widget] = []
        if presets := self._explorer.presets:
            named = [toolbar.button(name, partial(self._go, presets[name])) for name in presets]
            rows.append(widgets.Box(named).add_class("gengap-buttons").add_class("gengap-presets"))
        for name, control in self._explorer.controls.items():
            (buttons if isinstance(control, NewSample) else rows).append(self._built[name].widget)
        buttons += [
            self._pin_button,
            toolbar.button("reset", partial(self._go, {}), "Go back to the start"),
            toolbar.button("save", self._save, "Get this figure as a file, and as code"),
        ]
        return [*rows, widgets.Box(buttons).add_class("gengap-buttons")]

    def _moved(self) -> None:
        # Drawing inside the handler is what makes the last position win: the browser holds back
        # further moves until the kernel is idle, and then sends only the newest.
        values = {name: built.read() for name, built in self._built.items()}
        if values != self._values and not self._setting:
            self._values = values
            self._redraw()

    def _go(self, values: Values) -> None:
        """Put every control at these values or at its start, and draw once, with no ghost."""
        self._setting = True
        try:
            for name, value in (self._explorer.starts | values).items():
                self._built[name].write(value)
        finally:
            self._setting = False
        self._values = {name: built.read() for name, built in self._built.items()}
        self._unpin()
        self._redraw()

    def _pin(self) -> None:
        self._stop()
        if self._ghost is None:
            with self._reporting():
                deque(self._play(), maxlen=0)
                self._canvas.pin()
                self._ghost, self._pin_button.description = self._values, "unpin"
        else:
            self._unpin()
        self._redraw()

    def _unpin(self) -> None:
        self._canvas.unpin()
        self._ghost, self._pin_button.description = None, "pin"

    def _save(self) -> None:
        name = code = self._explorer.name
        draw = self._explorer.__call__
        if self._ghost is not None:
            draw = self._explorer.pinned(**self._ghost)
            code += f".pinned({_arguments(self._ghost)})"
        with self._reporting():
            code += f"({_arguments(self._values)})"
            self._saved.value = toolbar.offer(draw(**self._values), name, code)

    def _redraw(self) -> None:
        self._stop()
        with self._reporting():
            frames, more = self._play(), inspect.isgeneratorfunction(self._explorer.draw)
            self._send(sentence := next(frames), busy=more)
            if more:
                self._task = asyncio.create_task(self._refine(frames, sentence))
        self._saved.value = ""

    async def _refine(self, frames: Iterator[str], sentence: str) -> None:
        await asyncio.sleep(PAUSE)
        sent = time.perf_counter()
        with self._reporting():
            async for sentence in politely(frames):
                if time.perf_counter() - sent > BETWEEN_FRAMES:
                    self._send(sentence, busy=True)
                    sent = time.perf_counter()
            self._send(sentence)

    def _play(self) -> Iterator[str]:
        if (panels := self._explorer.panels(self._values)) != self._canvas.panels:
            self._unpin()  # On other axes, the ghost would mean nothing.
            self._canvas = Canvas(panels)
        return self._canvas.play(partial(self._explorer.draw, **self._values))

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def _send(self, sentence: str, busy: bool = False, aloud: bool = True) -> None:
        words = escape(sentence) + self._difference()
        # The widget replaces its whole content, and of new elements only an alert is spoken.
        spoken = f'<span role="alert">{words}</span>' if aloud else words
        self._words = f'<p role="status">{f"{words} <i>Refining…</i>" if busy else spoken}</p>'
        self._say()
        self._back.value = _picture(self._canvas.backdrop())
        with self._front.hold_sync():
            self._front.value = _picture(self._canvas.foreground())
            self._front.tooltip = sentence  # An Image has no alt text, but its title serves as one.

    def _difference(self) -> str:
        """What sets the ghost apart from the present curves."""
        other = [
            "an earlier sample" if isinstance(control, NewSample) else f"{control.label} {was}"
            for name, control in self._explorer.controls.items()
            if self._ghost and (was := self._ghost[name]) != self._values[name]
        ]
        return f" <i>Faint: {escape(', '.join(other))}.</i>" * bool(other)

    @contextmanager
    def _reporting(self) -> Generator[None]:
        """Show an exception under an empty figure. Jupyter would file it in a log, out of sight."""
        try:
            yield
        except Exception as error:
            self._canvas.clear()
            self._send("No figure here. " + output.explain(error, self._explorer.draw))


def _arguments(values: Values) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in values.items())


def _picture(svg: str) -> bytes:
    """A data URL loads sooner than the blob that an Image makes of raw SVG."""
    return toolbar.data_url("image/svg+xml", svg.encode()).encode()

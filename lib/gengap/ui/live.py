"""An explorer's widgets: each move draws a first frame at once, and refines it until the next."""

import asyncio
import base64
import inspect
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
from traitlets import Unicode

from gengap.ui import output
from gengap.ui.canvas import Canvas, Draw
from gengap.ui.controls import Control
from gengap.ui.pacing import deferred
from gengap.ui.panel import Panel

# Seconds. Refining waits while the browser paints the first frame, then sends few frames: on one
# machine the two compete for the same cores.
PAUSE, BETWEEN_FRAMES = 0.1, 0.12


class Layer(widgets.Image):  # type: ignore[misc]
    description = Unicode().tag(sync=True)  # The browser fails on a tooltip if this is missing.


class Live:
    def __init__(
        self,
        draw: Draw,
        panels: Callable[[dict[str, Any]], list[Panel]],
        controls: dict[str, Control],
    ) -> None:
        self._draw, self._panels = draw, panels
        self._values = {name: control.start for name, control in controls.items()}
        self._canvas = Canvas(panels(self._values))
        self._task: asyncio.Task[None] | None = None
        built = {name: control.build(self._moved) for name, control in controls.items()}
        self._readers = {name: read for name, (_, read) in built.items()}
        self._back, self._front = (Layer(format="url") for _ in range(2))
        self._back.tooltip = "Axes"
        self._readout, self._words = widgets.HTML(), ""
        self._say = deferred(lambda: setattr(self._readout, "value", self._words))
        self.widget = widgets.VBox(
            [
                widgets.Box([widget for widget, _ in built.values()]).add_class("gengap-controls"),
                widgets.Box([self._back, self._front]).add_class("gengap-layers"),
                self._readout.add_class("gengap-readout"),
            ]
        )

    def show(self, name: str) -> None:
        """Display the settled frame, with a picture of it for readers who have no kernel."""
        with self._reporting():
            self._send(deque(self._play(), maxlen=1).pop())
        figure, self._readout.value = self._canvas.figure, self._words
        note = f"{self._words}<p><i>Run this cell to move the sliders.</i></p>"
        picture = figure._repr_png_(), str(figure.get_label())
        output.show(name, self.widget, note, picture, self._stop)

    def _moved(self) -> None:
        # Drawing inside the handler is what makes the last position win: the browser holds back
        # further moves until the kernel is idle, and then sends only the newest.
        values = {name: read() for name, read in self._readers.items()}
        if values == self._values:
            return
        self._stop()
        self._values = values
        with self._reporting():
            frames, more = self._play(), inspect.isgeneratorfunction(self._draw)
            self._send(sentence := next(frames), busy=more)
            if more:
                self._task = asyncio.create_task(self._refine(frames, sentence))

    async def _refine(self, frames: Iterator[str], sentence: str) -> None:
        await asyncio.sleep(PAUSE)
        sent = time.perf_counter()
        with self._reporting():
            for sentence in frames:
                if time.perf_counter() - sent > BETWEEN_FRAMES:
                    self._send(sentence, busy=True)
                    sent = time.perf_counter()
                await asyncio.sleep(0.005)  # Lets a move in, which cancels this task.
            self._send(sentence)

    def _play(self) -> Iterator[str]:
        if (panels := self._panels(self._values)) != self._canvas.panels:
            self._canvas = Canvas(panels)
        return self._canvas.play(partial(self._draw, **self._values))

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def _send(self, sentence: str, busy: bool = False) -> None:
        progress = " <i>Refining…</i>" * busy
        self._words = f'<p role="status">{escape(sentence)}{progress}</p>'
        self._say()
        self._back.value = _data_url(self._canvas.backdrop())
        with self._front.hold_sync():
            self._front.value = _data_url(self._canvas.foreground())
            self._front.tooltip = sentence  # An Image has no alt text, but its title serves as one.

    @contextmanager
    def _reporting(self) -> Generator[None]:
        """Show an exception under an empty figure. Jupyter would file it in a log, out of sight."""
        try:
            yield
        except Exception as error:
            self._canvas.clear()
            self._send("No figure here. " + output.explain(error, self._draw))


def _data_url(svg: str) -> bytes:
    """A data URL loads sooner than the blob that an Image makes of raw SVG."""
    return b"data:image/svg+xml;base64," + base64.b64encode(svg.encode())

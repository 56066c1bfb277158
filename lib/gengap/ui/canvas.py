"""A figure in two layers: a backdrop that is drawn once, and marks that each frame replaces."""

import io
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.text import Text

from gengap.threads import one_thread
from gengap.ui import labels, marks
from gengap.ui.panel import Panel
from gengap.ui.style import styled
from gengap.ui.svg import Lean

type Draw = Callable[..., str | Iterator[str]]

WIDTH, HEIGHT = 720, 300  # Points.
FAINT = 0.28  # The share of its strength that a pinned mark keeps.


class Picture(Figure):
    """An ordinary figure that a notebook can show even if pyplot was never imported."""

    def savefig(self, *args: Any, **options: Any) -> None:
        with styled():
            super().savefig(*args, **options)

    def _repr_png_(self) -> bytes:
        self.savefig(out := io.BytesIO(), format="png", dpi=120, metadata={"Software": None})
        return out.getvalue()


class Canvas:
    def __init__(self, panels: list[Panel]) -> None:
        self.panels = panels
        with styled():
            self.figure = Picture(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72)  # SVG uses points.
            self.axes: list[Axes] = list(self.figure.subplots(1, len(panels), squeeze=False)[0])
            self._apply_panels()
            room = (0, 0, 1 - labels.RIGHT_MARGIN / WIDTH, 1 - (labels.TOP_MARGIN - 8) / HEIGHT)
            self.figure.tight_layout(pad=0.5, w_pad=1, rect=room)
            self.figure.set_layout_engine("none")
        self._fixed = {child for ax in self.axes for child in ax.get_children()}
        self._declared = self._frame()
        self._ghosts: list[Artist] = []
        self._backdrop: tuple[object, str] = (None, "")

    def play(self, draw: Draw) -> Generator[str]:
        """Draw each frame that `draw(*axes)` makes, and yield its sentence. The last one stays."""
        frames = self._frames(draw)
        if self._frame() != self._declared:
            with styled():
                self._apply_panels()
        while True:
            previous = self.clear()
            with styled(), one_thread():  # Spinning threads would starve the browser.
                if (sentence := next(frames, None)) is None:
                    for ax, artist in previous:
                        ax.add_artist(artist)
                    return
                self._annotate()
            self.figure.set_label(sentence)
            yield sentence

    def backdrop(self) -> str:
        """Axes, ticks and their labels as SVG, drawn anew only if a frame has changed them."""
        if self._backdrop[0] != self._frame():
            shown = [artist for artist in self._moving() if artist.get_visible()]
            for artist in shown:
                artist.set_visible(False)
            self._backdrop = self._frame(), self._svg([self.figure])
            for artist in shown:
                artist.set_visible(True)
        return self._backdrop[1]

    def foreground(self) -> str:
        """The marks alone, as SVG on a clear ground."""
        return self._svg(sorted(self._moving(), key=Artist.get_zorder))

    def pin(self) -> None:
        """Keep the marks as faint ghosts in the frames to come. Words and maps would clutter."""
        self.unpin()
        for _, artist in self._marks():
            if not isinstance(artist, Text | AxesImage):
                artist.set(alpha=FAINT * (artist.get_alpha() or 1), label="_pinned")
                self._ghosts.append(artist)
        self._fixed.update(self._ghosts)

    def unpin(self) -> None:
        while self._ghosts:
            self._fixed.remove(ghost := self._ghosts.pop())
            ghost.remove()

    def clear(self) -> list[tuple[Axes, Artist]]:
        """Remove the marks, and return them."""
        for _, artist in (removed := self._marks()):
            artist.remove()
        for ax in self.axes:
            ax.containers.clear()  # Left behind by bar, hist and errorbar.
            ax.set_prop_cycle(None)  # Or unstyled curves would change colour with every frame.
        return removed

    def _frames(self, draw: Draw) -> Iterator[str]:
        result, sentence = draw(*self.axes), None
        for sentence in result if isinstance(result, Iterator) else [result]:
            if not isinstance(sentence, str):
                break
            yield sentence
        if not isinstance(sentence, str):
            raise TypeError(f"An explorer must return or yield a sentence, not {sentence!r}.")

    def _apply_panels(self) -> None:
        for ax, panel in zip(self.axes, self.panels, strict=True):
            panel.apply(ax)

    def _frame(self) -> object:
        """What a function might change about its axes, though it had better leave it to `Panel`."""
        return [
            (ax.get_title(), ax.get_aspect(), a.get_label_text(), a.get_scale(), *limits)
            for ax in self.axes
            for a, limits in [(ax.xaxis, ax.get_xlim()), (ax.yaxis, ax.get_ylim())]
        ]

    def _marks(self) -> list[tuple[Axes, Artist]]:
        return [(ax, a) for ax in self.axes for a in ax.get_children() if a not in self._fixed]

    def _moving(self) -> list[Artist]:
        return [*self._ghosts, *(artist for _, artist in self._marks())]

    def _annotate(self) -> None:
        drawn = self._marks()
        for ax in self.axes:
            ax.apply_aspect()
            found = [swatch for image in ax.images for swatch in marks.colour_key(image)]
            for owner, artist in drawn:
                if owner is ax and (mark := marks.describe(ax, artist)):
                    found.append(mark)
                    marks.flag_overflow(ax, mark)
                    if (abs(mark.points - 0.5) < 0.501).all():
                        artist.set_clip_on(False)  # Quicker, and dots on the edge stay whole.
                    if isinstance(artist, Line2D):
                        marks.reach_infinity(ax, artist)
            labels.label(ax, found, last=ax is self.axes[-1])

    def _svg(self, artists: Iterable[Artist]) -> str:
        with styled():
            return Lean(WIDTH, HEIGHT).document(artists)

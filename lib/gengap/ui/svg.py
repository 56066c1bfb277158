"""matplotlib's SVG renderer, with less to write and less for the browser to read at each move."""

import io
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Lean(RendererSVG):
    def __init__(self, width: float, height: float) -> None:
        self.out = io.StringIO()
        super().__init__(width, height, self.out, metadata=NO_METADATA)

    def elements(self, artists: Iterable[Artist]) -> str:
        """Draw the artists, and return what that added."""
        start = self.out.tell()
        for artist in artists:
            artist.draw(self)
        return self.out.getvalue()[start:]

    def document(self, artists: Iterable[Artist]) -> str:
        self.elements(artists)
        self.finalize()
        return self.out.getvalue()

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Groups serve only those who edit a picture."""

    def close_group(self, s: str) -> None:
        pass

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        """One unseen line with a marker at each corner, in place of an element for each dot."""
        points = trans.transform(path.vertices) * (1, -1) + (0, self.height)
        if not len(points := points[(abs(points) < 2 * self.width).all(axis=1)]):
            return
        corners = " ".join(map(str, np.vstack([points, points[-1]]).round(2).ravel().tolist()))
        clip, style = self._get_clip_attrs(gc), self._get_style(gc, rgbFace)
        outline = self._convert_path(marker_path, marker_trans + Affine2D().scale(1, -1))
        shape = f'<path d="{outline}" style="{style}"/>'
        name = f"dot{zlib.crc32(shape.encode()):x}"
        self.out.write(
            f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">{shape}</marker>'
            f'<polyline points="{corners}" fill="none" marker-start="url(#{name})" '
            f'marker-mid="url(#{name})" clip-path="{clip.get("clip-path", "none")}"/>'
        )

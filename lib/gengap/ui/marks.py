"""A common view of what a lesson drew, and the triangles for values that leave the frame."""

from dataclasses import dataclass
from typing import cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import Normalize, to_hex
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray

from gengap.ui.style import Style, number

FAR = 1e200  # Stands in for infinity, which a transform would turn into NaN.


@dataclass(frozen=True)
class Mark:
    """A curve, a set of dots or a filled area. `points` are shares of the panel's two sides."""

    label: str
    kind: str  # "curve", "upright", "dots" or "area".
    points: NDArray[np.float64]
    look: Style  # Keywords for a line that looks like it.


def describe(ax: Axes, artist: Artist) -> Mark | None:
    """None for an artist that is not data, such as a text, or that is empty."""
    transform = artist.get_transform()
    if isinstance(artist, Line2D):
        data = np.asarray(artist.get_xydata())
        kind = "curve" if artist.get_linestyle() != "None" else "dots"
        kind = "upright" if transform is ax.get_xaxis_transform() else kind
        look = {"color": to_hex(artist.get_color()), "linewidth": min(artist.get_linewidth(), 3)}
        look |= {"linestyle": artist.get_linestyle(), "marker": artist.get_marker()}
    elif isinstance(artist, PathCollection) and len(colours := np.array(artist.get_edgecolor())):
        data, transform, kind = np.asarray(artist.get_offsets()), ax.transData, "dots"
        look = {"color": to_hex(colours[0]), "linestyle": "", "marker": "o"}
    elif isinstance(artist, PolyCollection | Patch) and np.size(artist.get_facecolor()):
        paths = [artist.get_path()] if isinstance(artist, Patch) else artist.get_paths()
        data, kind = np.vstack([np.empty((0, 2)), *(path.vertices for path in paths)]), "area"
        look = {"color": to_hex(np.atleast_2d(artist.get_facecolor())[0]), "linewidth": 9}
    else:
        return None
    if not len(data := data[~np.isnan(data).any(axis=1)]):
        return None
    points = ax.transAxes.inverted().transform(transform.transform(np.clip(data, -FAR, FAR)))
    label = str(artist.get_label() or "")
    return Mark(label * (label[:1] != "_"), kind, points, look | {"alpha": artist.get_alpha()})


def colour_key(image: AxesImage) -> list[Mark]:
    """Swatches for the bottom, middle and top of a map's scale of colours."""
    shares = np.linspace(0, 1, 3)
    values = cast("Normalize", image.norm).inverse(shares)
    looks = ({"color": to_hex(colour), "linewidth": 12} for colour in image.cmap(shares))
    return [
        Mark(number(value), "area", np.array([[1, share]]), look)
        for share, value, look in zip(shares, values, looks, strict=True)
    ]


def size(ax: Axes) -> NDArray[np.float64]:
    """The panel's width and height in points, at any resolution."""
    return np.asarray(ax.bbox.size) * 72 / ax.figure.dpi


def stroke(ax: Axes, points: NDArray[np.float64], look: Style) -> None:
    """Add a line through `points`, given as shares of the panel, that may run outside it."""
    line = Line2D(points[:, 0], points[:, 1], transform=ax.transAxes, clip_on=False, **look)
    ax.add_artist(line)


def flag_overflow(ax: Axes, mark: Mark) -> None:
    """Put triangles on the edge where a mark lies beyond it: matplotlib would just leave a gap."""
    if mark.kind in ("area", "upright"):
        return
    x, y = mark.points.T
    sides = [("^", y > 1.001, 0), ("v", y < -0.001, 0)]
    if mark.kind == "dots":
        sides += [(">", x > 1.001, 1), ("<", x < -0.001, 1)]
    for marker, beyond, along in sides:
        if len(points := mark.points[beyond & (abs(mark.points[:, along] - 0.5) < 0.501)]):
            # One triangle for each 16 points of edge, so that they never merge into a bar.
            edge = points[:, along] * size(ax)[along]
            _, first = np.unique((edge - edge.min()) // 16, return_index=True)
            look = {"linestyle": "", "marker": marker, "markeredgewidth": 0, "zorder": 5}
            look["markersize"] = 6 + mark.look.get("linewidth", 2)
            stroke(ax, points[first].clip(0, 1), mark.look | look)


def reach_infinity(ax: Axes, line: Line2D) -> None:
    """Draw the steep stretch from a curve's last finite value to the edge, which is left out."""
    x, y = np.asarray(line.get_xydata()).T
    if (infinite := np.isinf(y)).any():
        near = np.convolve(infinite, np.ones(3))[1:-1] > 0
        low, high = ax.get_ylim()
        steep = np.where(near, y.clip(low - 100 * (high - low), high + 100 * (high - low)), np.nan)
        stretch = Line2D(x, steep)
        stretch.update_from(line)
        stretch.set(label="", zorder=line.get_zorder())
        ax.add_artist(stretch)

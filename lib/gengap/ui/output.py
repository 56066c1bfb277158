"""Putting a widget under a cell so that it reads well without a kernel, and leaks nothing."""

import base64
import gc
import traceback
import zlib
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

WIDGET = "application/vnd.jupyter.widget-view+json"
LIVE_CSS = files("gengap.ui").joinpath("live.css").read_text()

# Hides "model not found" in a reopened notebook. An untrusted one drops this style, but then
# JupyterLab does not try the widget either.
DEAD_CSS = ".jp-OutputArea-output.jupyter-widgets{display:none}"

_shown: dict[tuple[object, str], tuple[widgets.Widget, Callable[[], None] | None]] = {}


def in_notebook() -> bool:
    return hasattr(get_ipython(), "kernel")


def show(
    name: str,
    widget: widgets.Widget,
    note: str,
    picture: tuple[bytes, str] | None = None,
    stop: Callable[[], None] | None = None,
) -> None:
    """Display `widget`, with the HTML `note` and a `picture` (PNG and text) to stand in for it.

    What this cell showed under the same `name` on an earlier run is stopped and closed.
    """
    shell: Any = get_ipython()
    cell = shell.get_parent().get("metadata", {}).get("cellId") if in_notebook() else None
    if earlier := _shown.pop((cell, name), None):
        if earlier[1]:
            earlier[1]()
        _close(earlier[0])
        del earlier
        gc.collect()  # A figure is a knot of references, and holds megabytes until it is undone.
    # A working widget hides its stand-ins by name. A rule with :has() would find them more simply,
    # but it makes the browser a tenth slower at every move.
    mark = f"gengap-{zlib.crc32(note.encode()):x}"
    png = base64.b64encode(picture[0]).decode() if picture else ""
    hidden = f".{mark}" + f',.jp-RenderedImage>img[src$="{png[-32:]}"]' * bool(png)
    style = widgets.HTML(f"<style>{LIVE_CSS}{hidden}{{display:none}}</style>")
    live = widgets.VBox([widget, style.add_class("gengap-style")]).add_class("gengap-live")
    _shown[cell, name] = live, stop
    display({WIDGET: live.get_view_spec(), "text/plain": ""}, raw=True)
    if picture:
        described = {"image/png": {"alt": picture[1]}}
        display({"image/png": png, "text/plain": picture[1]}, metadata=described, raw=True)
    still = f'<div class="gengap-still {mark}"><style>{DEAD_CSS}</style>{note}</div>'
    display({"text/html": still}, raw=True)


def explain(error: Exception, function: Callable[..., object]) -> str:
    """An exception in one line, with the line of the learner's `function` that led to it."""
    code = getattr(function, "__code__", None)
    lines = [
        frame.line
        for frame in traceback.extract_tb(error.__traceback__)
        if code and frame.filename == code.co_filename and frame.line
    ]
    return f"{type(error).__name__}: {error}" + (f" (at: {lines[-1]})" if lines else "")


def _close(widget: widgets.Widget) -> None:
    """Closing a widget leaves its children, layout and style open, in kernel and browser alike."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    children = getattr(widget, "children", ())
    widget.close()
    for part in filter(None, [*children, *parts]):
        _close(part)

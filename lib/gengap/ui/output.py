"""Putting a widget under a cell so that it reads well without a kernel, and leaks nothing."""

import traceback
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

WIDGET = "application/vnd.jupyter.widget-view+json"
LIVE_CSS = files("gengap.ui").joinpath("live.css").read_text()

# The outputs after a working widget are hidden, and so is a widget that a reopened notebook cannot
# revive. An untrusted notebook drops this style, but then JupyterLab does not try the widget.
EITHER_CSS = (
    ".jp-OutputArea-child:has(.gengap-live)+:has(.gengap-still),"
    ".jp-OutputArea-child:has(.gengap-live)+:has(>.jp-RenderedImage),"
    ".jp-OutputArea-child:has(.gengap-live)+:has(>.jp-RenderedImage)+:has(.gengap-still),"
    f'.jp-OutputArea:has(.gengap-still) [data-mime-type="{WIDGET}"]:not(:has(*))'
    "{display:none}"
)

_shown: dict[tuple[object, str], tuple[widgets.Widget, Callable[[], None] | None]] = {}


def in_notebook() -> bool:
    return hasattr(get_ipython(), "kernel")


def show(
    name: str,
    widget: widgets.Widget,
    note: str,
    picture: dict[str, Any] | None = None,
    stop: Callable[[], None] | None = None,
) -> None:
    """Display `widget`, with `picture` and the HTML `note` to stand in for it.

    What this cell showed under the same `name` on an earlier run is stopped and closed.
    """
    shell: Any = get_ipython()
    cell = shell.get_parent().get("metadata", {}).get("cellId") if in_notebook() else None
    if earlier := _shown.pop((cell, name), None):
        if earlier[1]:
            earlier[1]()
        _close(earlier[0])
    style = widgets.HTML(f"<style>{LIVE_CSS}</style>", layout={"display": "none"})
    live = widgets.VBox([widget, style]).add_class("gengap-live")
    _shown[cell, name] = live, stop
    display({WIDGET: live.get_view_spec(), "text/plain": ""}, raw=True)
    if picture:
        display(picture, raw=True)
    still = f'<div class="gengap-still"><style>{EITHER_CSS}</style>{note}</div>'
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

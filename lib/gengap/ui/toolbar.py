"""The buttons that every explorer has, and what *save* offers."""

import base64
import io
from collections.abc import Callable
from html import escape

import ipywidgets as widgets
from matplotlib.figure import Figure


def button(name: str, act: Callable[[], None], hint: str = "") -> widgets.Widget:
    made = widgets.Button(description=name, tooltip=hint)
    made.on_click(lambda _: act())
    return made


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def download(label: str, name: str, kind: str, content: bytes) -> str:
    """A link that saves `content` on the learner's own computer, wherever the kernel runs."""
    return f'<a download="{escape(name)}" href="{data_url(kind, content)}">{escape(label)}</a>'


def offer(figure: Figure, name: str, code: str) -> str:
    links = []
    for ending, kind in [("png", "image/png"), ("svg", "image/svg+xml")]:
        figure.savefig(out := io.BytesIO(), format=ending, dpi=200)
        links.append(download(ending.upper(), f"{name}.{ending}", kind, out.getvalue()))
    return (
        f'<p role="alert">Download this figure as {" or ".join(links)}. '
        f"To draw it again, run <code>{escape(code)}</code></p>"
    )

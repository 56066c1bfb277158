"""Key press to picture for every slider: `python -m benchmarks.sliders [LESSON ...]`."""

import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from playwright.sync_api import Locator

from benchmarks import peers
from benchmarks.timing import heading, row
from gengap.threads import one_thread
from gengap.ui import Explorer, Slider
from gengap.ui.canvas import Canvas
from tools import browser, build, lessons

MOVES = 5
# Without a GPU, JupyterLab's blinking busy signs make every move repaint the whole window.
STILL = "#jp-bottom-panel, .jp-NotebookPanel-toolbar { opacity: 0 }"
ROOM = """handle => {
  const slider = handle.closest('.noUi-target').noUiSlider, {range, step} = slider.options;
  return [range.min, range.max].map(end => Math.round(Math.abs(end - slider.get(true)) / step));
}"""


def prepare(book: browser.Notebook) -> list[Locator]:
    """Run the notebook, start the stopwatch, and return the sliders."""
    book.run_all()
    book.page.add_style_tag(content=STILL)
    book.page.evaluate(Path(__file__).with_name("stopwatch.js").read_text())
    return book.page.locator(".jp-Cell .widget-slider .noUi-handle").all()


def laps(book: browser.Notebook, handle: Locator, moves: int = MOVES) -> list[float]:
    """Milliseconds for each move, towards the farther end. The slider is then put back."""
    handle.evaluate("h => { h.focus(); h.closest('.jp-Cell-outputArea').scrollIntoView(false) }")
    below, above = handle.evaluate(ROOM)
    forth, back = ("ArrowRight", "ArrowLeft")[:: 1 if above > below else -1]
    times, moves = [], min(moves, max(below, above))
    for _ in range(moves):
        book.page.wait_for_timeout(150)
        book.page.evaluate("arm()")
        book.page.keyboard.press(forth)
        times.append(book.page.evaluate("lap"))
        book.settle()
    for _ in range(moves):
        book.page.keyboard.press(back)
    book.settle()
    if not any(times):
        raise RuntimeError("A slider never changed its picture.")
    return [ms for ms in times if ms]


def held(book: browser.Notebook, handle: Locator) -> tuple[float, float]:
    """Pictures a second while a key repeats 30 times a second, and ms from letting go to the last.

    The key changes direction at the slider's ends. Frames that refine the last are not counted.
    """
    script = """async handle => {
      const slider = handle.closest('.noUi-target').noUiSlider, start = slider.get(true);
      const began = performance.now();
      let key = 'ArrowRight';
      window.pictures = [];
      for (let press = 0; press < 45; press++) {
        await new Promise(resume => setTimeout(resume, began + press * 33.3 - performance.now()));
        const [below, above] = (ROOM)(handle);
        key = !above ? 'ArrowLeft' : !below ? 'ArrowRight' : key;
        handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
        handle.dispatchEvent(new KeyboardEvent('keyup', {key, bubbles: true}));
      }
      const ended = performance.now(), during = pictures.length;
      await new Promise(resume => setTimeout(resume, 400));
      let last = ended;
      for (const at of pictures.slice(during)) if (at - last < 110 || last == ended) last = at;
      slider.set(start);
      return [1000 * during / (ended - began), last - ended];
    }"""
    rate, lag = handle.evaluate(script.replace("ROOM", ROOM))
    book.settle()
    return float(rate), float(lag)


class Blind:
    """Stands in for an Axes, and draws nothing."""

    def __getattr__(self, _: str) -> Any:
        return lambda *_, **__: None


def in_the_kernel(explorer: Explorer) -> Iterator[tuple[str, float, float]]:
    """For each slider, the ms that a first frame spends on computing, and on drawing."""
    canvas = Canvas(explorer.panels(starts := explorer.starts))
    deque(canvas.play(partial(explorer.draw, **starts)), maxlen=0)
    for name, control in explorer.controls.items():
        if not isinstance(control, Slider):
            continue
        places, times = sorted(control.positions, key=lambda v: abs(v - control.start)), []
        for blind, drawn in zip(places[1:11:2], places[2:12:2], strict=False):  # No cache helps.
            clock = [time.perf_counter()]
            with one_thread():
                frames = explorer.draw(*[Blind() for _ in canvas.axes], **starts | {name: blind})
                next(iter(frames))
            clock.append(time.perf_counter())
            next(canvas.play(partial(explorer.draw, **starts | {name: drawn})))
            canvas.foreground()
            times.append(np.diff([*clock, time.perf_counter()]))
        computing, both = (1000 * np.median(times, axis=0)).tolist()
        yield f"{explorer.name}: {control.label}", computing, max(0.0, both - computing)


def main(numbers: list[str]) -> None:
    rows: list[tuple[str, list[float]]] = []
    references, rates = ({name: list[float]() for name in peers.NOTEBOOKS} for _ in range(2))
    with (
        tempfile.TemporaryDirectory() as home,
        browser.course(Path(home)) as address,
        browser.chromium(scale=2) as chromium,
        ExitStack() as tabs,
    ):
        others = {}
        for name, code in peers.NOTEBOOKS.items():
            browser.write(Path(home, "course", f"{name}.ipynb"), code)
            peer = tabs.enter_context(browser.Notebook(chromium, address, f"{name}.ipynb"))
            others[name] = peer, prepare(peer)[0]
        for source in build.chosen(numbers):
            for name, (peer, handle) in others.items():
                references[name] += laps(peer, handle, 3)
                rates[name].append(held(peer, handle)[0])
            parts = [part for e in lessons.run(source).explorers for part in in_the_kernel(e)]
            with browser.Notebook(chromium, address, build.built(source).name) as book:
                for handle, (name, *ms) in zip(prepare(book), parts, strict=True):
                    whole = median(laps(book, handle))
                    figures = [whole, *ms, whole - sum(ms), *held(book, handle)]
                    rows.append((f"{build.key(source)} {name}", figures))
    interact = median(references["interact"])
    heading("One typical figure", "ms", "Times faster than interact", "Held: pictures/s")
    for name, times in references.items():
        row(name, median(times), interact / median(times), median(rates[name]))
    heading(
        "Slider",
        "Times faster",
        "ms",
        "Computing",
        "Drawing",
        "Transport and paint",
        "Held: pictures/s",
        "Stops in, ms",
    )
    table = np.array([figures for _, figures in rows])
    worst = table.max(axis=0)
    worst[4] = table[:, 4].min()
    rows += [("Median", np.median(table, axis=0).tolist()), ("Worst", worst.tolist())]
    for name, figures in rows:
        row(name, interact / figures[0], *figures)


if __name__ == "__main__":
    main(sys.argv[1:])

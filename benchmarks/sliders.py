"""Key press to picture for every slider, against `interact`: `python -m benchmarks.sliders`."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator

from tools import browser, build

MOVES = 5
BASELINE = """
%config InlineBackend.figure_format = 'retina'
import ipywidgets, matplotlib.pyplot as plt, numpy as np
x, n = np.linspace(0, 1, 120), np.arange(1, 121)

@ipywidgets.interact(k=(0, 200))
def show(k=20):
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="tight")
    left.plot(x[::3], np.cos(40 * x[::3]), "o", label="examples")
    left.plot(x, np.sin(k / 5 * x), label="fit")
    for power in (0.5, 1, 2):
        right.semilogy(n, (k + 1) / n**power, label=f"power {power}")
    for ax in (left, right):
        ax.set(xlabel="input", ylabel="answer")
        ax.legend(loc="upper right")
    plt.show()
"""
# Without a GPU, JupyterLab's blinking busy signs make every move repaint the whole window.
STILL = "#jp-bottom-panel, .jp-NotebookPanel-toolbar { opacity: 0 }"


def prepare(book: browser.Notebook) -> list[Locator]:
    """Run the notebook, start the stopwatch, and return the sliders."""
    book.run_all()
    book.page.add_style_tag(content=STILL)
    book.page.evaluate(Path(__file__).with_name("stopwatch.js").read_text())
    return book.page.locator(".jp-Cell .widget-slider .noUi-handle").all()


def laps(book: browser.Notebook, handle: Locator, moves: int = MOVES) -> list[float]:
    """Milliseconds for each move, towards the farther end. The slider is then put back."""
    handle.evaluate("h => { h.focus(); h.closest('.jp-Cell-outputArea').scrollIntoView(false) }")
    spoken = (handle.get_attribute(f"aria-value{end}") for end in ("now", "min", "max"))
    now, low, high = (float(value or 0) for value in spoken)
    forth, back = ("ArrowRight", "ArrowLeft")[:: 1 if high - now > now - low else -1]
    times = []
    for _ in range(moves):
        book.page.wait_for_timeout(150)
        book.page.evaluate("arm()")
        book.page.keyboard.press(forth)
        times.append(book.page.evaluate("lap"))
        book.settle()
    for _ in range(moves):
        book.page.keyboard.press(back)
    book.settle()
    return times


def main(numbers: list[str]) -> None:
    rows, reference = [], []
    with (
        tempfile.TemporaryDirectory() as home,
        browser.course(Path(home)) as address,
        browser.chromium(scale=2) as chromium,
    ):
        browser.write(Path(home, "course", "baseline.ipynb"), BASELINE)
        with browser.Notebook(chromium, address, "baseline.ipynb") as peer:
            (peer_handle,) = prepare(peer)
            for source in build.chosen(numbers):
                reference += laps(peer, peer_handle)
                with browser.Notebook(chromium, address, build.built(source).name) as book:
                    for handle in prepare(book):
                        label = handle.evaluate("h => h.closest('.widget-slider').innerText")
                        rows.append((f"{source.stem[:2]} {label}", median(laps(book, handle))))
    print(f"{'interact':40}{median(reference):5.0f} ms")
    for name, ms in rows:
        print(f"{name:40}{ms:5.0f} ms {median(reference) / ms:5.1f}×")
    ratios = [median(reference) / ms for _, ms in rows]
    print(f"worst {min(ratios):.1f}×, median {median(ratios):.1f}×")


if __name__ == "__main__":
    main(sys.argv[1:])

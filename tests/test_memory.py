import nbformat
import pytest

from tools import build

SETUP = """
import asyncio, gc, psutil, random
from gengap.ui import output

def megabytes():
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6

def sliders(widget):
    inside = [s for child in getattr(widget, "children", ()) for s in sliders(child)]
    return inside + [widget] * type(widget).__name__.endswith("Slider")

start = megabytes()
"""
MOVES = """
rng = random.Random(0)
found = sliders(output._shown[None, "more_data"][0])
for _ in range(2000):
    slider = rng.choice(found)
    places = np.arange(slider.min, slider.max, slider.step)
    slider.value = rng.choice(places[abs(places - slider.value) > 1e-6])
    await asyncio.sleep(0.3 * (rng.random() < 0.02))
"""


@pytest.mark.slow
def test_2000_moves_and_50_runs_grow_the_kernel_by_under_50_megabytes():
    book = build.read(build.chosen(["2"])[0])
    (cell,) = (cell.source for cell in book.cells if "def more_data" in cell.source)
    more = [SETUP, *[cell] * 50, MOVES, "megabytes() - start"]
    book.cells += map(nbformat.v4.new_code_cell, more)
    build.execute(book)
    growth = float(book.cells[-1].outputs[0].data["text/plain"])
    print(f"The kernel grew by {growth:.1f} MB.")
    assert growth < 50

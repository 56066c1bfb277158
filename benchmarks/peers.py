"""One typical figure, made live in three ways, and a trivial picture as the floor."""

CURVES = """
import ipywidgets, numpy as np
x, n, powers = np.linspace(0, 1, 120), np.arange(1, 121), (0.5, 1, 2)
"""
INTERACT = """
%config InlineBackend.figure_format = 'retina'
import matplotlib.pyplot as plt

@ipywidgets.interact(k=(0, 200))
def show(k=20):
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="tight")
    left.plot(x[::3], np.cos(40 * x[::3]), "o", label="examples")
    left.plot(x, np.sin(k / 5 * x), label="fit")
    for power in powers:
        right.semilogy(n, (k + 1) / n**power, label=f"power {power}")
    for ax in (left, right):
        ax.set(xlabel="input", ylabel="answer")
        ax.legend(loc="upper right")
    plt.show()
"""
BQPLOT = """
import bqplot as bq

def panel(up, marks):
    scales = {"x": bq.LinearScale(), "y": up}
    made = [kind(scales=scales, display_legend=True, **options) for kind, options in marks]
    axes = [bq.Axis(scale=scales["x"], label="input"),
            bq.Axis(scale=up, label="answer", orientation="vertical")]
    return bq.Figure(marks=made, axes=axes, layout={"width": "470px", "height": "392px"})

def moved(_):
    left.marks[1].y = np.sin(slider.value / 5 * x)
    right.marks[0].y = [(slider.value + 1) / n**power for power in powers]

dots = {"x": x[::3], "y": np.cos(40 * x[::3]), "labels": ["examples"]}
left = panel(bq.LinearScale(min=-1, max=1), [(bq.Scatter, dots), (bq.Lines, {"x": x, "y": x})])
right = panel(bq.LogScale(min=0.001, max=300), [(bq.Lines, {"x": n, "y": [n] * 3})])
slider = ipywidgets.IntSlider(20, max=200)
slider.observe(moved, "value")
moved(None)
ipywidgets.VBox([slider, ipywidgets.HBox([left, right])])
"""
OURS = """
from gengap.ui import EXAMPLES, Panel, Slider, explorer

@explorer(
    Panel(x="input", y="answer", xlim=(0, 1), ylim=(-1, 1)),
    Panel(x="input", y="answer", xlim=(1, 120), ylim=(0.001, 300), yscale="log"),
    k=Slider("k", 0, 200, start=20),
)
def show(left, right, k):
    left.plot(x[::3], np.cos(40 * x[::3]), label="examples", **EXAMPLES)
    left.plot(x, np.sin(k / 5 * x), label="fit")
    for power in powers:
        right.plot(n, (k + 1) / n**power, label=f"power {power}")
    return f"k is {k}."
"""
FLOOR = """
import ipywidgets

def moved(_):
    picture.value = (
        "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 720 300'>"
        f"<circle cx='{3 * slider.value}' cy='150' r='9'/></svg>"
    ).encode()

slider, picture = ipywidgets.IntSlider(20, max=200), ipywidgets.Image(format="url", width=940)
slider.observe(moved, "value")
moved(None)
ipywidgets.VBox([slider, picture])
"""
NOTEBOOKS = {
    "interact": CURVES + INTERACT,
    "bqplot": CURVES + BQPLOT,
    "explorer": CURVES + OURS,
    "floor": FLOOR,
}

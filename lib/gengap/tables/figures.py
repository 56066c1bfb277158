"""The report's three figures. No text of the user's goes into them."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gengap import ui
from gengap.arguments import Array
from gengap.tables.comparison import SIZES, Results, Score
from gengap.tables.study import Study
from gengap.tables.verdict import TITLES, typical_miss
from gengap.ui import Explorer, Panel, number


def figures(study: Study, results: Results, winner: str) -> list[Figure]:
    """Each figure's label is its caption."""

    def misses(scores: list[Score], part: str = "test") -> list[float]:
        return [typical_miss(getattr(score, part), study.log) for score in scores]

    curves = results.by_share
    (mean,) = misses([results.scores["mean"].first(len(results.by_size[0].splits))])
    shown = "regression" if winner == "mean" else winner
    other = "network" if shown == "regression" else "regression"
    rows = [float(np.mean(score.sizes)) for score in curves[shown]]
    floor = 1 if study.log else 0
    ylim = floor, floor + 1.35 * (max(mean, min(misses(curves[shown]))) - floor)
    y = "typical miss" + " (factor)" * study.log

    def learning(ax: Axes) -> str:
        ax.plot(rows, misses(curves[shown]), label=f"{shown}: test", **ui.TEST)
        ax.plot(rows, misses(curves[shown], "training"), label=f"{shown}: training", **ui.TRAINING)
        ax.plot(rows, misses(curves[other]), label=f"{other}: test", **ui.REMEDY)
        ax.axhline(mean, label="the mean", **ui.GUIDE)
        first, *_, last = (number(miss, 3) for miss in misses(curves[shown]))
        return (
            f"Learning curve: {TITLES[shown]} misses new rows by {first} with {rows[0]:.0f} "
            f"training rows, and by {last} with {rows[-1]:.0f}. "
            "Once it has flattened, more rows help little."
        )

    def sizes(ax: Axes) -> str:
        tests = misses(results.by_size)
        ax.plot(SIZES, tests, label="test", **ui.TEST)
        ax.plot(SIZES, misses(results.by_size, "training"), label="training", **ui.TRAINING)
        ax.axhline(
            misses(curves["regression"])[-1], label="regression", **ui.like(ui.FIT, linewidth=1.5)
        )
        ax.axhline(mean, label="the mean", **ui.GUIDE)
        return (
            f"Model size: networks of {SIZES[0]} to {SIZES[-1]} hidden units miss new rows by "
            f"{number(min(tests), 3)} to {number(max(tests), 3)}. The verdict uses a size fixed "
            "beforehand, since to pick one from this figure would flatter it."
        )

    step = 1 + len(study.y) // 1500
    predicted = (study.y + results.scores[shown].by_row(len(study.y))[0])[::step]
    low, high = np.array([study.y.min(), study.y.max()]) + np.ptp(study.y) * np.array([-0.06, 0.06])

    def units(values: Array) -> Array:
        return 10 ** values.clip(-300, 300) if study.log else values

    def scatter(ax: Axes) -> str:
        ax.plot(span, span, label="perfect", **ui.GUIDE)
        look = ui.dots(ui.TEST, 6 if len(predicted) < 300 else 3)
        ax.plot(units(study.y[::step]), units(predicted), label="test", **look)
        return (
            f"Predicted against measured, for {np.isfinite(predicted).sum():,} rows. Each was "
            f"predicted by {TITLES[shown]} without having been trained on."
        )

    span = tuple(units(np.array([low, high])).tolist())
    log = {"xscale": "log", "yscale": "log"} if study.log else {}
    return [
        _draw(learning, Panel(x="training rows", y=y, xlim=(0, 1.03 * rows[-1]), ylim=ylim)),
        _draw(sizes, Panel(x="hidden units", y=y, xlim=(0, 12.5), ylim=ylim)),
        _draw(scatter, Panel(x="measured", y="predicted", xlim=span, ylim=span, **log)),  # type: ignore[arg-type]
    ]


def _draw(draw: Callable[[Axes], str], panel: Panel) -> Figure:
    return Explorer(draw, [panel], {}, {})()

import asyncio
import base64
import html
import io
import re
from functools import partial

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg

from gengap import ui
from gengap.ui import Choice, Panel, Slider, explorer, number, pacing
from gengap.ui.canvas import Canvas
from gengap.ui.live import Live
from gengap.ui.style import ink

PANEL = Panel(x="across", y="up", xlim=(0, 4), ylim=(0.1, 10), yscale="log")


def parts(widget, kind):
    found = [widget] * isinstance(widget, kind)
    return found + [p for child in getattr(widget, "children", ()) for p in parts(child, kind)]


class Shown:
    """An explorer's widgets, as the browser would drive and read them."""

    def __init__(self, made):
        self.widget = Live(made).widget
        self.slider = next(iter(parts(self.widget, widgets.IntSlider)), None)

    @property
    def readout(self):
        return parts(self.widget, widgets.HTML)[0].value

    def press(self, name):
        (button,) = (b for b in parts(self.widget, widgets.Button) if b.description == name)
        button.click()

    @property
    def layers(self):
        urls = (bytes(image.value) for image in parts(self.widget, widgets.Image))
        return [base64.b64decode(url.partition(b",")[2]).decode() for url in urls]


@explorer(PANEL, k=Slider("height", 0, 9, start=1))
def steps(ax, k, seed):
    ax.plot([0, 4], [k, 1 / (k - 7) ** 2], label="curve")
    ax.bar([1, 2], [k, seed])
    ax.scatter([3], [k], label="dot")
    return f"Height {k}, sample {seed}."


def test_a_call_gives_a_figure_and_its_sentence():
    figure = steps(k=3)
    assert figure.get_label() == "Height 3, sample 0."
    assert figure.axes[0].lines[0].get_ydata()[0] == 3
    figure.savefig(out := io.BytesIO(), format="svg")
    assert b"<svg" in out.getvalue()


def test_a_live_frame_is_the_same_as_a_fresh_drawing():
    shown = Shown(steps)
    for shown.slider.value in (9, 0, 7, 4):
        pass
    fresh = Canvas([PANEL])
    list(fresh.play(partial(steps.draw, k=4, seed=0)))
    assert shown.layers == [fresh.backdrop(), fresh.foreground()]


def test_moving_keeps_the_sample_and_the_button_draws_another():
    shown = Shown(steps)
    shown.press("new sample")
    shown.slider.value = 5
    assert "Height 5, sample 1." in shown.readout


def test_an_exception_shows_under_the_figure_and_the_next_move_recovers():
    shown = Shown(steps)
    shown.slider.value = 7
    assert "ZeroDivisionError" in shown.readout
    assert "(k - 7)" in shown.readout
    shown.slider.value = 8
    assert "Height 8" in shown.readout


def test_a_move_cancels_the_refining_of_the_last_and_settles_on_the_direct_call():
    drawn = []

    @explorer(PANEL, k=Slider("height", 0, 9, start=1))
    def slow(ax, k):
        for trials in (1, 2, 3):
            drawn.append((k, trials))
            ax.plot([0, 4], [k, trials])
            yield f"Height {k} from {trials} trials."

    async def drag():
        shown = Shown(slow)
        said = []
        parts(shown.widget, widgets.HTML)[0].observe(
            lambda change: said.append(change.new), "value"
        )
        for shown.slider.value in (2, 3):
            assert drawn[-1] == (shown.slider.value, 1)
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        await asyncio.sleep(2 * pacing.DELAY)
        assert "Height 3 from 1 trials. <i>Refining" in said[0]
        return shown

    shown = asyncio.run(drag())
    assert drawn == [(2, 1), (3, 1), (3, 2), (3, 3)]
    assert f'"alert">{slow(k=3).get_label()}<' in shown.readout
    assert len(slow(k=3).axes[0].lines) == 1


def test_a_choice_can_change_the_axes():
    def panel(unit):
        return Panel(x=unit, y="up", xlim=(0, 1), ylim=(0, 1))

    made = explorer(panel, unit=Choice("unit", "metres", "feet"))(lambda ax, unit: unit)
    shown = Shown(made)
    parts(shown.widget, widgets.RadioButtons)[0].value = "feet"
    assert "feet" in shown.layers[0]
    assert made().axes[0].get_xlabel() == "metres"


def test_values_beyond_the_frame_are_marked_at_its_edge():
    @explorer(PANEL)
    def wild(ax):
        ax.plot([0, 1, 2, 3, 4], [1, np.inf, 1, 0, 500])
        return "Wild."

    flags = {line.get_marker(): line.get_xydata() for line in wild().axes[0].lines}
    assert flags["^"] == pytest.approx(np.array([[0.25, 1], [1, 1]]))
    assert flags["v"] == pytest.approx(np.array([[0.75, 0]]))


@given(st.lists(st.floats(0, 100), min_size=2, max_size=6))
def test_labels_stay_apart_and_inside_the_figure(heights):
    @explorer(PANEL)
    def crowd(ax):
        for height in heights:
            ax.axhline(height, label="generalization")
        return "Crowded."

    figure = crowd()
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in figure.axes[0].texts]
    assert len(boxes) == len(heights)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)


def test_text_stays_text():
    @explorer(Panel(x="$x_$", y="up", xlim=(0, 1), ylim=(0, 1)), k=Slider("k", 0, 1, start=0))
    def odd(ax, k):
        ax.plot([0, 1], label="$x_$ <b>")
        return "<img src=x>"

    shown = Shown(odd)
    shown.slider.value = 1
    assert "&lt;img src=x&gt;" in shown.readout


def test_drawing_leaves_a_learners_own_settings_alone():
    with mpl.rc_context({"font.size": 7}):
        steps()
        assert mpl.rcParams["font.size"] == 7


def test_roles_differ_by_more_than_colour_and_their_labels_can_be_read():
    roles = [ui.TRAINING, ui.TEST, ui.GENERALIZATION, ui.THEORY, ui.NOISE_FLOOR, ui.REMEDY]
    looks = {tuple(role.get(key) for key in ("linestyle", "linewidth", "marker")) for role in roles}
    assert len(looks) == len(roles)
    for role in roles:
        rgb = np.array(mpl.colors.to_rgb(ink(role["color"])))
        luminance = ((rgb + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722]
        assert 1.05 / (luminance + 0.05) >= 4.49
    assert steps().get_facecolor() == (1, 1, 1, 1)


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (0.12345, "0.123"), (-2304, "−2,300"), (3e-9, "3×10⁻⁹"), (np.inf, "infinite")],
)
def test_numbers_read_well(value, text):
    assert number(value) == text


def test_mistakes_in_declaring_are_named():
    with pytest.raises(TypeError, match="controls"):
        explorer(PANEL, k=Slider("k", 0, 1, start=0))(lambda ax, j: "")
    with pytest.raises(TypeError, match="no control 'j'"):
        steps(j=1)
    with pytest.raises(TypeError, match="sentence"):
        explorer(PANEL)(lambda ax: None)()
    with pytest.raises(ValueError, match="ylim"):
        Panel(x="x", y="y", xlim=(0, 1), ylim=(0, 1), yscale="log")


def test_a_linked_choice_switches_every_explorer_that_has_it():
    unit = Choice("unit", "metres", "feet", linked=True)
    one, other = (Shown(explorer(PANEL, unit=unit)(lambda ax, unit: unit)) for _ in range(2))
    parts(one.widget, widgets.RadioButtons)[0].value = "feet"
    assert "feet" in other.readout


def test_pin_keeps_a_faint_ghost_and_reset_undoes_everything():
    shown = Shown(steps)
    shown.press("reset")
    start = shown.layers
    shown.press("pin")
    shown.slider.value = 4
    shown.press("new sample")
    assert "Faint: height 1, an earlier sample." in shown.readout
    ghost, line = [a for a in steps.pinned(k=1)(k=4).axes[0].lines if len(a.get_ydata()) == 2][:2]
    assert (ghost.get_ydata()[0], line.get_ydata()[0]) == (1, 4)
    assert ghost.get_alpha() < 0.5
    assert f"opacity: {ghost.get_alpha()}" in shown.layers[1]
    shown.press("reset")
    assert (shown.slider.value, shown.layers) == (1, start)


@pytest.mark.parametrize("pin", [False, True])
def test_the_saved_line_of_code_draws_the_saved_picture(pin):
    shown = Shown(steps)
    if pin:
        shown.press("pin")
    shown.slider.value = 5
    shown.press("save")
    offer = parts(shown.widget, widgets.HTML)[1].value
    png, svg = (base64.b64decode(data) for data in re.findall(r'base64,(.*?)"', offer))
    code = html.unescape(re.search("<code>(.*)</code>", offer)[1])
    assert ("pinned" in code) == pin
    eval(code).savefig(again := io.BytesIO(), format="png", dpi=200)
    assert again.getvalue() == png
    assert b"<svg" in svg


def test_a_preset_sets_its_controls_puts_the_others_back_and_draws_once():
    drawn = []

    @explorer(
        PANEL,
        presets={"tall": {"k": 8}},
        k=Slider("height", 0, 9, start=1),
        unit=Choice("unit", "metres", "feet"),
    )
    def made(ax, k, unit):
        drawn.append((k, unit))
        return unit

    shown = Shown(made)
    parts(shown.widget, widgets.RadioButtons)[0].value = "feet"
    shown.press("tall")
    assert drawn == [(1, "feet"), (8, "metres")]

"""What must hold for every lesson. nbval runs the built notebooks; `claims` tests the prose."""

import random
import re
import socket
from decimal import Decimal

import nbformat
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from gengap.course import check
from gengap.course.answers import EXERCISES, PREDICTIONS
from gengap.ui import Choice, Slider, marks
from tools import build, lessons

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize("source", build.SOURCES, ids=build.key),
]
CHECKED = re.compile(r"(−?\d[\d,]*\.?\d*)(%?)<!--=(.*?)-->", re.DOTALL)


@pytest.fixture
def lesson(source, monkeypatch, real_lakes):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))
    lesson = lessons.run(source)
    if not real_lakes and (choice := lesson.names.get("source")):
        monkeypatch.setattr(choice, "positions", [choice.start])
    return lesson


def settings(explorer):
    """Each control at its ends, all of them at once, and then some seeded positions."""
    places = {name: control.positions for name, control in explorer.controls.items()}
    for name, control in explorer.controls.items():
        if isinstance(control, Choice):
            yield from ({name: option} for option in places[name][1:])
        elif isinstance(control, Slider):
            yield from ({name: places[name][end]} for end in (0, -1))
    yield from ({name: options[end] for name, options in places.items()} for end in (0, -1))
    rng = random.Random(explorer.name)
    for _ in range(2):
        yield {name: rng.choice(options) for name, options in places.items()}


def test_the_notebook_is_built_from_the_source(source):
    book, wanted = nbformat.read(build.built(source), 4), build.read(source)
    for part in ("id", "cell_type", "source", "metadata"):
        assert [c[part] for c in book.cells] == [c[part] for c in wanted.cells], "Run tools.build."
    assert book.metadata == wanted.metadata


def test_every_explorer_has_a_picture_for_readers_without_a_kernel(source, lesson):
    cells = nbformat.read(build.built(source), 4).cells
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    sentences = [data["text/plain"] for data in shown if "image/png" in data]
    assert sentences == [explorer().get_label() for explorer in lesson.explorers]


def test_every_explorer_draws_at_every_end(lesson):
    assert lesson.explorers
    for explorer in lesson.explorers:
        for values in settings(explorer):
            figure, where = explorer(**values), f"{explorer.name} at {values}"
            assert re.search(r"\d", figure.get_label()), where
            assert not re.search(r"\bnan\b|\binf\b", figure.get_label()), where
            renderer = FigureCanvasAgg(figure).get_renderer()
            boxes = [t.get_window_extent(renderer) for ax in figure.axes for t in ax.texts]
            assert all(box.count_overlaps(boxes) == 1 for box in boxes), where
            assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes), where
            for ax in figure.axes:
                everything = (*ax.lines, *ax.collections, *ax.patches)
                data = [a for a in everything if a.get_transform() is not ax.transAxes]
                found = [mark.points for a in data if (mark := marks.describe(ax, a))]
                assert ax.images or any((abs(p - 0.5) < 0.51).all(1).any() for p in found), where


def test_every_control_changes_the_marks_and_order_does_not(lesson):
    def picture(explorer, **values):
        shapes = (a for ax in explorer(**values).axes for a in (*ax.lines, *ax.patches))
        paths = (shape.get_transform().transform_path(shape.get_path()) for shape in shapes)
        return np.concatenate([path.vertices for path in paths])

    first = {explorer: picture(explorer) for explorer in lesson.explorers}
    for explorer in reversed(lesson.explorers):
        for name, control in explorer.controls.items():
            for other in [place for place in control.positions if place != control.start][-1:]:
                moved = picture(explorer, **{name: other})
                same = np.array_equal(moved, first[explorer], equal_nan=True)
                assert not same, (explorer.name, name)
        assert np.array_equal(picture(explorer), first[explorer], equal_nan=True), explorer.name


def test_each_step_of_a_slider_is_a_new_value(lesson):
    for explorer in lesson.explorers:
        for name, control in explorer.controls.items():
            if isinstance(control, Slider):
                assert np.all(np.diff(control.positions) > 0), (explorer.name, name)


def test_every_number_in_the_prose_is_checked_and_right(lesson):
    names, prose = lesson.solved(), "\n".join(lesson.prose)
    for shown, percent, expression in CHECKED.findall(prose):
        value = eval(f"({expression})", names) * (100 if percent else 1)
        written = Decimal(shown.replace(",", "").replace("−", "-"))
        assert value == pytest.approx(
            float(written), abs=0.5001 * 10 ** written.as_tuple().exponent
        )
    rest = re.sub(
        r"(?s)```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$|\[.*?\]\(.*?\)", "", CHECKED.sub("", prose)
    )
    assert not re.findall(r"\d\.\d+|<!--", rest)


def test_no_line_break_turns_the_end_of_a_sentence_into_a_list(lesson):
    assert not re.findall(r"[a-z,]\n *\d+\. .*", "\n\n".join(lesson.prose))


def test_solutions_pass_and_blanks_do_not(source, lesson):
    asked = re.findall(r"^check\((\w+)\)", source.read_text(encoding="utf-8"), re.MULTILINE)
    assert set(asked) <= set(EXERCISES)
    assert len(asked) >= 2 or build.key(source) in ("00", "playground")
    names = lesson.solved()
    for name in asked:
        assert check(lesson.names[name]).heading == "Your turn."
        assert check(names[name]), name


def test_predictions_and_links_exist(source):
    text = source.read_text(encoding="utf-8")
    assert set(re.findall(r'^predict\("(.*)"\)', text, re.MULTILINE)) <= set(PREDICTIONS)
    links = re.findall(r"\]\((\w+\.ipynb)\)", text)
    assert all((source.parents[1] / link).is_file() for link in links)


@pytest.mark.slow
def test_the_build_gives_the_same_bytes_twice(source):
    assert nbformat.writes(build.run(source)) == nbformat.writes(build.run(source))

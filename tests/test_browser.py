"""The course as a learner meets it: `gengap open`, JupyterLab and Chromium."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from tools import browser, build, lessons

COUNTED = """
from gengap.ui import Panel, Slider, explorer

@explorer(Panel(x="x", y="y", xlim=(0, 1), ylim=(0, 300)), k=Slider("height", 0, 300, start=0))
def counted(ax, k):
    draws.append(k)
    ax.axhline(k)
    return f"Height {k}."
"""
STICKY = """
import time
from gengap.ui import Panel, Slider, explorer

@explorer(Panel(x="x", y="y", xlim=(0, 1), ylim=(0, 3)), k=Slider("height", 0, 3, start=0))
def sticky(ax, k):
    for frame in range(2):
        time.sleep(3 * (k == frame + 1))  # At 1 the first frame is slow, and at 2 the second.
        ax.axhline(k)
        yield f"Height {k}."
"""
WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
WATCH = """live => {
  window.seen = [];
  const look = () => {
    const images = [...live.querySelectorAll('img')];
    seen.push([live.offsetHeight, Math.min(...images.map(image => image.naturalWidth))]);
    requestAnimationFrame(look);
  };
  look();
}"""


@pytest.fixture(scope="module")
def book(visit, home):
    """Lesson 2, copied by itself to an empty folder, and run."""
    (home / "course" / "empty").mkdir()
    shutil.copy(home / "course" / "02_more_data_can_hurt.ipynb", home / "course" / "empty")
    with visit("empty/02_more_data_can_hurt.ipynb") as opened:
        opened.run_all()
        yield opened


def visible(book, selector):
    return book.page.locator(selector).filter(visible=True)


def test_twenty_moves_keep_the_height_never_blank_and_end_on_the_last(book):
    live = book.explorers()[1]
    before = live.locator("img").last.get_attribute("src")
    live.locator(".noUi-handle").first.focus()
    live.evaluate(WATCH)
    for _ in range(20):
        book.page.keyboard.press("ArrowLeft", delay=15)
    book.settle()
    expect(live.get_by_role("status")).to_have_text(lessons.load(2).more_data(p=20).get_label())
    heights, widths = np.transpose(book.page.evaluate("seen"))
    assert len(set(heights)) == 1
    assert widths.min() > 0
    assert live.locator("img").last.get_attribute("src") != before


def test_controls_and_figure_have_names_and_work_by_keyboard(book):
    live = book.explorers()[2]
    sentence = lessons.load(2).one_fit(n=40, seed=1).get_label()
    live.get_by_role("spinbutton", name="examples").fill("40")
    live.get_by_role("button", name="new sample").press("Enter")
    expect(live.get_by_role("img", name=sentence)).to_be_visible()
    book.explorers()[1].get_by_role("radio", name="mean").press("Space")
    expect(book.explorers()[1].get_by_role("status")).to_contain_text("infinite")


def test_a_prediction_replies_only_after_a_choice(book):
    reply = book.page.get_by_text("The natural answer").filter(visible=True)
    expect(reply).to_have_count(0)
    book.page.get_by_role("button", name="10 examples").click()
    expect(reply).to_have_count(1)


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_text_has_contrast_and_the_figure_an_opaque_ground(book, theme):
    def luminance(locator, part):
        colour = locator.first.evaluate(f"e => getComputedStyle(e).{part}")
        *rgb, alpha = [*map(float, re.findall(r"[\d.]+", colour)), 1][:4]
        rgb = alpha * np.array(rgb) / 255 + (1 - alpha) * (theme == "Light")
        return ((rgb + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722] + 0.05

    book.theme(theme)
    live, page = book.explorers()[1], book.page.locator(".jp-Notebook")
    expect(live.locator(".gengap-layers")).to_have_css("background-color", "rgb(255, 255, 255)")
    for text in (live.get_by_role("status"), live.locator(".widget-label")):
        pair = [luminance(text, "color"), luminance(page, "backgroundColor")]
        assert max(pair) / min(pair) >= 4.5


def test_without_a_kernel_there_are_pictures_and_run_all_revives_them(visit):
    def expect_counts(live, still):
        expect(visible(book, ".gengap-layers")).to_have_count(live)
        expect(visible(book, ".jp-RenderedImage img")).to_have_count(still)
        expect(visible(book, "text=Run this cell to move the sliders")).to_have_count(still)
        expect(visible(book, "text=/model not found|Loading widget/")).to_have_count(0)

    with visit("00_start_here.ipynb") as book:
        expect_counts(live=0, still=2)  # A fresh copy, which JupyterLab does not trust.
        book.run_all()
        expect_counts(live=2, still=0)
        book.do("docmanager:save")
        book.page.evaluate(f"{browser.KERNEL}.shutdown()")
        book.open()
        expect(book.page.locator("text=model not found")).to_have_count(2, timeout=20_000)
        expect_counts(live=0, still=2)  # Trusted now, so the dead widgets are there, but hidden.
        book.run_all()
        expect_counts(live=2, still=0)


@pytest.mark.slow
def test_after_twenty_runs_one_step_is_one_redraw_and_no_widgets_pile_up(visit, home):
    browser.write(home / "course" / "counted.ipynb", "draws = []", COUNTED)
    with visit("counted.ipynb") as book:
        book.run_all()
        widgets = book.ask(WIDGETS)
        for _ in range(20):
            book.run_all()
        book.page.locator(".noUi-handle").press("ArrowRight")
        book.settle()
        assert book.ask("draws") == "[0, 1]"
        for _ in range(200):
            book.page.keyboard.press("ArrowRight")
        expect(book.explorers()[0].get_by_role("status")).to_have_text("Height 201.")
        assert book.ask(WIDGETS) == widgets
        assert book.ask("'matplotlib.pyplot' in __import__('sys').modules") == "False"


@pytest.mark.parametrize("remedy", ["interrupt", "restart"])
@pytest.mark.parametrize("during", ["drag", "refining"])
@pytest.mark.slow
def test_a_kernel_stopped_in_the_middle_works_when_the_cell_is_run_again(
    visit, home, remedy, during
):
    browser.write(home / "course" / (name := f"{remedy}-{during}.ipynb"), STICKY)
    with visit(name) as book:
        book.run_all()
        slider = book.page.locator(".gengap-slider input")
        slider.fill("1" if during == "drag" else "2")
        slider.press("Enter")
        book.page.wait_for_timeout(700)
        book.page.evaluate(f"{browser.KERNEL}.{remedy}()")
        book.run_all()
        book.set(book.page.locator(".gengap-slider"), 3)
        expect(book.explorers()[0].get_by_role("status")).to_have_text("Height 3.")


@pytest.mark.slow
@pytest.mark.parametrize("source", build.SOURCES, ids=build.key)
def test_every_slider_moves_its_picture_and_the_page_shows_no_machinery(visit, source):
    with visit(build.built(source).name) as book:
        book.run_all()
        assert len(book.explorers()) == len(lessons.run(source).explorers)
        for live in book.explorers():
            marks = live.locator("img").last
            for handle in live.locator(".noUi-handle").all():
                browser.nudge(handle, marks)
                book.settle()
        prose = " ".join(book.page.locator(".jp-RenderedMarkdown").all_inner_texts())
        assert not re.findall(r"<!--|-->|\$|\*\*", re.sub(r"\w\*\*\d", "", prose))
        expect(book.page.locator("[data-mime-type$=stderr], mjx-merror")).to_have_count(0)


def test_a_newcomer_follows_the_first_page_through_the_menu(chromium, tmp_path):
    with browser.course(tmp_path) as address, chromium.new_page() as page:
        page.goto(address)
        page.wait_for_function(f"{browser.KERNEL}?.status == 'idle'", timeout=90_000)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(page.locator(".gengap-layers")).to_have_count(2, timeout=90_000)
        page.get_by_role("heading", name="The Error You Cannot See").scroll_into_view_if_needed()
        page.locator(".noUi-handle").first.press("ArrowRight")
        expect(page.locator(".gengap-readout").first).to_contain_text("At size 4")

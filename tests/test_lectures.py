"""`gengap lecture` on a projector of 1280 × 720. Set GENGAP_SHOTS to a folder for screenshots."""

import os
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from gengap.course.slides import slides
from tools import browser, build, lessons

LESSONS = [source for source in build.SOURCES if build.key(source).isdigit()]
SHOWN = ".jp-Cell.jp-deck-mod-onscreen"
OVERFLOW = """cells => cells.flatMap(cell => [cell, ...cell.querySelectorAll(
    '.gengap-readout, .widget-label, .jp-RenderedText, .jp-RenderedMarkdown, mjx-container')])
  .filter(part => part.offsetWidth > 1).filter(part => {
    const box = part.getBoundingClientRect();
    return box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth
      || part.scrollWidth > part.clientWidth + 2 && part.clientWidth
      || part.matches('.gengap-readout') && part.scrollHeight > part.clientHeight + 2;
  }).map(part => part.textContent.slice(0, 60))"""


@contextmanager
def presented(chromium, home, number):
    with browser.course(home, lecture=number) as address:
        page, hosts = chromium.new_page(viewport={"width": 1280, "height": 720}), set()
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(address)
        page.wait_for_selector("body.gengap-ready", state="attached", timeout=120_000)
        yield page
        page.close()
    assert hosts - {None} == {"127.0.0.1"}


def where(page):
    return page.locator(SHOWN).first.get_attribute("data-windowed-list-index")


def turn(page, key="PageDown"):
    before = where(page)
    page.keyboard.press(key)
    expect(page.locator(SHOWN).first).not_to_have_attribute("data-windowed-list-index", before)


@pytest.mark.parametrize("source", LESSONS, ids=build.key)
def test_slides_keep_the_explorers_and_drop_the_exercises(source):
    text = "\n".join(cell.source for cell in slides(build.built(source)).cells)
    assert text.count("@explorer(") == source.read_text(encoding="utf-8").count("@explorer(")
    assert not re.search(r"NotImplementedError|<details>|<!--|Run All", text)


def test_a_clicker_turns_slides_and_arrows_move_a_focused_slider(chromium, tmp_path):
    with presented(chromium, tmp_path, "0") as page:
        turn(page)
        here, status = where(page), page.locator(SHOWN).get_by_role("status")
        page.locator(f"{SHOWN} .noUi-handle").press("ArrowRight")
        expect(status).to_contain_text("At size 4")
        assert where(page) == here
        turn(page)
        turn(page, "PageUp")
        assert where(page) == here
        expect(status).to_contain_text("At size 4")


@pytest.mark.slow
@pytest.mark.parametrize("source", LESSONS, ids=build.key)
def test_every_slide_fits_the_screen_and_its_sliders_work(source, chromium, tmp_path):
    cells = slides(build.built(source)).cells
    count, figures = sum(cell.metadata.slideshow.slide_type == "slide" for cell in cells), 0
    unseen = sum(cell.metadata.slideshow.slide_type != "skip" for cell in cells)
    with presented(chromium, tmp_path, build.key(source)) as page:
        shown = page.locator(SHOWN)
        for slide in range(count):
            if slide:
                turn(page)
            expect(shown.first).to_have_css("opacity", "1")
            here, marks = where(page), shown.locator(".gengap-layers img").last
            figures += marks.count()
            unseen -= shown.count()
            if shown.locator(".gengap-question").count():
                shown.get_by_role("button").first.click()
                expect(shown.get_by_role("alert")).to_be_visible()
            if folder := os.environ.get("GENGAP_SHOTS"):
                page.screenshot(path=f"{folder}/{build.key(source)}-{slide:02}.png")
            assert shown.evaluate_all(OVERFLOW) == [], slide
            assert "".join(shown.all_inner_texts()).strip(), slide
            expect(shown.locator(".cm-editor").filter(visible=True)).to_have_count(0)
            for handle in shown.locator(".noUi-handle").all():
                browser.nudge(handle, marks)
            assert where(page) == here
    assert (figures, unseen) == (len(lessons.run(source).explorers), 0)

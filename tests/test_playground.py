"""The playground's buttons in a browser. `claims` tests what each preset shows."""

import io

import pytest
from playwright.sync_api import expect

from tools import lessons


@pytest.fixture(scope="module")
def book(visit):
    with visit("playground.ipynb") as opened:
        opened.run_all()
        yield opened


def press(book, name):
    book.page.get_by_role("button", name=name, exact=True).click()
    book.settle()


def test_each_preset_settles_on_its_own_figure(book):
    play, status = lessons.load("playground").playground, book.explorers()[0].get_by_role("status")
    for name, values in play.presets.items():
        press(book, name)
        expect(status).to_have_text(play(**values).get_label(), timeout=20_000)


def test_pin_save_and_reset(book):
    (live,) = book.explorers()
    press(book, "reset")
    marks = live.locator(".gengap-layers img").last
    start = marks.get_attribute("src")
    press(book, "pin")
    book.set(live.locator(".gengap-slider").first, 60)
    expect(live.get_by_role("status")).to_contain_text("Faint: examples 20.")
    press(book, "save")
    with book.page.expect_download() as download:
        live.get_by_role("link", name="PNG").click()
    again = eval(live.locator("code").inner_text(), lessons.load("playground").names)
    again.savefig(out := io.BytesIO(), format="png", dpi=200)
    assert download.value.path().read_bytes() == out.getvalue()
    press(book, "reset")
    expect(marks).to_have_attribute("src", start)
    expect(live.get_by_role("spinbutton", name="examples")).to_have_value("20")

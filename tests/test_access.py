"""axe-core on the markup that we write, and the keyboard on every control. Needs `npm install`."""

import os

import pytest
from playwright.sync_api import expect

from tools import build

pytestmark = pytest.mark.slow
AXE = build.ROOT / "node_modules" / "axe-core" / "axe.min.js"
OURS = ".gengap-live, .gengap-report, .gengap-still, .jp-RenderedMarkdown"
# ipywidgets makes a slider's handle and gives it no name. A named number field stands beside each.
RUN = """async include => (await axe.run({include, exclude: '.noUi-handle'})).violations
  .filter(fault => ['serious', 'critical'].includes(fault.impact))
  .map(fault => [fault.id, ...fault.nodes.slice(0, 3).map(node => node.html.slice(0, 150))])"""


@pytest.mark.parametrize("name", ["02_more_data_can_hurt", "12_your_data", "playground"])
def test_axe_finds_no_serious_fault_and_tab_reaches_every_control(visit, name):
    if not (AXE.exists() or os.environ.get("GENGAP_NEED_BROWSER")):
        pytest.skip("axe-core is not installed.")
    with visit(f"{name}.ipynb") as book:
        book.page.add_script_tag(path=AXE)
        assert book.page.evaluate(RUN, OURS) == []
        book.run_all()
        live = book.explorers()[0]
        live.get_by_role("button", name="save").click()
        expect(live.get_by_role("link", name="SVG")).to_be_visible(timeout=20_000)
        for theme in ("Dark", "Light"):
            book.theme(theme)
            assert book.page.evaluate(RUN, OURS) == []

        controls = live.locator("button, a, .noUi-handle, input")
        controls.first.focus()
        for control in controls.all():
            expect(control).to_be_focused()
            book.page.keyboard.press("Tab")
        live.locator(".noUi-handle").first.press("ArrowRight")
        expect(live.get_by_role("status").get_by_role("alert")).to_be_visible()

"""Installed away from the checkout, the command still serves lessons that run."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tools import browser, build


@pytest.mark.slow
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_course_runs(route, chromium, tmp_path):
    def uv(*words):
        subprocess.run(["uv", "--quiet", *words], check=True, cwd=tmp_path)

    package = f"git+{build.ROOT.as_uri()}"
    if route == "wheel":
        uv("build", build.ROOT, "--out-dir", "dist")
        (package,) = tmp_path.glob("dist/*.whl")
    uv("venv", "--python", sys.executable, "env")
    uv("pip", "install", "--python", "env", package)
    with (
        browser.course(tmp_path, [tmp_path / "env" / "bin" / "gengap"]) as address,
        browser.Notebook(chromium, address, "02_more_data_can_hurt.ipynb") as book,
    ):
        book.run_all()
        assert str(tmp_path) in book.ask("theory.__file__")
        live = book.explorers()[-1]
        book.set(live.locator(".gengap-slider"), 50)
        expect(live.get_by_role("status")).to_contain_text("With 51 examples")
    assert len(list(tmp_path.glob("course/*.ipynb"))) == len(build.SOURCES)

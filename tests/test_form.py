"""Lesson 12's form, in a browser."""

import pytest
from playwright.sync_api import expect

from tests import studies
from tools import browser

ODD = "<img src=x onerror=alert(1)> $x_$"
CELL = """
import pandas as pd
from gengap.tables.form import Form
form = Form(pd.DataFrame({"a": [1.0, 2], "b": [3.0, 5]}))
"""


@pytest.fixture(scope="module")
def book(visit, home):
    browser.write(home / "course" / "form.ipynb", CELL)
    with visit("form.ipynb") as opened:
        opened.run_all()
        yield opened


@pytest.fixture
def form(book):
    return book.page.locator(".gengap-form")


def upload(book, content, name="mine.csv"):
    with book.page.expect_file_chooser() as chooser:
        book.page.get_by_role("button", name="upload a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_an_upload_gives_a_verdict_in_which_names_stay_text(book, form):
    table = studies.table("linear", 0, n=60).rename(columns={"y": ODD})
    upload(book, b"My survey\n" + table.to_csv(sep=";", decimal=",", index=False).encode())
    expect(form).to_contain_text("Read mine.csv: 60 rows and 5 columns.", timeout=20_000)
    expect(form).to_contain_text("above the header: 'My survey'")
    form.get_by_role("button", name="diagnose").click()
    expect(form).to_contain_text("Done. Use regression.", timeout=60_000)
    expect(form.get_by_role("heading", name=f"Predicting {ODD}")).to_be_visible()
    expect(form.locator("img")).to_have_count(3)
    with book.page.expect_download() as download:
        form.get_by_role("link", name="Save this report").click()
    assert "Use regression." in download.value.path().read_text(encoding="utf-8")


def test_a_long_job_can_be_stopped_and_a_bad_file_loses_nothing(book, form, home):
    studies.table("curved", 0, n=9000).to_csv(home / "course" / "long.csv", index=False)
    path = form.get_by_role("textbox", name="or type a path")
    path.fill("long.csv")
    path.press("Enter")
    expect(form).to_contain_text("9,000 rows", timeout=20_000)
    form.get_by_role("button", name="diagnose").click()
    expect(form).to_contain_text("Working…")
    form.get_by_role("button", name="stop").click()
    expect(form).to_contain_text("Stopped.", timeout=20_000)
    assert book.ask("form.result") == "None"
    upload(book, b"\x89PNG\r\n\x1a\n\x00\x01\x02", "photo.png")
    expect(form).to_contain_text("photo.png is not a table.")
    assert book.ask("len(form.table)") == "9000"


@pytest.mark.slow
def test_an_upload_may_pass_the_web_servers_usual_limit(book, form):
    upload(book, studies.table("noise", 0, n=150_000).to_csv(index=False).encode())
    expect(form).to_contain_text("150,000 rows", timeout=90_000)

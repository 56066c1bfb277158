import re

import pytest

from tools import build

PAGES = [build.ROOT / "README.md", *sorted(build.ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
    links = re.findall(r"\]\((?!https:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_lesson_is_listed_in_the_readme_and_on_the_first_page():
    for page in (PAGES[0], build.SOURCES[0]):
        text = page.read_text(encoding="utf-8")
        assert [s.stem for s in build.SOURCES[1:] if build.built(s).name not in text] == []

"""Photograph each explorer at its start and at both ends of every slider, in both themes.

`python -m tools.screenshots FOLDER [NUMBER ...]` saves one sheet for each explorer and theme.
"""

import io
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from tools import browser, build


def views(book: browser.Notebook, explorer: Locator) -> Iterator[bytes]:
    yield explorer.screenshot()
    for slider in explorer.locator(".gengap-slider").all():
        field = slider.locator("input")
        start = field.input_value()
        for end in ("min", "max"):
            book.set(slider, field.get_attribute(end) or "")
            yield explorer.screenshot()
        book.set(slider, start)
    for choice in explorer.locator(".gengap-choice").all():
        first, *others = choice.locator("input").all()
        for option in others:
            option.check()
            book.settle()
            yield explorer.screenshot()
        first.check()
        book.settle()


def sheet(shots: list[bytes]) -> Image.Image:
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    width, height = (max(sides) + 10 for sides in zip(*(p.size for p in pictures), strict=True))
    whole = Image.new("RGB", (2 * width, (len(pictures) + 1) // 2 * height), "grey")
    for index, picture in enumerate(pictures):
        whole.paste(picture, (index % 2 * width, index // 2 * height))
    return whole


def main(folder: Path, numbers: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        browser.course(Path(home)) as address,
        browser.chromium() as chromium,
    ):
        for source in build.chosen(numbers):
            with browser.Notebook(chromium, address, build.built(source).name) as book:
                book.run_all()
                for theme in ("Dark", "Light"):
                    book.theme(theme)
                    for index, explorer in enumerate(book.explorers(), 1):
                        name = f"{build.key(source)}-{index}-{theme.lower()}.png"
                        sheet(list(views(book, explorer))).save(folder / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

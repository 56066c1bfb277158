"""Cutting a lesson into slides: one idea, question or explorer to a screen."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

LINES, LETTERS = 17, 78  # What fits on a slide, and on one of its lines.
SHOWS = re.compile(r"^(@explorer|predict)\(", re.MULTILINE)
FOR_READERS = re.compile(r"<details>.*?</details>|<!--.*?-->", re.DOTALL)
ASIDE = re.compile(r"\*Choose Run|\*\*To begin|\*\*Read on|If the picture moved")


def slides(lesson: Path) -> NotebookNode:
    """The lesson without its exercises and folded notes, and with a slide type on each cell."""
    book: NotebookNode = nbformat.read(lesson, as_version=4)
    cells, room, exercises = list[NotebookNode](), 0.0, False

    def add(cell: NotebookNode, lines: float, fresh: bool) -> None:
        nonlocal room
        fresh = fresh or lines > room
        room = (LINES if fresh else room) - lines
        if not fresh and cell.cell_type == cells[-1].cell_type == "markdown":
            cells[-1].source += f"\n\n{cell.source}"
            return
        cell.metadata = nbformat.from_dict(
            {"slideshow": {"slide_type": "slide" if fresh else None}}
        )
        cells.append(cell)

    for cell in book.cells:
        skipped = cell.metadata.get("slideshow", {}).get("slide_type") == "skip"
        if cell.cell_type == "markdown":
            for block in _blocks(cell.source):
                if heading := block.startswith("#"):
                    exercises = block.startswith("## Exercises")
                if not (exercises or skipped or ASIDE.match(block)):
                    add(new_markdown_cell(block), _height(block), heading or "**Try this" in block)
        elif cell.cell_type == "code" and not exercises:
            printed = sum(output.get("text", "\n" * LINES).count("\n") for output in cell.outputs)
            cell.outputs, cell.execution_count = [], None
            if SHOWS.search(cell.source) and not skipped:
                add(cell, LINES, fresh=True)
            elif (printed or "print(" in cell.source) and not skipped:
                add(cell, 1 + (printed or LINES // 2), fresh=False)
            else:  # It runs, unseen.
                cell.metadata = nbformat.from_dict({"slideshow": {"slide_type": "skip"}})
                cells.append(cell)
    book.cells, book.nbformat_minor = cells, max(5, book.nbformat_minor)
    return book


def _blocks(markdown: str) -> Iterator[str]:
    """Paragraphs and list items. A heading or a lead-in stays with what follows it."""
    held = ""
    for block in re.split(r"\n\n+|\n(?=\d\. |- )", FOR_READERS.sub("", markdown).strip()):
        if ASIDE.match(block):
            yield block
        elif block.startswith("#") or block.endswith((":", "**Try this.**")):
            held += f"{block}\n\n"
        elif block:
            yield held + block
            held = ""
    if held:
        yield held


def _height(block: str) -> float:
    lines = 0.0
    for part in block.split("\n\n"):
        words = re.sub(r"\]\(.*?\)|[*`]", "", part)
        if part.startswith("|"):
            lines += sum(1.1 * (1 + len(row) // (LETTERS + 12)) for row in words.splitlines())
        else:
            lines += 2.5 if part.startswith(("#", "$$")) else 1.6 + len(words) // LETTERS
    return lines

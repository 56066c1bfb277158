"""Build classroom/source, in nbgrader's format, from classroom/src: `python -m tools.sheets`.

In a source, `answer="name"` marks a cell that students fill in, and `points=2` a cell of tests.
"""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools import build

CLASSROOM = build.ROOT / "classroom"
SOURCES = sorted((CLASSROOM / "src").glob("*.py"))


def built(source: Path) -> Path:
    return CLASSROOM / "source" / source.stem / f"{source.stem}.ipynb"


def read(source: Path) -> NotebookNode:
    book, question, tests = build.read(source), "", 0
    for cell in book.cells:
        answer, points = cell.metadata.pop("answer", None), cell.metadata.pop("points", None)
        question, tests = (answer, 0) if answer else (question, tests + bool(points))
        cell.metadata["nbgrader"] = {
            "schema_version": 3,
            "grade_id": answer or (f"{question}-tests-{tests}" if points else f"given-{cell.id}"),
            "solution": bool(answer),
            "grade": bool(points),
            "locked": not answer,
            "task": False,
        } | ({"points": points} if points else {})
    return book


if __name__ == "__main__":
    for source in SOURCES:
        built(source).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(read(source), built(source))

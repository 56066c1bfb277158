"""Build notebooks/*.ipynb from notebooks/src: `python -m tools.build [NUMBER ...]`."""

import hashlib
import sys
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from gengap.course.kernel import OwnKernel
from gengap.ui.output import WIDGET

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "notebooks" / "src").glob("*.py"))


def key(source: Path) -> str:
    """A lesson's number, or "playground"."""
    return source.stem.partition("_")[0]


def built(source: Path) -> Path:
    return source.parents[1] / f"{source.stem}.ipynb"


def read(source: Path) -> NotebookNode:
    """The lesson as a notebook that has not run, stamped with a hash of its cells."""
    book: NotebookNode = jupytext.read(source, fmt="py:percent")
    for index, cell in enumerate(book.cells):
        cell.id = f"{source.stem[:2]}-{index}"
        cell.metadata.pop("lines_to_next_cell", None)
    text = "\0".join(cell.source for cell in book.cells)
    book.metadata = nbformat.from_dict(
        {
            "gengap": {"edition": hashlib.sha256(text.encode()).hexdigest()[:8]},
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        }
    )
    return book


def execute(book: NotebookNode) -> None:
    """Fill in the outputs, from a new kernel of this Python."""
    metadata = book.metadata.copy()
    client = NotebookClient(book, record_timing=False, store_widget_state=False)
    client.km = client.create_kernel_manager()
    client.km.kernel_spec_manager = OwnKernel()
    client.km.transport_encryption = "required"
    client.coalesce_streams = True
    client.execute(cleanup_kc=True)
    book.metadata = metadata


def run(source: Path) -> NotebookNode:
    """The lesson with its outputs, and with nothing that differs from one run to the next."""
    execute(book := read(source))
    for cell in book.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise RuntimeError(f"{source.name} printed a warning: {output.text}")
            if WIDGET in output.get("data", {}):
                output.data[WIDGET]["model_id"] = ""  # JupyterLab's own sign for "show nothing".
    return book


def chosen(numbers: list[str]) -> list[Path]:
    """The sources of the lessons with these numbers, or all of them."""
    wanted = [s for s in SOURCES if not numbers or key(s) in [n.zfill(2) for n in numbers]]
    if len(wanted) < len(set(numbers)):
        sys.exit(f"The lessons are {', '.join(map(key, SOURCES))}.")
    return wanted


def main(numbers: list[str]) -> None:
    for source in chosen(numbers):
        nbformat.write(run(source), built(source))
        print("Built", built(source).relative_to(ROOT))


if __name__ == "__main__":
    main(sys.argv[1:])

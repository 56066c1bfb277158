"""Importing, and the wait for the first live figure: `python -m benchmarks.starting`."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.timing import Job, table
from tools import browser


def python(code: str) -> Job:
    return partial(subprocess.run, [sys.executable, "-c", code], check=True)


def main() -> None:
    def first_figure(name: str) -> None:
        """From the command, through Run All, to a slider."""
        with tempfile.TemporaryDirectory() as home, browser.course(Path(home)) as address:
            browser.write(Path(home, "course", "interact.ipynb"), peers.NOTEBOOKS["interact"])
            with browser.Notebook(chromium, address, name) as book:
                book.run_all()

    sklearn = python("import sklearn.neural_network")
    with browser.chromium() as chromium:
        table(
            [
                (
                    "import gengap",
                    python("import gengap"),
                    "import sklearn",
                    python("import sklearn"),
                ),
                (
                    "import gengap.recipe",
                    python("import gengap.recipe"),
                    "sklearn.neural_network",
                    sklearn,
                ),
                (
                    "gengap, to a live figure",
                    partial(first_figure, "00_start_here.ipynb"),
                    "JupyterLab and interact",
                    partial(first_figure, "interact.ipynb"),
                ),
            ]
        )


if __name__ == "__main__":
    main()

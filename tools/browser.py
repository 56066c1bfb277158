"""A real JupyterLab, started by the `gengap` command, in the system's Chromium."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import nbformat
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
COMMAND = (sys.executable, "-m", "gengap.course.command")
FOLDERS = [
    *("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"),
    *("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"),
]


@contextmanager
def course(
    home: Path, command: Sequence[str | Path] = COMMAND, lecture: str | None = None
) -> Generator[str]:
    """Serve home/course, with Jupyter's own files kept under `home`. Yields the printed address."""
    env = os.environ | {name: str(home / name) for name in FOLDERS}
    options = ["--no-browser", "--port=0", "--expose-app-in-browser"]
    words = [*command, *(["lecture", lecture] if lecture else ["open", home / "course"]), *options]
    with subprocess.Popen(words, cwd=home, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout or [])
            if not (address := next(filter(None, found), None)):
                raise RuntimeError("gengap ended without printing an address.")
            yield address[0]
        finally:
            server.terminate()


@contextmanager
def chromium(scale: float = 1) -> Generator[Browser]:
    """A browser that can reach loopback and nothing else."""
    flags = ["--disable-gpu", "--no-proxy-server", "--disable-background-networking"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += [f"--force-device-scale-factor={scale}", "--window-size=1400,1000"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def write(path: Path, *cells: str) -> None:
    """Save a notebook that holds these code cells."""
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(book, path)


def nudge(handle: Locator, marks: Locator) -> None:
    """Move a slider by one step, and wait for its picture to change."""
    before = marks.get_attribute("src") or ""
    now, top = (float(handle.get_attribute(f"aria-value{end}") or 0) for end in ("now", "max"))
    handle.press("ArrowLeft" if now == top else "ArrowRight")
    expect(marks).not_to_have_attribute("src", before, timeout=20_000)


class Notebook:
    """A notebook open in a tab of its own. Leaving a `with` block ends its kernel."""

    def __init__(self, browser: Browser, address: str, name: str) -> None:
        self.page: Page = browser.new_page(no_viewport=True)
        self._url = urlsplit(address)._replace(path=f"/lab/workspaces/{uuid4()}/tree/{name}")
        self.open()

    def __enter__(self) -> Notebook:
        return self

    def __exit__(self, *_: object) -> None:
        self.page.evaluate(f"{KERNEL}?.shutdown()")
        self.page.close()

    def open(self) -> None:
        self.page.goto(self._url.geturl())
        self.page.wait_for_function(f"{KERNEL}?.status == 'idle'", timeout=90_000)
        # Keep every cell in the page, and not only those in sight.
        self.page.evaluate(
            "book = jupyterapp.shell.currentWidget.content;"
            "book.notebookConfig = {...book.notebookConfig, windowingMode: 'none'}; null"
        )

    def do(self, command: str, **arguments: str) -> None:
        """Run a menu command, and wait for it."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [command, arguments])

    def theme(self, name: str) -> None:
        self.do("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_function(f"document.body.dataset.jpThemeName == 'JupyterLab {name}'")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def run_all(self) -> None:
        self.do("notebook:run-all-cells")
        self.page.locator(".jp-OutputArea .jupyter-widgets").first.wait_for(state="attached")
        self.settle()

    def ask(self, expression: str) -> str:
        """The repr of `expression` in the kernel, once it has dealt with all that came before."""
        request = "{code: '', silent: true, user_expressions: {it}}"
        script = f"async it => (await {KERNEL}.requestExecute({request}).done).content"
        answer = self.page.evaluate(script, expression)["user_expressions"]["it"]
        if answer["status"] != "ok":
            raise RuntimeError(f"{answer['ename']}: {answer['evalue']}")
        return str(answer["data"]["text/plain"])

    def settle(self) -> None:
        """Wait until every explorer shows its last frame."""
        for _ in range(2):  # A move that the browser held back is sent once the kernel is idle.
            self.ask("0")
            self.page.wait_for_timeout(80)
        self.page.wait_for_function(
            "![...document.querySelectorAll('.gengap-readout')]"
            ".some(readout => readout.textContent.includes('Refining'))",
            timeout=120_000,
        )

    def explorers(self) -> list[Locator]:
        return self.page.locator(".gengap-live:has(.gengap-layers)").all()

    def set(self, slider: Locator, value: float | str) -> None:
        """Type a value into the field of a `.gengap-slider`."""
        field = slider.locator("input")
        field.fill(str(value))
        field.press("Enter")
        self.settle()

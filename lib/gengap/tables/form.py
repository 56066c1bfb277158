"""Lesson 12's form: choose a file, see what was read, choose the columns, and get a diagnosis."""

import asyncio
from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import pandas as pd

from gengap.tables import reading, report, roles
from gengap.tables.diagnosis import Diagnosis, examine
from gengap.tables.report import text
from gengap.ui import output, toolbar

AUTO, NONE = ("automatic", ...), ("none", None)


class Form:
    """Shows itself in a notebook. `.table` is what was read, and `.result` the last diagnosis."""

    def __init__(self, example: pd.DataFrame) -> None:
        self.table = example
        self.result: Diagnosis | None = None
        self._task: asyncio.Task[None] | None = None
        self._file: tuple[bytes, str] | None = None
        self._upload = widgets.FileUpload(description="upload a file")
        self._path = widgets.Text(description="or type a path", continuous_update=False)
        marks = [("automatic", None), ("point", "."), ("comma", ",")]
        self._decimal = widgets.Dropdown(description="decimal mark", options=marks)
        orders = [("automatic", None), ("day", True), ("month", False)]
        self._dayfirst = widgets.Dropdown(description="dates begin with the", options=orders)
        self._sheet = widgets.Text(
            description="sheet", placeholder="automatic", continuous_update=False
        )
        self._target = widgets.Dropdown(description="target")
        self._log = widgets.Dropdown(
            description="log scale", options=[AUTO, ("yes", True), ("no", False)]
        )
        self._time, self._group = (
            widgets.Dropdown(description=f"{x} column") for x in ("time", "group")
        )
        self._inputs = widgets.SelectMultiple(description="inputs (none: automatic)", rows=5)
        self._progress = widgets.FloatProgress(max=1)
        self._preview, self._status, self._report = (widgets.HTML() for _ in range(3))
        self._upload.observe(self._uploaded, "value")
        self._path.observe(self._typed, "value")
        for option in (self._decimal, self._dayfirst, self._sheet):
            option.observe(lambda _: self._read(), "value")
        buttons = [toolbar.button("diagnose", self._start), toolbar.button("stop", self._interrupt)]
        source = [self._upload, self._path, self._decimal, self._dayfirst, self._sheet]
        choices = [self._target, self._log, self._time, self._group, self._inputs]
        self.widget = widgets.VBox(
            [
                widgets.Box(source).add_class("gengap-controls"),
                self._preview,
                widgets.Box(choices).add_class("gengap-controls"),
                widgets.HBox([*buttons, self._progress]),
                self._status,
                self._report,
            ]
        ).add_class("gengap-form")
        self._offer("an example")
        if output.in_notebook():
            note = "<p><i>Run this cell to get the form for your own table.</i></p>"
            output.show("form", self.widget, note, stop=self._stop)

    def _uploaded(self, _: object) -> None:
        if self._upload.value:
            (file,), self._upload.value = self._upload.value, ()
            self._read(lambda: (bytes(file.content), file.name))

    def _typed(self, _: object) -> None:
        if path := self._path.value.strip().strip('"'):  # Windows copies a path with quotes.
            self._read(lambda: (reading.contents(path), path))

    def _read(self, fetch: Callable[[], tuple[bytes, str]] | None = None) -> None:
        """On failure the last table stays, and a change of options tries this file again."""
        self._stop()
        with self._reporting():
            if fetch:
                self._file = fetch()
            if self._file:
                options = {"decimal": self._decimal.value, "dayfirst": self._dayfirst.value}
                self.table = reading.parse(*self._file, sheet=self._sheet.value or None, **options)
                self._offer(self._file[1])

    def _offer(self, name: str) -> None:
        table, columns = self.table, [(name, name) for name in self.table.columns]
        numeric = [
            c for c in table.columns if table[c].dtype.kind in "fi" and table[c].nunique() > 1
        ]
        likely = [
            c for c in numeric if not roles.objection(c, table[c] * 1.0, table[c] * 1.0, False)
        ]
        self._target.options = columns
        self._target.value = (likely or numeric or list(table.columns))[-1]
        self._inputs.options, self._inputs.value, self._log.index = columns, (), 0
        for menu in (self._time, self._group):
            menu.options, menu.index = [AUTO, NONE, *columns], 0
        head = table.head(5).to_html(max_cols=40, border=0, na_rep="", float_format="{:g}".format)
        self._preview.value = (
            f'<p role="alert">Read {text(name)}: {len(table):,} rows and {table.shape[1]} columns.'
            f'</p><div class="gengap-preview" tabindex="0">{head}</div>'
            + report.bullets(reading.record(table)["notes"])
        )
        self.result, self._report.value, self._status.value, self._progress.value = None, "", "", 0

    def _start(self) -> None:
        self._stop()
        inputs = [name for name in self._inputs.value if name != self._target.value] or ...
        menus = {"log": self._log, "time": self._time, "group": self._group}
        options = {name: menu.value for name, menu in menus.items()} | {"inputs": inputs}
        self._say("Working…")
        self._report.value, self._progress.value = "", 0
        self._task = asyncio.create_task(self._run(self._target.value, options))

    async def _run(self, target: str, options: dict[str, Any]) -> None:
        work = examine(self.table, target, **options)
        with self._reporting():
            try:
                while True:
                    await asyncio.sleep(0.002)  # Lets a press of *stop* in.
                    self._progress.value = next(work)
            except StopIteration as end:
                self._finish(end.value)

    def _finish(self, result: Diagnosis) -> None:
        self.result, page = result, report.page(result)
        link = toolbar.download("Save this report", "diagnosis.html", "text/html", page.encode())
        self._say(f"Done. {result.findings[0].heading}")
        self._report.value = f"<p>{link}</p>{result._repr_html_()}"

    def _interrupt(self) -> None:
        if self._task and not self._task.done():
            self._say("Stopped.")
        self._stop()

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _say(self, sentence: str) -> None:
        self._status.value = f'<p role="alert"><b>{text(sentence)}</b></p>'

    @contextmanager
    def _reporting(self) -> Generator[None]:
        try:
            yield
        except Exception as error:  # Jupyter would file it in a log, out of sight.
            self._say(str(error) if isinstance(error, ValueError | OSError) else repr(error))

"""`diagnose`, and the result that it gives."""

import os
from collections.abc import Generator, Hashable, Iterable
from dataclasses import astuple
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gengap.arguments import Array
from gengap.tables import names, reading
from gengap.tables.cleaning import cleaned
from gengap.tables.comparison import Estimate, Results, compare
from gengap.tables.contenders import Contenders, Predictor
from gengap.tables.judging import Judge
from gengap.tables.study import Inferred, Study, plan
from gengap.tables.verdict import findings, typical_miss
from gengap.threads import one_thread
lazy from gengap.tables import report


class Diagnosis:
    """Shows itself as a report in a notebook, and as the report's sentences when printed."""

    def __init__(self, study: Study, results: Results, source: str | None) -> None:
        self.study, self.results, self._source = study, results, source
        judge = Judge(study)
        self.winner = judge.winner(results.scores)
        self.findings = findings(study, results, judge, self.winner)
        self.errors = {  # Typical misses, in the target's units; on a log scale, factors.
            name: Estimate(
                *(typical_miss(x, study.log) for x in astuple(score.error(results.folds)))
            )
            for name, score in results.scores.items()
        }

    @property
    def code(self) -> str:
        """Python that repeats this diagnosis, and predicts new rows."""
        study = self.study
        table = f"table = {self._source}" if self._source else "# table is your DataFrame."
        return (
            f"from gengap import diagnose, read_table\n\n{table}\n"
            f"result = diagnose(\n    table,\n    {study.target!r},\n"
            f"    inputs={study.coding.names!r},\n    log={study.log}, time={study.time!r}, "
            f"group={study.group!r}, seed={study.seed},\n)\n"
            "predicted = result.predict(table)  # Or new rows, with the same input columns."
        )

    def predict(self, table: Any) -> Array:
        """The winner's predictions, in the target's units, after training on every row."""
        new = cleaned(_frame(table)).table
        coding = self.study.coding
        inputs = new[[names.lookup(name, new.columns, "an input") for name in coding.names]]
        predicted = self._model(coding(inputs.set_axis(coding.names, axis=1)))
        return 10**predicted if self.study.log else predicted

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the report as one HTML file that needs nothing else."""
        if (file := Path(path).expanduser()).suffix.lower() not in (".html", ".htm"):
            raise ValueError(
                f"A report is a web page, so end its name in .html, not {file.name!r}."
            )
        file.write_text(report.page(self), encoding="utf-8")

    @cached_property
    def _model(self) -> Predictor:
        study, rows = self.study, np.arange(len(self.study.y))
        with one_thread():
            return Contenders(study, rows, study.ties.parcels, study.seed).model(self.winner)

    def __repr__(self) -> str:
        sentences = [f"{found.heading} {found.text}" for found in self.findings]
        return "\n".join([*sentences, "", *report.account(self.study, most=6)])

    def _repr_html_(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        return report.body(self)


def diagnose(
    table: Any,
    target: Hashable,
    *,
    inputs: Inferred[Iterable[Hashable]] = ...,
    log: Inferred[bool] = ...,
    time: Inferred[Hashable] = ...,
    group: Inferred[Hashable] = ...,
    seed: int = 0,
) -> Diagnosis:
    """Compare the mean, regression and an ensemble of networks at predicting `target`.

    `table` is a DataFrame, or the path of a file. What is not given is inferred, and the report
    says what was. `time=None` and `group=None` allow rows to be split at random.
    """
    work = examine(table, target, inputs=inputs, log=log, time=time, group=group, seed=seed)
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


def examine(table: Any, target: Hashable, **options: Any) -> Generator[float, None, Diagnosis]:
    """`diagnose` in short steps, yielding the share that is done."""
    study = plan(table := _frame(table), target, **options)
    results = yield from compare(study)
    kept = reading.record(table)
    as_read = "call" in kept and kept["fingerprint"] == reading.fingerprint(table)
    return Diagnosis(study, results, kept["call"] if as_read else None)


def _frame(table: Any) -> pd.DataFrame:
    if isinstance(table, str | os.PathLike):
        return reading.parse(reading.contents(table), os.fspath(table))
    try:
        return table if isinstance(table, pd.DataFrame) else pd.DataFrame(table)
    except TypeError, ValueError:
        raise ValueError(f"table must be a DataFrame or a path, not {type(table)}.") from None

"""A diagnosis as HTML."""

import io
from collections import UserString, defaultdict
from collections.abc import Hashable
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from gengap.tables import names
from gengap.tables.contenders import HIDDEN, MEMBERS, MOST_INPUTS
from gengap.tables.study import Study
from gengap.tables.verdict import Finding, typical_miss
from gengap.ui.style import number
lazy from gengap.tables.figures import figures
lazy from gengap.ui.toolbar import data_url

if TYPE_CHECKING:
    from gengap.tables.diagnosis import Diagnosis

STYLE = """<style>
.gengap-report { max-width: 820px; line-height: 1.5; overflow-wrap: anywhere }
.gengap-report img { width: 100%; max-width: 680px }
.gengap-report figure { margin: 1em 0 }
.gengap-report :is(th, td) { padding: 2px 12px; text-align: right }
.gengap-report pre { white-space: pre-wrap; line-height: 1.3 }
</style>"""


def text(words: str) -> str:
    """Safe in a page. MathJax sees no formula whose delimiters stand in elements of their own."""
    return escape(words).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def page(result: Diagnosis) -> str:
    content = result._repr_html_()
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>Predicting {escape(result.study.target)}</title>"
        f'<body style="font-family: sans-serif; margin: 2em"><main>{content}</main></html>'
    )


def body(result: Diagnosis) -> str:
    study, pictures = result.study, []
    for figure in figures(study, result.results, result.winner):
        figure.savefig(out := io.BytesIO(), format="png", dpi=130, metadata={"Software": None})
        caption = escape(str(figure.get_label()))
        pictures.append(
            f'<figure><img src="{data_url("image/png", out.getvalue())}" '
            f'alt="{caption.partition(".")[0].partition(":")[0]}">'
            f"<figcaption>{caption}</figcaption></figure>"
        )
    return (
        f'<div class="gengap-report">{STYLE}<h3>Predicting {text(study.target)}</h3>'
        f"{''.join(map(_finding, result.findings))}{_errors(result)}{''.join(pictures)}"
        f"<h4>What was done</h4>{bullets([_method(result), *account(study)])}"
        f"<h4>To repeat it, and predict</h4><pre><code>{escape(result.code)}</code></pre></div>"
    )


def bullets(lines: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{text(line)}</li>' for line in lines)}</ul>" * bool(lines)


def account(study: Study, most: int = 2000) -> list[str]:
    """What was used, what was left out and why, and what was read as something else."""
    lines = [f"Used {len(study.y):,} rows. Inputs: {names.listed(study.coding.names, most)}."]
    reasons = defaultdict(list)
    for name, why in study.columns_left_out.items():
        reasons[why].append(name)
    lines += [f"Left out {names.listed(found, most)}: {why}." for why, found in reasons.items()]
    for why, rows in study.rows_left_out.items():
        how_many, which = (
            f"{len(rows):,} row{'s' * (len(rows) > 1)}",
            names.listed(_runs(rows), most),
        )
        lines.append(f"Left out {how_many} where {why}, by the table's index: {which}.")
    if study.log:
        lines.append(
            "The target is on a log scale, as is each input that is positive and lopsided."
        )
    return lines + study.notes


def _runs(rows: list[Hashable]) -> list[object]:
    """Neighbouring row numbers as one, so that the list stays short."""
    numbers = [row for row in rows if isinstance(row, int)]
    if len(numbers) < len(rows):
        return list(rows)
    runs = np.split(numbers, 1 + np.flatnonzero(np.diff(numbers) != 1))
    texts = (f"{run[0]}" + f"–{run[-1]}" * (len(run) > 1) for run in runs)
    return list(map(UserString, texts))  # Or they would be listed in quotes, as labels are.


def _finding(found: Finding) -> str:
    link = f'<a href="{found.lesson}.ipynb" target="_blank">Lesson {int(found.lesson[:2])}</a>'
    return f"<p><b>{text(found.heading)}</b> {text(found.text)} ({link})</p>"


def _errors(result: Diagnosis) -> str:
    log, rows = result.study.log, []
    for name, error in result.errors.items():
        training = typical_miss(result.results.scores[name].training, log)
        cells = [number(x, 3) for x in (training, error.value, error.low, error.high)]
        rows.append(
            f'<tr><th scope="row">{name}{" (winner)" * (name == result.winner)}</th>'
            "<td>{}</td><td>{}</td><td>{} to {}</td></tr>".format(*cells)
        )
    unit = "as a factor" if log else "in the target's units"
    heads = "".join(f"<th>{h}</th>" for h in ("Model", "Training rows", "New rows", "95% interval"))
    return (
        f"<table><caption>Typical miss (root mean square), {unit}</caption>"
        f"<tr>{heads}</tr>{''.join(rows)}</table>"
    )


def _method(result: Diagnosis) -> str:
    study, splits = result.study, len(result.results.scores["mean"].splits)
    ways = [f"in blocks of {study.time!r}"] * bool(study.time)
    ways += [f"by {study.group!r}"] * bool(study.group)
    return (
        f"The rows were split {splits} times, {' and '.join(ways) or 'at random'}. Gaps get the "
        "training rows' median. Regression is ridge, tuned by leave-one-out. The network is an "
        f"ensemble of {MEMBERS}, each with {HIDDEN} hidden units and stopped early; over "
        f"{MOST_INPUTS} inputs reach it as principal components. The winner is the simplest model "
        "that no other beats, row for row, by a standard error (for the network, one and a half)."
    )

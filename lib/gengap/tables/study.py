"""Settling what is to be predicted from what, and keeping account of all that is left out."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from types import EllipsisType

import numpy as np
import pandas as pd

from gengap import linear, splits
from gengap.arguments import Array, count
from gengap.tables import names, roles
from gengap.tables.cleaning import categories, cleaned
from gengap.tables.encoding import Coding, Encoder, lopsided
from gengap.tables.folds import Ties

FEWEST_ROWS, MOST_ROWS, MOST_CELLS = 12, 10_000, 2_000_000  # Beyond the last two, it samples.

type Inferred[T] = T | EllipsisType


@dataclass(frozen=True)
class Study:
    target: str
    log: bool
    time: str | None
    group: str | None
    seed: int
    coding: Coding
    cells: Array  # The inputs, coded. With a time column, rows are in its order.
    y: Array  # As log₁₀, if `log`.
    ties: Ties
    columns_left_out: dict[str, str]  # Each with its reason.
    rows_left_out: dict[str, list[Hashable]]  # Under each reason, the rows' labels.
    cautions: list[str]
    notes: list[str]


def plan(
    given: pd.DataFrame,
    target: Hashable,
    inputs: Inferred[Iterable[Hashable]] = ...,
    log: Inferred[bool] = ...,
    time: Inferred[Hashable] = ...,
    group: Inferred[Hashable] = ...,
    seed: int = 0,
) -> Study:
    clean, seed = cleaned(given), count("seed", seed)
    whole, notes = clean.table, clean.notes
    target = names.lookup(target, whole.columns, "the target")
    table = whole[usable := _usable(whole[target], target)]
    rows_left_out = {f"{target!r} is missing": [clean.labels[row] for row in whole.index[~usable]]}
    if inputs is not ...:
        wanted = [inputs] if isinstance(inputs, str) else inputs
        inputs = [names.lookup(name, whole.columns, "an input") for name in wanted]
        if target in inputs:
            raise ValueError(f"{target!r} is the target, so take it out of the inputs.")
    others = table.drop(columns=target)
    time = roles.find_time(others) if time is ... else _named(time, others, "the time")
    others = others.drop(columns=[time] if time else [])
    group = roles.find_group(others) if group is ... else _named(group, others, "the group")
    chosen, columns_left_out = _inputs(table, whole, target, inputs, time, group)

    if len(table) > (most := min(MOST_ROWS, max(1000, MOST_CELLS // len(chosen)))):
        notes.append(
            f"To save time, all three models use a random {most:,} of {len(table):,} rows."
        )
        table = table.sample(most, random_state=seed).sort_index()
    times = None
    if time:
        if gaps := table[time].isna().sum():
            notes.append(f"{gaps} rows with no {time!r} are given that of the row above.")
        if roles.is_text(moments := table[time].ffill().bfill()):
            notes.append(f"{time!r} holds no full dates, so they are taken in order of appearance.")
            moments = pd.Series(pd.factorize(moments)[0], moments.index)
        moments = moments.sort_values(kind="stable")
        table, times = table.loc[moments.index], pd.factorize(moments)[0]
    coding = Coding(table[chosen])
    cells, y = coding(table), table[target].to_numpy(float)
    groups, values = _groups(table[group]) if group else None, np.nan_to_num(cells, nan=-1e200)
    context = [labels for labels in (groups, times) if labels is not None]
    ties = Ties(copies := splits.copies(np.c_[values, y], *context), groups, times)
    if repeats := len(y) - len(np.unique(copies)):
        notes.append(f"{repeats} rows repeat another. Copies stay on one side of every split.")
    if len(y) - repeats < FEWEST_ROWS:
        raise ValueError(_too_few(len(y) - repeats, "different rows"))
    if log is ...:
        log = lopsided(y) and _logs_fit_better(cells, coding, y)
    elif not isinstance(log, bool | np.bool_):
        raise ValueError(f"log must be True or False, for the target's scale, not {log!r}.")
    elif log and y.min() <= 0:
        raise ValueError(f"{target!r} holds {y.min():g}, which has no logarithm: use log=False.")
    cautions = _near_copies(cells, coding, y)
    return Study(
        *(target, bool(log), time, group, seed, coding, cells, np.log10(y) if log else y, ties),
        columns_left_out=columns_left_out,
        rows_left_out={why: rows for why, rows in rows_left_out.items() if rows},
        cautions=cautions,
        notes=notes,
    )


def _usable(column: pd.Series, name: str) -> pd.Series:
    if column.dtype.kind != "f" and column.count():
        example = names.listed([str(column.dropna().iloc[0])])
        kind = "text" if roles.is_text(column) else "dates or times"
        raise ValueError(f"{name!r} holds {kind}, such as {example}: choose a numeric target.")
    if column.count() < FEWEST_ROWS:
        raise ValueError(_too_few(column.count(), f"rows with a value of {name!r}"))
    if column.nunique() == 1:
        raise ValueError(f"{name!r} is constant, at {column.max():g}: choose a target that varies.")
    return column.notna()


def _too_few(found: int, what: str) -> str:
    return f"There are too few {what}, only {found}: collect at least {FEWEST_ROWS}."


def _named(name: Hashable, table: pd.DataFrame, part: str) -> str | None:
    if name is None or name is False:
        return None
    name = names.lookup(name, table.columns, part)
    if (found := roles.levels(table[name])) < roles.FEWEST:
        raise ValueError(
            f"{name!r} has only {found} different values, and {part} needs {roles.FEWEST} to "
            "split by: choose another column, or None."
        )
    return name


def _inputs(
    table: pd.DataFrame,
    whole: pd.DataFrame,
    target: str,
    wanted: Inferred[list[str]],
    time: str | None,
    group: str | None,
) -> tuple[list[str], dict[str, str]]:
    reasons: dict[str, str | None] = {}
    for name in table.columns.drop(target):
        if wanted is not ... and name in wanted:
            reasons[name] = None
        elif name in (time, group):
            reasons[name] = f"used to split the rows by {'time' if name == time else 'group'}"
        elif wanted is not ...:
            reasons[name] = "not chosen"
        else:
            reasons[name] = roles.objection(name, table[name], whole[name], table.shape[1] == 2)
    left_out = {name: why for name, why in reasons.items() if why}
    if len(left_out) == len(reasons):
        why = "".join(f" ({name!r}: {why})" for name, why in list(left_out.items())[:3])
        raise ValueError(f"No column is left to be an input{why}: add one, or name it in inputs.")
    return [name for name in reasons if name not in left_out], left_out


def _groups(column: pd.Series) -> splits.Index:
    """A blank takes the label above it, as it does for a reader of merged cells."""
    labels = categories(column) if roles.is_text(column) else column
    return pd.factorize(labels.sort_index().ffill().bfill().loc[column.index])[0]


def _logs_fit_better(cells: Array, coding: Coding, y: Array) -> bool:
    """Box and Cox's comparison: errors in logs, times the geometric mean, are in y's own units."""
    errors = []
    for log, values in [(False, y), (True, np.log(y) * np.exp(np.log(y).mean()))]:
        paths = linear.Paths(Encoder(cells, coding.labelled, log)(cells), values, intercept=True)
        errors.append(paths.leave_one_out(np.geomspace(1e-6, 100, 9)).min())
    return bool(errors[1] < errors[0])


def _near_copies(cells: Array, coding: Coding, y: Array) -> list[str]:
    found = []
    for name, column, labelled in zip(coding.names, cells.T, coding.labelled, strict=True):
        pair = pd.DataFrame(np.c_[column, y]).dropna()
        alike = max(abs(np.nan_to_num(p.corr().to_numpy()[0, 1])) for p in (pair, pair.rank()))
        if alike > 0.98 and not labelled:
            found.append(name)
    return [
        f"Nearly a copy of the target: {names.listed(found)}. If such an input is worked out from "
        "the target, or will not be known when you predict, leave it out."
    ] * bool(found)

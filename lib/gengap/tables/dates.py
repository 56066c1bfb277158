"""Dates and times of day as people write them."""

import re
import warnings

import numpy as np
import pandas as pd

from gengap.tables.numbers import Cells

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"\d{1,2}[:h]\d{1,2}(?:(?::|min|m)(?:\d{1,2}(?:[.,]\d+)?s?)?)?(?: ?[ap]m)?"
NUMERIC = re.compile(
    r"(\d{4}|\d\d?) ?([-/._年]) ?(\d\d?)(?:\2|月) ?(\d{4}|\d\d?)日?(?:,?[ T_](.*))?"
)
OTHERWISE = re.compile(
    rf"(?:[a-z]+,? )?(?:\d\d?(?:st|nd|rd|th)?[-/. ]*{MONTH}[-/, ]*\d\d(?:\d\d)?"
    rf"|{MONTH}[-/ ]*(?:\d\d?(?:st|nd|rd|th)?[-/, ]+\d\d(?:\d\d)?|\d{{4}})"
    r"|(?:19|20)\d\d[-/]\d\d|\d\d?/(?:19|20)\d\d)(?:,? \d.*)?",
    re.I,
)


def is_moment(cell: object) -> bool:
    text = str(cell).strip()
    return bool(NUMERIC.fullmatch(text) or OTHERWISE.fullmatch(text) or _is_clock(text))


def moments_in(cells: Cells, dayfirst: bool | None) -> tuple[pd.Index, str] | None:
    """The cells as dates or times of day, and any guess that this took. None if few are."""
    some = cells[:: 1 + len(cells) // 100]
    if sum(map(is_moment, some)) < 0.7 * len(some):
        return None
    codes, distinct = pd.factorize(cells)
    texts, guess = [" ".join(str(cell).split()) for cell in distinct], ""
    if 2 * sum(map(_is_clock, map(str, some))) > len(some):
        days = _parse([f"2000-01-01 {_colons(text)}" for text in texts])
        found: pd.Index = days - pd.Timestamp("2000-01-01")
    else:
        parts = [NUMERIC.fullmatch(text) for text in texts]
        orders = [True, False] if dayfirst is None else [dayfirst]
        if not any(part and len(part[1]) < 4 for part in parts):
            orders = [False]
        readings = [
            _parse([_iso(p, first) if p else t for p, t in zip(parts, texts, strict=True)])
            for first in orders
        ]
        best = min(range(len(orders)), key=lambda index: _disorder(readings[index]))
        found = readings[best]
        if len(orders) > 1 and len({len(reading.dropna()) for reading in readings}) == 1:
            guess = (
                f"could have day or month first. Took the {'day' if orders[best] else 'month'} "
                f"first, which puts them in better order. If not, give dayfirst={not orders[best]}"
            )
    return (found.take(codes), guess) if np.mean(found.isna()[codes]) < 0.3 else None


def from_day_numbers(values: pd.Series) -> pd.Series | None:
    """For a column that is named as dates: a spreadsheet's count of days, or 20210105."""
    if values.dropna().between(10_000, 80_000).all():
        return pd.to_datetime(values, unit="D", origin="1899-12-30").dt.round("s")
    if values.dropna().between(18000101, 21001231).all():
        found = pd.to_datetime(
            values.round().astype("Int64").astype("str"), format="%Y%m%d", errors="coerce"
        )
        return found if found.count() == values.count() else None
    return None


def _is_clock(text: str) -> bool:
    return bool(re.fullmatch(CLOCK, text.strip(), re.I))


def _colons(clock: str) -> str:
    if "h" not in clock:
        return clock
    return re.sub(r"(\d+)h(\d+)(?:min|m)?(\d*)s?", lambda m: f"{m[1]}:{m[2]}:{m[3] or 0}", clock)


def _iso(parts: re.Match[str], dayfirst: bool) -> str:
    a, _, b, c, clock = parts.groups()
    year, month, day = (a, b, c) if len(a) == 4 else (c, b, a) if dayfirst else (c, a, b)
    if int(month) > 12 or len(year) < 2:
        return ""
    century = "" if len(year) == 4 else "19" if int(year) >= 69 else "20"  # As POSIX has it.
    return f"{century}{year}-{month:0>2}-{day:0>2} {_colons(clock or '')}".strip()


def _parse(texts: list[str]) -> pd.DatetimeIndex:
    with warnings.catch_warnings(action="ignore"):  # About zones such as CET, which it drops.
        return pd.to_datetime(texts, format="mixed", errors="coerce", utc=True).tz_localize(None)


def _disorder(dates: pd.DatetimeIndex) -> tuple[float, ...]:
    """Least for the reading that fails least, then turns back least, then leaps least."""
    steps = np.diff(dates.dropna().as_unit("s").asi8)
    turns = min(np.sum(steps > 0), np.sum(steps < 0))
    return -len(dates.dropna()), float(turns), float(abs(steps).max(initial=0))

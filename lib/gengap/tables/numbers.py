"""Numbers as people write them: 1.234,5 and 12 % and <0.5."""

import math
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gengap.arguments import LARGEST, Array
from gengap.tables.sheets import Cell

type Cells = NDArray[Any]

GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "#N/A"]  # In any column.
DASH = re.compile(
    r"[-–—.?*_/ ]*|n\.?/?[ad]\.?|nan|null|none|missing|#\S+[!?]|[-+]?inf(inity)?", re.I
)
UNDETECTED = re.compile(r"(<\s*|b|below )(dl|lod|loq|mdl|rl|detection( limit)?)", re.I)
NUMBER = re.compile(
    r"(?P<bound>[<>≤≥]?)=?\s*(?P<sign>[-+(]?)\s*(?P<coin>[$€£¥]?)\s*(?P<late>-?)"
    r"(?P<digits>\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|[\d.,]*\d\.?)"
    r"(?P<power>[eE][-+]?\d+)?(?P<end>[-)]?)"
    r"\*?\s*(?P<unit>(?:[%‰°$€£]|[^\W\d_])[^\s\d]{0,9}\d?)?"
)
TWO_WAYS = r"[1-9]\d{0,2}[.,]\d{3}"
OTHER = {".": ",", ",": "."}


class Number(NamedTuple):
    value: float  # If it can be read two ways, with its mark as a decimal mark.
    mark: str = ""  # Its decimal mark, if it shows one.
    doubt: bool = False  # The mark might instead set thousands apart.
    bound: str = ""
    unit: str = ""


def number_in(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number(cell) if math.isfinite(cell) else None
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").strip()
    if UNDETECTED.fullmatch(text):
        return Number(math.nan, bound="<")
    if len(text) > 60 or not (parts := NUMBER.fullmatch(text)):
        return None
    if parts["end"] and parts["unit"]:  # Such as 25-Jan.
        return None
    digits = re.sub(r"[ '’]", "", parts["digits"])
    mark = next((c for c in reversed(digits) if c in OTHER), "")
    if mark and digits.count(mark) > 1:
        mark = OTHER[mark]
    if mark and (group := OTHER[mark]) in digits:
        if not re.fullmatch(
            rf"\d{{1,3}}([{group}]\d{{2,3}})*[{group}]\d{{3}}([{mark}]\d*)?", digits
        ):
            return None
        digits = digits.replace(group, "")
    value = float(digits.replace(",", ".") + (parts["power"] or ""))
    return Number(
        -value if parts["sign"] in ("-", "(") or "-" in (parts["late"], parts["end"]) else value,
        mark,
        not parts["power"] and bool(re.fullmatch(TWO_WAYS, parts["digits"])),
        {"≤": "<", "≥": ">"}.get(parts["bound"], parts["bound"]),
        parts["coin"] + (parts["unit"] or ""),
    )


@dataclass
class Numbers:
    """What a column's cells say, if they are taken as numbers. Each array has an entry a cell."""

    values: Array  # NaN where there is none. For a cell such as <0.5, the limit.
    marks: set[str] = field(default_factory=set)  # Decimal marks that some cell puts beyond doubt.
    doubts: dict[str, NDArray[np.bool_]] = field(default_factory=dict)
    bounds: dict[str, NDArray[np.bool_]] = field(default_factory=dict)
    unit: str = ""


def numbers_in(cells: Cells) -> Numbers | None:
    """None if hardly any of the cells, which hold no GAPS, are numbers."""
    if found := _plain(cells):
        return found
    codes, distinct = pd.factorize(cells)
    some = distinct[:: 1 + len(distinct) // 200]
    if len(distinct) > 200 and 10 * sum(number_in(cell) is not None for cell in some) < len(some):
        return None
    parsed = [number_in(cell) for cell in distinct]
    units = pd.Series([n.unit if n else None for n in parsed], dtype=object).take(codes).mode()
    unit = units.iloc[-1] if len(units) else ""
    read = [n if n and n.unit in ("", unit) else Number(math.nan) for n in parsed]

    def where(tests: list[bool]) -> NDArray[np.bool_]:
        return np.array(tests)[codes]

    return Numbers(
        np.array([n.value if abs(n.value) < LARGEST else math.nan for n in read])[codes],
        {n.mark for n in read if n.mark and not n.doubt},
        {mark: where([n.doubt and n.mark == mark for n in read]) for mark in OTHER},
        {bound: where([n.bound == bound for n in read]) for bound in "<>"},
        unit,
    )


def _plain(cells: Cells) -> Numbers | None:
    """The same result, far sooner, for a column of bare numbers in one style."""
    if (kind := pd.api.types.infer_dtype(cells)) != "string":
        values = cells.astype(float) if kind == "floating" else np.array([np.inf])
        return Numbers(values) if (abs(values) < LARGEST).all() else None
    text = "\n".join(cells)
    if text.encode(errors="replace").translate(None, b"0123456789.,eE+-\n"):
        return None
    if len(marks := [mark for mark in OTHER if mark in text]) > 1:
        return None
    try:
        values = np.array(text.replace(",", ".").split("\n") if "," in marks else cells, float)
    except ValueError:
        return None
    if len(values) != len(cells) or not (abs(values) < LARGEST).all():
        return None
    if not marks or re.search(rf"(?m)^(?![-+]?{TWO_WAYS}$).*[.,]", text):
        return Numbers(values, set(marks))
    return Numbers(values, doubts={marks[0]: np.array([marks[0] in cell for cell in cells])})


def codes_for_missing(values: Array) -> list[float]:
    """Runs of nines, such as −999, that lie far beyond all other values of their sign."""
    nines = [float("9" * k + tail) for k in range(2, 8) for tail in ("", ".9", ".99", ".999")]
    candidates = np.array([-code for code in nines] + nines[4:])
    if not (suspect := np.isin(values, candidates)).any():
        return []
    rest = values[~suspect & ~np.isnan(values)]
    return [c for c in np.unique(values[suspect]).tolist() if not (rest / c > 1 / 3).any()]

"""From a file's bytes to rows of cells, by way of libraries."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import charset_normalizer
import python_calamine as calamine

type Cell = str | float

MOST_BYTES, MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 100 * 2**20, 1_000_000, 2_000, 30_000_000
SPARE = 1000  # Rows allowed for titles and notes.
# The likeliest first: a few bytes such as those of °C read equally well in most of them.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "cp932", "cp949", "gb18030", "cp1251"]
NOT_A_TABLE = "is not a table. Save your data as CSV, TSV, xlsx, xls or ods."


@dataclass(frozen=True)
class Sheet:
    rows: list[list[Cell]]
    separator: str = ""  # None in a workbook.
    notes: list[str] = field(default_factory=list)


def sheet_of(content: bytes, name: str, sheet: str | None) -> Sheet:
    """The content decides the format, since many an "xls" export is really text."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        try:
            return _workbook(content, name, sheet)
        except calamine.PasswordError:
            raise ValueError(f"{name} has a password. Save a copy without one.") from None
        except (calamine.CalamineError, zipfile.BadZipFile) as error:
            raise ValueError(f"{name} is damaged ({error}), or {NOT_A_TABLE}") from None
    readings = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    text = str(min(readings, key=_unlikeliness, default="\x01"))
    if re.search(r"\A\s*(%PDF|<[!?a-zA-Z]\w|\{|\[\s*[{\[])|[\x01-\x08]", text[:10_000]):
        raise ValueError(f"{name} {NOT_A_TABLE}")
    try:
        return _text(text.removeprefix("\ufeff"), name)
    except csv.Error as error:
        raise ValueError(f"{name} cannot be cut into columns ({error}). Save it as CSV.") from None


def check_size(name: str, size: int = 0, rows: int = 0, columns: int = 0) -> None:
    for found, most, unit in [
        (size / 2**20, MOST_BYTES // 2**20, "MB"),
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ]:
        if found > most:
            raise ValueError(f"{name} has more than {most:,} {unit}. Save a part of it.")


def _unlikeliness(reading: charset_normalizer.CharsetMatch) -> tuple[float, int]:
    place = min(map(ENCODINGS.index, reading.could_be_from_charset))
    return reading.chaos - 0.5 * (place == 0), place  # Valid UTF-8 is hardly ever an accident.


def _text(text: str, name: str) -> Sheet:
    sniffer = csv.Sniffer()
    sniffer.preferred = list("\t;|, ")  # A comma may be a decimal comma, so it comes late.
    separator = sniffer.sniff(_typical_lines(text), "".join(sniffer.preferred)).delimiter
    source = io.StringIO(text, newline=None)
    reader = csv.reader(
        map(str.strip, source) if separator == " " else source,
        delimiter=separator,
        skipinitialspace=True,
    )
    rows: list[Any] = []
    while more := list(islice(reader, 1000)):
        rows += more
        check_size(name, rows=len(rows) - SPARE, columns=max(map(len, more)) - 1)
    if reader.line_num > 1.5 * len(rows) + 20 or (rows and "".join(rows[-1]).endswith("\n")):
        row = max(range(len(rows)), key=lambda row: "".join(rows[row]).count("\n"))
        if "".join(rows[row]).count(separator) > len(rows[row]):
            raise ValueError(f'{name} has a " in row {row + 1} that is never closed. Remove it.')
    return Sheet(rows, separator)


def _typical_lines(text: str) -> str:
    """Three full rows of data, without quoted text. Titles and short rows mislead the sniffer."""
    lines = re.sub(r""""[^"]*"|'""", "", text[:400_000]).strip().splitlines()[:1000] or [""]
    numbers = [len(re.findall(r"\d+", line)) for line in lines]
    usual = sorted(numbers)[len(numbers) * 7 // 10]
    alike = [line for line, found in zip(lines, numbers, strict=True) if found == usual]
    middle = alike[len(alike) // 2 :][: 1 + min(2, len(alike) // 4)]
    return "\n".join(" ".join(filter(None, line.split(" "))) for line in middle)


def _workbook(content: bytes, name: str, wanted: str | None) -> Sheet:
    if content.startswith(b"PK"):
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        check_size(name, size=unpacked // 10)
    book = calamine.load_workbook(io.BytesIO(content))
    if wanted is not None and wanted not in book.sheet_names:
        raise ValueError(f"{name} has no sheet {wanted!r}. Choose from {book.sheet_names}.")
    shown = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
    found: dict[str, list[list[Cell]]] = {}
    for title in shown if wanted is None else [wanted]:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        check_size(name, rows=sheet.total_height - SPARE, columns=sheet.total_width)
        found[title] = [
            [cell if type(cell) is float else _cell(cell) for cell in row]
            for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
        ]
    title = max(found, key=lambda title: _count_numbers(found[title]))
    note = f"Read the sheet {title!r}, which has the most numbers. Name another with sheet=."
    return Sheet(found[title], notes=[note] * (sum(map(bool, found.values())) > 1))


def _cell(value: object) -> Cell:
    if isinstance(value, calamine.CellError):
        return value.value
    return float(value) if type(value) is int else str(value)


def _count_numbers(rows: list[list[Cell]]) -> float:
    sample = [cell for row in rows[:200] for cell in row]
    found = sum(isinstance(cell, float) or cell[:1].isdigit() for cell in sample)
    return found * max(1, len(rows) / 200)

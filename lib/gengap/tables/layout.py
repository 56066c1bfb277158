"""Finding the table among a sheet's titles, notes, units and totals.

Every rule rests on one idea: some columns hold values (numbers or dates). A row of data has values
in them, and a header has words.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gengap.tables import names
from gengap.tables.columns import label
from gengap.tables.dates import is_moment
from gengap.tables.numbers import DASH, Cells, number_in
from gengap.tables.sheets import Cell, Sheet

type Rows = NDArray[Any]  # Whole numbers.

EMPTY, GAP, VALUE, WORD = range(4)
LOOK = 300  # Rows at either end in which to seek a header or a footer.
UNIT = re.compile(r"[(\[].*[)\]]|\S*[/%°]\S*|[kcmµμn]?[mgls]\d?|deg\w*|pp[mbt]|units?|h|min", re.I)
SUMMARY = re.compile(
    r"(grand |sub-?)?totals?( .*)?|.* total|sum|summe|gesamt|soma|suma|mean|average|avg|median"
    r"|m[eé]dia|moyenne|mittelwert|min(imum)?|max(imum)?|s\.?d|st\.?d.*|count|n"
)


@dataclass(frozen=True)
class Found:
    columns: dict[str, Cells]
    rows: int
    notes: list[str]


def find_table(sheet: Sheet, name: str) -> Found:
    lengths = np.fromiter(map(len, sheet.rows), int, len(sheet.rows))
    grid = np.full((len(lengths), lengths.max(initial=0)), "", object)
    for row, cells in enumerate(sheet.rows):
        grid[row, : len(cells)] = cells
    page = Page(grid)
    if not page.valued.any():
        raise ValueError(f"{name} has no column of numbers. Put one example in each row.")
    header = page.header()
    notes, body = list(sheet.notes), page.rows[page.rows > header]

    def leave(rows: Rows, why: str) -> None:
        nonlocal body
        if len(rows):
            body = body[~np.isin(body, rows)]
            place = f"row{'s' * (len(rows) > 1)} {names.listed((rows + 1).tolist())}"
            words = names.listed((page.first(row) for row in rows[:2]), 2)
            notes.append(f"Left out {place} of the file, {why}: {words}.")

    leave(page.rows[page.rows < header], "above the header")
    lead = body[: next((i for i, row in enumerate(body[:LOOK]) if not page.is_remark(row)), 0)]
    titles = page.titles(header, lead)
    leave(lead, "as units or notes")
    leave(page.footer(body), "as a footer")
    leave(page.interruptions(body, header), "as headings or totals")
    if sheet.separator and header >= 0:
        width = lengths[header]
        long = body[page.filled[body, width:].any(axis=1)]
        if len(long) == len(body) and (lengths[body] == width + 1).all() and page.labels_rows(body):
            titles = ["", *titles[:-1]]  # R gives its row names no heading.
        elif 2 * len(long) > len(body):
            raise ValueError(
                f"Row {long[0] + 1} of {name} has more cells than the header has names. If it has "
                "decimal commas, save it with semicolons or tabs between the columns."
            )
        else:
            leave(np.array([r for r in long if page.is_shifted(r, width)], int), "for extra cells")
    if not len(body):
        raise ValueError(f"{name} has a header but no rows of numbers under it.")
    if header < 0:
        notes.append("Found no header, so the columns are named by their places.")
    used = [j for j, some in enumerate(page.filled[body].any(axis=0)) if some or titles[j]]
    unique = names.distinct(titles[j] for j in used)
    if renamed := [new for new, j in zip(unique, used, strict=True) if titles[j] not in ("", new)]:
        notes.append(f"Some names are repeated, so the later ones are {names.listed(renamed)}.")
    return Found(
        {new: grid[body, j] for new, j in zip(unique, used, strict=True)}, len(body), notes
    )


def kind(cell: Cell) -> int:
    if not (text := label(cell)):
        return EMPTY
    return VALUE if number_in(cell) or is_moment(text) else GAP if DASH.fullmatch(text) else WORD


class Page:
    def __init__(self, grid: Cells) -> None:
        self.grid, self.filled = grid, grid != ""
        self._kinds: dict[Any, Rows] = {}
        self.counts = self.filled.sum(axis=1)
        for row in np.flatnonzero(self.counts == 1).tolist():  # It may hold only spaces.
            self.counts[row] = bool(self.first(row))
        self.rows: Rows = np.flatnonzero(self.counts)
        rows = self.rows[len(self.rows) // 4 :]
        some = [
            self.kinds(row)
            for row in rows[:: 1 + len(rows) // (60 if grid.shape[1] < 200 else 15)].tolist()
        ]
        seen = np.reshape(some, (len(some), grid.shape[1]))
        self.valued = (seen == VALUE).sum(axis=0) > (seen == WORD).sum(axis=0)
        self.used = self.filled[rows].any(axis=0)
        self.typical = float(np.median(self.counts[rows])) if len(rows) else 0

    def kinds(self, row: Any) -> Rows:
        if row not in self._kinds:
            self._kinds[row] = np.array([kind(cell) for cell in self.grid[row]], int)
        return self._kinds[row]

    def first(self, row: int) -> str:
        return next(filter(None, map(label, self.grid[row])), "")

    def is_remark(self, row: int) -> bool:
        """Whether it has words where values belong, or nothing but a word."""
        values, words = (np.sum(self.kinds(row)[self.valued] == k) for k in (VALUE, WORD))
        lone = not values and np.sum(self.kinds(row) > GAP) <= 1
        return bool(words > values or lone or self.first(row).endswith((":", "=")))

    def header(self) -> int:
        """Of the rows above the first run of data, the one with the most different words, or −1."""
        scores, run = {}, 0
        for row in self.rows[:LOOK].tolist():
            words = (self.kinds(row) == WORD) & self.used
            wide = self.counts[row] > self.typical / 2
            named = words[self.valued].any() or self._counts_evenly(row, run)
            if named and (wide or (not run and self.counts[row] >= max(2, self.typical / 2))):
                cells = [label(cell) for cell in self.grid[row, words]]
                units = 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)
                if not run or words[self.valued].mean() > 0.5:
                    scores[row] = (not units, len(set(cells)), row)
                    run = 0
                    continue
            if (run := run + 1 if wide and not self.is_remark(row) else 0) == 5:
                break
        if not scores:
            return -1
        best = max(scores, key=lambda row: scores[row])
        return next(row for row in scores if (self.grid[row] == self.grid[best]).all())

    def titles(self, header: int, lead: Rows) -> list[str]:
        """A name that is missing from a header of two rows is taken from the other row."""
        if header < 0:
            return [""] * self.grid.shape[1]
        above = [header - 1] * bool(header and self.counts[header - 1] > 2)
        options = self.grid[[header, *above, *lead[:1]]].T
        return [next(filter(None, map(label, cells)), "") for cells in options]

    def footer(self, body: Rows) -> Rows:
        end = len(body)
        while end > max(1, len(body) - LOOK):
            row = body[end - 1]
            scant = self.counts[row] <= min(2, self.typical / 2) and self._starts_with_word(row)
            if not (self.is_remark(row) or self._sums_up(row, body) or scant):
                break
            end -= 1
        return body[end:]

    def interruptions(self, body: Rows, header: int) -> Rows:
        """Headings of sections, subtotals, and the header over again."""
        suspects = body[self.counts[body] < self.typical] if len(body) < 100_000 else body[:0]
        found = [
            row
            for row in suspects
            if (self.counts[row] == 1 and self.typical > 2 and self._starts_with_word(row))
            or re.fullmatch(r"(sub-?)?total|.* total", names.folded(self.first(row)))
        ]
        if header >= 0:
            same = body[self.grid[body, (j := self.valued.argmax())] == self.grid[header, j]]
            found += same[(self.grid[same] == self.grid[header]).all(axis=1)].tolist()
        return np.unique(np.array(found, int))

    def labels_rows(self, body: Rows) -> bool:
        first = self.grid[body, 0]
        return len(set(first)) == len(first) and (str(first[0]) == "1" or kind(first[0]) == WORD)

    def is_shifted(self, row: int, width: int) -> bool:
        """A separator inside a cell has pushed the later ones along."""
        kinds = self.kinds(row)
        return bool(VALUE in kinds[width:] or WORD in kinds[:width][self.valued[:width]])

    def _starts_with_word(self, row: int) -> bool:
        return kind(self.first(row)) == WORD

    def _counts_evenly(self, row: int, run: int) -> bool:
        """Years or wavelengths may serve as names."""
        found = [n.value for cell in self.grid[row] if (n := number_in(cell))]
        steps = np.diff(found)
        return bool(not run and len(steps) > 2 and steps[0] > 0 and np.allclose(steps, steps[0]))

    def _sums_up(self, row: int, body: Rows) -> bool:
        """It says so, with a word that no row of data has, or it is the sum of those above."""
        for j in np.flatnonzero(self.kinds(row) == WORD)[:2]:
            if SUMMARY.fullmatch(names.folded(cell := self.grid[row, j])):
                return bool(np.sum(self.grid[body, j] == cell) == 1)
        above, agree = body[body < row], []
        for j in np.flatnonzero(self.kinds(row) == VALUE)[-4:] if 5 <= len(above) <= 5000 else []:
            if (last := number_in(self.grid[row, j])) and last.value:
                parts = [n.value for cell in self.grid[above, j] if (n := number_in(cell))]
                agree.append(np.count_nonzero(parts) > 3 and np.isclose(sum(parts), last.value))
        return bool(2 * sum(agree) > len(agree))

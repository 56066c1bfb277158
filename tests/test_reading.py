"""Files as people save them. Every table here is made up."""

import datetime
import io
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gengap import read_table
from gengap.tables import sheets
from gengap.tables.reading import TableWarning, parse, record

DEPTHS = [1.5, 2.25, 3, 4.75, 10.5, 12, 0.5, 7.25]
COUNTS = [12, 7, 30, 41, 5, 18, 9, 26]
LINES = [f"{s},{d},{c}" for s, d, c in zip("ABCDEFGH", DEPTHS, COUNTS, strict=True)]
HEAD, BODY = "lake,depth,count\n", "\n".join(LINES) + "\n"
CLEAN = HEAD + BODY


def read(text, encoding="utf-8", **options):
    return parse(text.encode(encoding) if isinstance(text, str) else text, "made.csv", **options)


def column(*cells, name="v", **options):
    """The cells as read, in a file that says nothing else about its style."""
    rows = "".join(f"{3 * row * row}\t{cell}\n" for row, cell in enumerate(cells))
    return read(f"n\t{name}\n{rows}", **options)[name]


def workbook(**pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in pages.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned with spaces": "  " + CLEAN.replace(",", "    ").replace("\n", " \n  "),
    "old line ends": CLEAN.replace("\n", "\r"),
    "title": "Survey; spring, 2021\n\n" + CLEAN,
    "details above": "Latitude:,51.5\nExported by,the logger\nRows,8\n" + CLEAN,
    "comments": "# one, two, three, four\n# five\n" + CLEAN,
    "names of groups above": ",water,life\n" + CLEAN,
    "units": HEAD + "-,m,per litre\n" + BODY,
    "units in every column": HEAD + "(name),(m),(1/L)\n" + BODY,
    "empty rows": CLEAN.replace("\nC", "\n,,\n\n   \nC") + ",,\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators under the header": HEAD + BODY.replace("\n", ",\n"),
    "footer": CLEAN + "\nSource: invented, mostly\nRows exported:,8\n",
    "total": CLEAN + "Total,41.75,148\n",
    "total in another language": CLEAN + "Yhteensä,41.75,148\n",
    "mean and deviation": CLEAN + "Mean,5.2,18.5\nSD,4.3,12.7\n",
    "subtotal": CLEAN.replace("\nE", "\nSubtotal,,90\nE"),
    "heading of a section": CLEAN.replace("\nE", "\nSouthern lakes\nE"),
    "header again": CLEAN.replace("\nE", f"\n{HEAD}E"),
    "units in the cells": HEAD
    + "".join(f"{s.replace(',', ' m,').replace(' m,', ',', 1)}\n" for s in LINES),
}


@pytest.mark.parametrize("form", SAME)
def test_a_table_is_the_same_however_it_was_saved(form):
    wanted = {"lake": list("ABCDEFGH"), "depth": DEPTHS, "count": COUNTS}
    assert read(SAME[form]).to_dict("list") == wanted


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Temp (°C) µS", e) for e in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
        *(("Vazão média", "cp1252"), ("Größe", "cp1252"), ("Mîdé-Biçbâmâ 👩‍🔬", "utf-8")),
        *(("深さと地点", "cp932"), ("Температура", "cp1251")),
    ],
)
def test_encodings(name, encoding):
    assert list(read(CLEAN.replace("depth", name), encoding)) == ["lake", name, "count"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000", "7"], [1234.5, 2000, 7]),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (["7,375", "6,5", "7"], [7.375, 6.5, 7]),
        (["31.268", "32.497", "5.100"], [31.268, 32.497, 5.1]),
        (["1 234,5", "2\u00a0000", "1'000"], [1234.5, 2000, 1000]),
        (["−1.5", "(2.5)", "3.5-", "+4e-2"], [-1.5, -2.5, -3.5, 0.04]),
        (["$5.50", "-$2.25", "$1,000.00"], [5.5, -2.25, 1000]),
        (["12 %", "7.5%", "3"], [12, 7.5, 3]),
        (["1.5", "-", "probe broken", "2", "#DIV/0!", "inf"], [1.5, None, None, 2, None, None]),
        (["1.5", "-999", "-9999.0", "2"], [1.5, None, None, 2]),
        (["-850", "-999", "1200", "999"], [-850, -999, 1200, 999]),
        (["<0.5", "BDL", "1.5", ">80", "2"], [None, None, 1.5, None, 2]),
    ],
)
def test_numbers(cells, values):
    np.testing.assert_array_equal(column(*cells), np.array(values, float))


@given(
    st.lists(st.floats(-1e9, 1e9).filter(lambda x: "99" not in repr(x)), min_size=3), st.booleans()
)
def test_any_floats_come_back_exactly(values, comma):
    cells = [repr(x).replace(".", "," if comma else ".") for x in [0.5, *values]]
    assert column(*cells).tolist() == [0.5, *values]


def test_numbers_that_can_be_read_two_ways_are_refused_until_the_file_or_the_user_says():
    with pytest.raises(ValueError, match=r"'v', '1,234' could be 1234 or 1\.234: give decimal="):
        column("1,234", "987", "2,500")
    assert column("1,234", "987", decimal=".").tolist() == [1234, 987]
    assert column("1,234", "987", decimal=",").tolist() == [1.234, 987]
    assert read("a\tv\n0.5\t1,234\n1.5\t987\n").v.tolist() == [1234, 987]
    assert read("a\tv\n0,5\t1,234\n1,5\t987\n").v.tolist() == [1.234, 987]


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y_%m_%d", "%d-%b-%y", "%B %d, %Y", "%Y%m%d"],
)
def test_dates(form):
    days = pd.date_range("2021-01-03", periods=8, freq="9D")
    assert column(*days.strftime(form), name="date").tolist() == days.tolist()


def test_dates_that_can_be_read_two_ways_go_by_their_order_and_say_so():
    months = pd.date_range("2020-09-01", periods=8, freq="MS")
    text = "date,v\n" + "".join(f"{day:%d/%m/%Y},{day.month}.5\n" for day in months)
    assert read(text).date.tolist() == months.tolist()
    assert "dayfirst=False" in record(read(text))["notes"][0]
    assert read(text, dayfirst=False).date[0] == pd.Timestamp("2020-01-09")


def test_labels_that_look_like_numbers_stay_labels():
    assert column("1", "2", "125N", "3", name="Pond").tolist() == ["1", "2", "125N", "3"]


def test_odd_headers():
    assert list(read("a,,a\n" + BODY)) == ["a", "column 2", "a (2)"]
    assert read(BODY).shape == (8, 3)
    assert read("depth,count\n" + BODY).depth.tolist() == DEPTHS  # As R writes row names.
    years = "lake,2001,2002,2003,2004\n" + BODY.replace("\n", ",4.5,1\n")
    assert list(read(years)) == ["lake", "2001", "2002", "2003", "2004"]


def test_short_rows_are_padded_and_a_shifted_row_is_left_out_and_named():
    assert read(CLEAN.replace(",30\n", "\n"))["count"].isna().tolist() == [c == 30 for c in COUNTS]
    table = read(CLEAN.replace("C,", "C, upper,"))
    assert table.depth.tolist() == [d for d in DEPTHS if d != 3]
    assert "row 4 of the file, for extra cells" in record(table)["notes"][0]


def test_a_workbook_gives_its_sheet_of_numbers_with_dates_and_text_read_alike():
    day = datetime.datetime(2021, 3, 4)
    rows = [[None, day, depth, str(depth).replace(".", ",")] for depth in [1.234, *DEPTHS]]
    content = workbook(notes=[["Read me"]], data=[["Title"], [], [None, "day", "a", "b"], *rows])
    table = read(content)
    assert table.a.tolist() == table.b.tolist() == [1.234, *DEPTHS]
    assert set(table.day) == {day}
    with pytest.raises(ValueError, match="no sheet 'Data'"):
        read(content, sheet="Data")


def test_what_was_changed_is_warned_of_and_the_file_is_left_alone(tmp_path):
    (path := tmp_path / "made.csv").write_text(text := "Title\n" + CLEAN.replace("41", "-999"))
    with pytest.warns(TableWarning, match=r"(?s)row 1 .* 'Title'.*'count'.* '-999'"):
        read_table(path)
    assert path.read_text() == text
    path.write_text(CLEAN)
    with warnings.catch_warnings(action="error"):
        read_table(path)


def archive():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as packed:
        packed.writestr("letter.txt", "Not a table.")
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (b"%PDF-1.7\n1 0 obj\n2 0 obj", "not a table"),
        (b'[{"a": 1, "b": 2}]', "not a table"),
        (archive(), "not a table"),
        (workbook(one=[[1, 2]])[:300], "damaged"),
        (workbook(one=[]), "no column of numbers"),
        (HEAD, "no column of numbers"),
        ("a,b\n1,5,2,5\n3,5,4,5\n2,5,1,5\n", "more cells than the header"),
        (CLEAN.replace("C,", '"C,'), "never closed"),
        (",".join(map(str, range(2100))), "more than 2,000 columns"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_named(content, cause):
    with pytest.raises(ValueError, match=f"made.csv.* {cause}"):
        read(content)


def test_limits_and_missing_files(tmp_path, monkeypatch):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(sheets.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="more than 100 MB"):
        read_table(path)
    monkeypatch.setattr(sheets, "MOST_ROWS", 5)
    with pytest.raises(ValueError, match="more than 5 rows"):
        read(CLEAN)
    with pytest.raises(FileNotFoundError, match=r"Cannot read .*absent\.csv"):
        read_table(tmp_path / "absent.csv")


@given(st.text(alphabet='ab 019,;.\t\n"-<:/', max_size=80))
def test_any_text_gives_a_table_or_a_plain_refusal(text):
    try:
        assert len(read(text))
    except ValueError as error:
        assert "made.csv" in str(error) or "decimal=" in str(error)  # noqa: PT017


def test_the_reference_tables(shared):
    for wanted in pd.read_json(shared / "tables" / "expected.json").itertuples():
        with warnings.catch_warnings(action="ignore"):
            target = read_table(shared / "tables" / wanted.file)[wanted.target]
        assert (target.count(), target.mean()) == (wanted.rows, pytest.approx(wanted.mean))

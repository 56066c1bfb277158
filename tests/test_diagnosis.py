import ast
import re

import numpy as np
import pandas as pd
import pytest

from gengap import diagnose
from gengap.tables import study as planning
from gengap.tables.contenders import MODELS, Contenders
from gengap.tables.folds import folds
from gengap.tables.reading import parse
from gengap.tables.study import plan
from tests import studies

pytestmark = pytest.mark.filterwarnings("error")


def splits_of(table, **options):
    study = plan(table, "y", **options)
    return study, folds(study.ties, np.random.default_rng(0))[0]


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 21), marks=pytest.mark.slow)], ids=str
)
@pytest.mark.parametrize("kind", studies.VERDICTS)
def test_the_verdict_is_right_nine_times_in_ten(kind, seeds):
    winners = [diagnose(studies.table(kind, seed), "y", seed=seed).winner for seed in seeds]
    assert winners.count(studies.VERDICTS[kind]) >= 0.9 * len(seeds)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["linear", "curved"])
def test_intervals_at_90_rows_cover_the_true_error(kind):
    covered, new = [], studies.table(kind, 999, n=20_000)
    for seed in range(60):
        result = diagnose(studies.table(kind, seed, n=90), "y", seed=seed)
        study, rows = result.study, np.arange(90)
        fits, cells = Contenders(study, rows, rows, seed), study.coding(new)
        truths = {m: np.sqrt(np.mean((fits.model(m)(cells) - new.y) ** 2)) for m in MODELS}
        covered.append([e.low <= truths[m] <= e.high for m, e in result.errors.items()])
    print(kind, "coverage:", shares := np.mean(covered, axis=0))
    assert shares.min() >= 0.85


def test_copies_groups_and_times_stay_on_one_side():
    table = studies.table("repeated", 0)
    table["Subject ID"] = np.arange(240) % 120 % 30
    for more, columns in [
        ({"group": None}, ["y"]),
        ({}, ["y", "Subject ID"]),
        ({"time": "visit"}, ["y", "Subject ID", "visit"]),
    ]:
        both = table.assign(visit=np.arange(240) // 10) if "time" in more else table
        study, splits = splits_of(both, **more)
        for split in splits:
            for name in columns:
                assert not set(both[name][split.train]) & set(both[name][split.test])
        assert sorted(np.concatenate([s.test for s in splits if not s.repeat])) == list(range(240))
        assert "Subject ID" not in study.coding.names


def test_dates_give_blocks_of_time_whatever_the_order_of_the_rows():
    table = studies.table("faint", 0)
    study, splits = splits_of(table.sample(frac=1, random_state=0))
    np.testing.assert_array_equal(study.y, table.y)
    assert all((np.diff(split.test) == 1).all() for split in splits)


def test_test_rows_reach_no_fit():
    table = studies.table("curved", 0, n=80).assign(kind=list("ab") * 40)
    table.loc[::7, "x1"] = np.nan
    wild = table.copy()
    wild.loc[60:, ["x0", "x1", "y"]] = 1e6 * np.arange(60).reshape(20, 3)
    wild.loc[60:, "kind"] = "z"
    rows, guesses = np.arange(60), []
    for study in (plan(version, "y", log=False) for version in (table, wild)):
        fits = Contenders(study, rows, np.arange(80), seed=0)
        guesses.append([fits.model(name)(study.cells[rows]) for name in MODELS])
    np.testing.assert_array_equal(*guesses)


def test_columns_get_their_parts_and_the_report_accounts_for_the_rest():
    table = studies.table("linear", 0, n=60)
    table = table.assign(row=range(1, 61), name=[f"a{i}" for i in range(60)], unit=3.0)
    table["soil"], table["Lake area"] = ["clay", "Clay ", "sand"] * 20, np.arange(60) % 7 * 10
    table["twice"], table["rare"] = 2 * table.y, table.x0.where(table.index < 5)
    table.loc[[3, 4, 5, 9], "y"] = np.nan
    result = diagnose(table, " Y")
    assert result.study.coding.names == ["x0", "x1", "x2", "x3", "soil", "Lake area", "twice"]
    assert set(result.study.cells[:, 4]) == {0, 1}
    assert set(result.study.columns_left_out) == {"row", "name", "unit", "rare"}
    assert "4 rows where 'y' is missing, by the table's index: 3–5, 9." in repr(result)
    assert "Nearly a copy of the target: 'twice'" in repr(result)


def test_values_below_a_limit_are_kept_at_half_of_it_after_filtering_too():
    cells = ["<0.5", "<2", *(f"{x:.2f}" for x in np.linspace(3, 9, 20))]
    text = "x,y\n" + "".join(f"{i * i % 17}.5,{cell}\n" for i, cell in enumerate(cells))
    table = parse(text.encode(), "made.csv")
    assert table.y.count() == 20
    assert plan(table, "y").y[:2].tolist() == [0.25, 1]
    assert plan(table[1:], "y").y[0] == 1
    typed = pd.DataFrame({"x": table.x, "y": cells})
    assert plan(typed, "y").y[:2].tolist() == [0.25, 1]
    assert "half the limit" in " ".join(plan(table, "y").notes)


def test_errors_and_predictions_are_in_the_users_units():
    table, new = studies.table("linear", 0), studies.table("linear", 1, n=2000)
    result = diagnose(table.assign(y=1e6 * table.y + 5e6), "y")
    assert result.errors["regression"].value == pytest.approx(1e6, rel=0.15)
    predicted = result.predict(new.drop(columns="y").iloc[:, ::-1])
    assert np.std(predicted - 1e6 * new.y - 5e6) == pytest.approx(1e6, rel=0.1)
    logged = diagnose(table.assign(y=10**table.y), "y")
    assert logged.study.log
    assert np.std(np.log10(logged.predict(new)) - new.y) == pytest.approx(1, rel=0.1)


def test_a_lopsided_target_that_is_linear_keeps_its_scale():
    table = np.exp(1.5 * studies.table("noise", 0))
    table["y"] = table.x0 + table.x1 + 0.1 * np.random.default_rng(0).random(240)
    result = diagnose(table, "y")
    assert (result.study.log, result.winner) == (False, "regression")


def test_the_sentences_follow_the_evidence():
    few, many = (repr(diagnose(studies.table("linear", 0, n, p=10), "y")) for n in (20, 1500))
    assert "too few rows to tell" in few
    assert "Regression overfits." in few
    assert "too few" not in many
    assert "hardly overfits" in many
    assert "More rows would help little" in many


def test_a_large_or_wide_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(planning, "MOST_ROWS", 50)
    assert "a random 50 of 240 rows" in repr(diagnose(studies.table("linear", 0, p=70), "y"))


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=alert(1)>", "$x_$", "'); import os", "温度\n#"]
)
def test_names_stay_text_and_the_code_repeats_the_result(name, tmp_path):
    table = studies.table("linear", 0, n=30).rename(columns={"y": name, "x0": name + "2"})
    (result := diagnose(table, name)).save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<img") == page.count('<img src="data:image/png') == 3
    assert not re.search(r"(?:src|href)=\"?http", page)
    assert not [node for node in ast.walk(ast.parse(result.code)) if isinstance(node, ast.Import)]
    exec(result.code, again := {"table": table})
    assert again["result"].errors == result.errors
    with pytest.raises(ValueError, match=r"\.html"):
        result.save(tmp_path / "data.csv")


def test_the_code_reads_the_file_again_only_if_the_table_is_unchanged():
    table = parse(studies.table("linear", 0, n=30).to_csv(index=False).encode(), "made.csv")
    assert "read_table('made.csv')" in diagnose(table, "y").code
    assert "made.csv" not in diagnose(table[2:], "y").code


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({"y": "wet"}, {}, "'y' holds text"),
        ({"y": 2.0}, {}, "'y' is constant"),
        ({"y": np.nan}, {}, "too few rows"),
        ({}, {"inputs": ["x9"]}, "no column 'x9'"),
        ({}, {"inputs": ["y"]}, "is the target"),
        ({}, {"log": True}, "no logarithm"),
        ({"half": [0, 1] * 120}, {"group": "half"}, "only 2 different values"),
        (dict.fromkeys(["x0", "x1", "x2", "x3"], 1), {}, "No column is left"),
    ],
)
def test_what_cannot_be_diagnosed_is_named(change, options, cause):
    with pytest.raises(ValueError, match=cause):
        diagnose(studies.table("linear", 0).assign(**change), "y", **options)


@pytest.mark.parametrize("seed", range(8))
def test_small_ragged_tables_give_a_whole_report(seed):
    rng = np.random.default_rng(seed)
    table = studies.table("faint", seed, n=(n := int(rng.integers(16, 30))))
    table = table.assign(site=rng.integers(0, 6, n), kind=rng.choice(["a", "b", None], n))
    table.loc[rng.random(n) < 0.3, "x1"] = np.nan
    result = diagnose(table, "y", **[{}, {"time": None}, {"group": None}][seed % 3])
    assert not re.search(r"\bnan\b", re.sub(r"base64,[^\"]*", "", result._repr_html_()))
    assert np.isfinite(result.predict(table)).all()


@pytest.mark.slow
def test_the_reference_tables(shared):
    for wanted in pd.read_json(shared / "tables" / "expected.json").itertuples():
        result = diagnose(shared / "tables" / wanted.file, wanted.target)
        assert len(result.study.y) >= wanted.rows
        assert result.errors[result.winner].value <= result.errors["mean"].value

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gengap import datasets, linear, recipe

pytestmark = pytest.mark.filterwarnings("error")


def sample(n=120, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, 5))
    return X, np.sin(2 * X[:, 0]) + X[:, 1] / 2 + 0.3 * rng.standard_normal(n)


def both(X, y):
    train, validation, test = recipe.split(X, y, 0)
    models = recipe.early_stopping(train, validation, 3), recipe.bayesian(train, 2, steps=12)
    return np.array([model.predict(test.X) for model in models])


@given(st.integers(4, 200), st.integers(0, 99))
def test_a_split_is_a_half_and_two_quarters(n, seed):
    parts = recipe.split(np.arange(n), np.arange(n), seed)
    assert [len(y) for _, y in parts] == [n // 2, n // 4, n - n // 2 - n // 4]
    assert sorted(np.concatenate([y for _, y in parts])) == list(range(n))
    assert all(np.array_equal(X[:, 0], y) for X, y in parts)


@given(st.lists(st.integers(1, 40), min_size=3, max_size=12).filter(lambda sizes: sum(sizes) > 3))
def test_groups_of_any_sizes_stay_whole_and_no_part_is_empty(sizes):
    labels = np.repeat([f"lake {i}" for i in range(len(sizes))], sizes)
    parts = recipe.split(*sample(len(labels)), 0, groups=labels)
    seen = [set(labels[part.rows]) for part in parts]
    assert all(seen)
    assert sum(map(len, seen)) == len(sizes)


def test_blocks_are_stretches_of_time_whatever_the_order_of_rows():
    days = np.random.default_rng(0).permutation(160)
    parts = recipe.split(*sample(160), 3, time=days.astype("datetime64[D]"))
    assert [len(set(days[part.rows] // 20)) for part in parts] == [4, 2, 2]


def test_copies_of_a_row_stay_together_but_chance_repeats_do_not():
    X, y = sample(40)
    parts = recipe.split(np.tile(X, (3, 1)), np.tile(y, 3), 0)
    assert sum(len(set(part.y)) for part in parts) == 40
    coins = np.random.default_rng(0).integers(2, size=(2, 200))
    assert [len(set(zip(X[:, 0], y, strict=True))) for X, y in recipe.split(*coins)] == [4, 4, 4]


def test_extreme_test_rows_change_nothing_that_was_learnt():
    X, y = sample()
    test = recipe.split(X, y, 0)[2]
    before = both(X, y)
    X[test.rows], y[test.rows] = 1e9, -1e9
    train, validation, _ = recipe.split(X, y, 0)
    models = recipe.early_stopping(train, validation, 3), recipe.bayesian(train, 2, steps=12)
    assert np.array_equal([model.predict(test.X) for model in models], before)
    assert models[0].x_scale.mean == pytest.approx(train.X.mean(0))
    assert models[0].y_scale.deviation == pytest.approx(train.y.std())


@pytest.mark.parametrize("steps", [0, 3, 100])
def test_the_kept_weights_have_the_lowest_validation_error_on_record(steps):
    train, validation, _ = recipe.split(*sample(), 0)
    model = recipe.early_stopping(train, validation, 10, steps=steps)
    (run,) = model.runs
    assert model.error(validation) == pytest.approx(model.curve(validation).min())
    assert run.last_step == min(steps, run.step + 6) == len(run.mu) - 1
    assert f"Stopped at step {run.last_step}, because" in repr(model)


def test_an_ensemble_averages_its_members():
    train, validation, test = recipe.split(*sample(), 0)
    model = recipe.early_stopping(train, validation, 4, members=3)
    each = [model.in_training(test.X, i)[run.step] for i, run in enumerate(model.runs)]
    assert model.predict(test.X) == pytest.approx(np.mean(each, axis=0))
    assert np.std(each, axis=0).min() > 0


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_units_do_not_matter(unit):
    X, y = sample()
    assert both(unit * (X + 7), y / unit) * unit == pytest.approx(both(X, y), abs=1e-5)


def test_lists_whole_numbers_and_dataframes_are_all_the_same():
    X, y = (np.round(100 * a) for a in sample())
    frame = pd.DataFrame(X, columns=list("abcde"), index=range(500, 620)).astype({"a": "Int64"})
    wanted = both(X, y)
    assert both(X.astype(int).tolist(), y.astype(int).tolist()) == pytest.approx(wanted)
    assert both(frame, pd.Series(y)) == pytest.approx(wanted)
    model = recipe.bayesian((frame, y), 2, steps=9)
    assert np.array_equal(model.predict(frame[list("edcba")]), model.predict(frame))
    with pytest.raises(ValueError, match="no column 'c'"):
        model.predict(frame.drop(columns="c"))


def test_constant_columns_and_more_weights_than_rows():
    X, y = sample(12)
    X[:, 2] = 0.1
    for model in recipe.early_stopping((X, y), (X, y), 20), recipe.bayesian((X, y), 20, 0, True):
        assert model.error((X, y)) < y.var()
        assert np.array_equal(model.predict(X + np.eye(5)[2] * 1e6), model.predict(X))
    assert list(recipe.bayesian((X, np.full(12, 0.1)), 2).predict(X)) == [0.1] * 12


def test_relevance_finds_the_inputs_that_matter_and_the_noise():
    models = [recipe.bayesian(sample(200, seed), 4, seed, True, starts=2) for seed in range(5)]
    assert all(set(np.argsort(model.relevance)[-2:]) == {0, 1} for model in models)
    assert np.mean([model.noise for model in models]) == pytest.approx(0.3, abs=0.03)
    assert all(4 < model.effective_parameters < 20 for model in models)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1, 2], [3, np.nan], [5, 6], [7, 8]], range(4), "nan in row 1, column 1"),
        (pd.DataFrame({"pH": [7, 8, "low", 6]}), range(4), "low in row 2, column 'pH'"),
        (range(4), [1, 2, 3, np.inf], "y has inf in row 3"),
        ([[1, 2], [3], [5, 6], [7, 8]], range(4), "1 values in row 1"),
        (range(5), range(4), "5 rows, but y has 4"),
        (range(3), range(3), "too few rows: 3"),
    ],
)
def test_bad_examples_are_named(X, y, message):
    with pytest.raises(ValueError, match=message):
        recipe.split(X, y, 0)


def test_wrong_columns_and_huge_networks_are_refused():
    X, y = sample()
    with pytest.raises(ValueError, match="validation X must have 5 columns"):
        recipe.early_stopping((X, y), (X[:, :4], y), 2)
    with pytest.raises(ValueError, match=r"hidden=10,000,000.*GiB"):
        recipe.bayesian((X, y), 10**7)


@pytest.mark.parametrize("splits", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_the_check_flags_one_sound_split_in_twenty_and_most_shifted_ones(splits):
    flags = []
    for seed in range(splits):
        train, validation, (X, y) = recipe.split(*sample(seed=seed), seed)
        flags.append(
            [recipe.check_split(train, validation, (X, y + s), 10, seed).poor for s in (0, 1)]
        )
    sound, shifted = np.mean(flags, axis=0)
    print(f"Flagged: {sound:.1%} of sound splits, and {shifted:.1%} of shifted ones.")
    assert abs(sound - 0.05) < 3 * np.sqrt(0.05 * 0.95 / splits)
    assert shifted > 0.75


def test_tecator_published_errors():
    meat = datasets.tecator(repeats=True)
    centred = meat.spectra - meat.spectra[:172].mean(0)
    scores = centred @ np.linalg.svd(centred[:172], full_matrices=False).Vh.T
    for k, relevance, limit in [(10, False, 0.56), (13, True, 0.47)]:
        train, test = ((scores[rows, :k], meat.fat[rows]) for rows in (np.s_[:172], np.s_[172:]))
        errors = [recipe.bayesian(train, 3, seed, relevance).error(test) for seed in range(9)]
        assert np.median(errors) ** 0.5 <= limit


def test_networks_beat_regression_on_the_lakes(real_lakes):
    if not real_lakes:
        pytest.skip("The lake survey is not at hand.")
    lakes, errors = datasets.lakes(), []
    for seed in range(20):
        train, validation, test = recipe.split(lakes.X, lakes.y, seed)
        line = linear.smallest_norm(
            *map(np.concatenate, zip(train, validation, strict=True)), intercept=True
        )
        networks = [recipe.early_stopping(train, validation, 10, seed, m) for m in (1, 10)]
        errors.append([np.mean((m.predict(test.X) - test.y) ** 2) for m in (line, *networks)])
    regression, one, ten = np.mean(errors, axis=0)
    print(f"Regression {regression:.3f}; one {one / regression:.2f}, ten {ten / regression:.2f}.")
    assert one <= 0.85 * regression
    assert ten <= 0.75 * regression

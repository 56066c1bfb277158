from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from gengap.teachers import curve, curve_sample
from tools.lessons import drawn, load


def test_the_curves_are_those_of_polyfit():
    lines = drawn(load(1).every_size)
    (x, y), (x_new, y_new) = curve_sample(20, 0.2), curve_sample(400_000, 0.2, seed=1)
    for size in (1, 6, 9):
        fit = np.poly1d(np.polyfit(x, y, size - 1))
        assert lines["training"][size - 1] == pytest.approx(np.mean((fit(x) - y) ** 2))
        new = np.mean((fit(x_new) - y_new) ** 2)
        assert lines["generalization"][size - 1] == pytest.approx(new, rel=0.015)
    assert lines["truth"] == pytest.approx(curve(load(1).grid))


def test_training_falls_through_the_floor_and_generalization_is_a_u_above_it(usually):
    def claim(seed):
        lines = drawn(load(1).every_size, seed=seed)
        training, error = lines["training"], lines["generalization"]
        return {
            "falls": np.all(np.diff(training) <= 1e-12) and training[-1] < 0.04,
            "U": 0.04 < error.min() < min(error[0], error[-1]) / 2,
        }

    usually(claim)


@pytest.mark.slow
def test_the_best_size_shifts_in_more_than_nine_samples_of_ten():
    def best(**values):
        return drawn(load(1).every_size, **values)["generalization"].argmin()

    sizes = [[best(seed=s), best(n=200, seed=s), best(n=200, noise=1, seed=s)] for s in range(300)]
    few, many, noisy = np.transpose(sizes)
    assert np.mean(many > few) > 0.9
    assert np.mean(noisy < many) > 0.9


def test_test_errors_scatter_and_then_gather_on_the_generalization_error(usually):
    def claim(seed):
        few, many = (drawn(load(1).many_tests, m=m, seed=seed) for m in (10, 1000))
        return {
            "several times": few["test"].max() > 3 * few["test"].min(),
            "gather": many["test"].mean() == pytest.approx(many["generalization"][0], rel=0.05),
            "one digit": 6 < few["test"].std() / many["test"].std() < 16,
        }

    usually(claim)


def test_the_meat_curves_are_those_of_scikit_learn():
    meat, order = load(1).meat, np.random.default_rng(0).permutation(193)
    X, y, lines = meat.spectra[order], meat.fat[order], drawn(load(1).meat_sizes)
    for size in (1, 10, 50):
        model = make_pipeline(PCA(size), LinearRegression(tol=1e-12)).fit(X[:60], y[:60])
        squares = (model.predict(X) - y) ** 2
        assert lines["training"][size] == pytest.approx(squares[:60].mean())
        assert lines["test"][size] == pytest.approx(squares[130:].mean())


def test_the_test_pieces_reach_neither_the_components_nor_the_fit(monkeypatch):
    meat, held_out = load(1).meat, np.random.default_rng(0).permutation(193)[130:]
    before, spectra, fat = drawn(load(1).meat_sizes), meat.spectra.copy(), meat.fat.copy()
    spectra[held_out], fat[held_out] = 1e3, -1e3
    monkeypatch.setitem(load(1).names, "meat", replace(meat, spectra=spectra, fat=fat))
    after = drawn(load(1).meat_sizes)
    assert after["training"] == pytest.approx(before["training"], rel=1e-9)
    assert after["test"][0] > 100 * before["test"][0]


def test_meat_has_a_u_that_more_examples_flatten_eight_times_in_ten():
    few, many = (
        np.array([drawn(load(1).meat_sizes, n=n, seed=seed)["test"] for seed in range(100)])
        for n in (60, 130)
    )
    assert np.mean(1.5 * few.min(1) < few[:, [0, -1]].min(1)) >= 0.9
    assert 0.73 < np.mean(many[:, -1] < few[:, -1]) < 0.87


def test_a_perfect_fit_is_fine_without_noise(usually):
    def claim(seed):
        lines = drawn(load(1).perfect_fit, seed=seed)
        return np.mean((lines["fit"] - lines["truth"]) ** 2) < 1e-6

    usually(claim)


def test_a_little_noise_throws_most_perfect_fits_out_of_the_frame():
    fits = [drawn(load(1).perfect_fit, noise=0.05, seed=seed)["fit"] for seed in range(100)]
    assert np.mean(np.abs(fits).max(axis=1) > 2.5) > 0.6

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gengap import theory


def simulate(n, p, noise, signal, trials=4000):
    rng = np.random.default_rng(n)
    X = rng.standard_normal((trials, n, p))
    truth = signal * np.eye(p)[0]
    y = X @ truth + noise * rng.standard_normal((trials, n))
    w = np.matvec(np.linalg.pinv(X), y)
    return np.mean((np.matvec(X, w) - y) ** 2, 1), noise**2 + np.sum((w - truth) ** 2, 1)


def test_worked_values():
    errors = theory.generalization_error([19, 20, 36, 55, 80], 40, 0.5)
    assert errors == pytest.approx([1.0125, 1.013157895, 3.35, 0.964285714, 0.506410256])
    assert theory.training_error(80, 40, 0.5) == 0.125


@pytest.mark.parametrize(
    ("n", "wanted"),
    [
        (20, [0.814789, 1.0, 1.223623]),
        (36, [1.241069, 2.381023, 6.044312]),
        (40, [3.776896, 21.833572, 625.540517]),
        (80, [0.4122856, 0.4938023, 0.6160145]),
    ],
)
def test_worked_quantiles(n, wanted):
    assert theory.error_quantile([0.1, 0.5, 0.9], n, 40, 0.5) == pytest.approx(wanted, rel=1e-6)


@pytest.mark.parametrize("n", [1, 4, 20, 30])
def test_means_match_simulation(n):
    training, generalization = simulate(n, 12, 0.7, 1.5)
    for exact, trials in [
        (theory.training_error(n, 12, 0.7), training),
        (theory.generalization_error(n, 12, 0.7, 1.5), generalization),
    ]:
        assert trials.mean() == pytest.approx(exact, abs=4 * trials.std() / 4000**0.5 + 1e-12)


@pytest.mark.parametrize("n", [1, 6, 11, 12, 13, 30])
@pytest.mark.parametrize(("noise", "signal"), [(0.7, 1.5), (0.05, 3), (1, 0)])
def test_quantiles_match_simulation(n, noise, signal):
    q = np.array([0.1, 0.5, 0.9])
    errors = simulate(n, 12, noise, signal)[1]
    below = np.mean(errors[:, None] < theory.error_quantile(q, n, 12, noise, signal), axis=0)
    assert below == pytest.approx(q, abs=4 * 0.5 / 4000**0.5)


def test_the_mean_is_infinite_only_within_one_of_the_peak():
    n = np.arange(200)
    assert list(n[np.isinf(theory.generalization_error(n, 40, 0.5))]) == [39, 40, 41]


def test_no_noise_means_no_peak():
    n = np.arange(100)
    assert theory.generalization_error(n, 40, 0) == pytest.approx(np.maximum(1 - n / 40, 0))
    assert np.all(np.diff(theory.error_quantile(0.5, n, 40, 0)) <= 0)


@pytest.mark.parametrize(("n", "p"), [(0, 1), (0, 40), (1, 0), (0, 0)])
def test_with_nothing_to_fit_the_error_is_that_of_predicting_zero(n, p):
    assert theory.generalization_error(n, p, 0.5, 2) == 4.25
    assert theory.error_quantile(0.3, n, p, 0.5, 2) == 4.25


@given(st.integers(0, 300), st.integers(1, 200), st.floats(0, 5), st.floats(0, 5))
def test_quantiles_rise_from_the_floor_and_scale_with_the_units(n, p, noise, signal):
    quantiles = theory.error_quantile([0.05, 0.5, 0.95], n, p, noise, signal)
    assert np.all(np.diff([noise**2, *quantiles]) >= -1e-9)
    larger = theory.error_quantile([0.05, 0.5, 0.95], n, p, 3 * noise, 3 * signal)
    assert larger == pytest.approx(9 * quantiles, rel=1e-5)

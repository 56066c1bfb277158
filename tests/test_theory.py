import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gengap import linear, teachers, theory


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


def test_worked_values_of_penalties_times_and_sizes():
    ridge = theory.ridge_error([40, 40, 20, 80], 40, 0.5, [0.25, 0.001, 0.1, 0.1])
    assert ridge == pytest.approx([0.6403882, 4.0951387, 0.9365287, 0.4267837])
    flow = theory.flow_error([40, 40, 40, 20, 80], 40, 0.5, [0, 2, 100, 1, 10])
    assert flow == pytest.approx([1.25, 0.6527528, 1.8196352, 0.8956039, 0.4608377])
    weights = 1 / np.arange(1, 101)
    sizes = theory.size_error(40, [0, 14, 40, 53, 100], weights / np.linalg.norm(weights), 0.2)
    assert sizes == pytest.approx([1.04, 0.118683, np.inf, 0.440472, 0.667119], abs=1e-6)


@pytest.mark.parametrize("n", [3, 8, 20])
def test_bias_and_variance_match_simulation(n):
    truth = teachers.linear_weights(12, 1.5)
    fits = np.array(
        [np.linalg.lstsq(*teachers.examples_of(truth, n, 0.4, s))[0] for s in range(3000)]
    )
    bias2 = np.sum((fits.mean(0) - truth) ** 2)
    assert bias2 == pytest.approx(theory.bias_squared(n, 12, 1.5), abs=0.04)
    assert fits.var(0).sum() == pytest.approx(theory.variance(n, 12, 0.4, 1.5), rel=0.06)


@pytest.mark.parametrize("n", [30, 60, 150])
def test_ridge_and_flow_match_simulation(n):
    truth, settings = teachers.linear_weights(60, 2), [0.05, 0.5, 5, 20]
    paths = [linear.Paths(*teachers.examples_of(truth, n, 0.8, seed)) for seed in range(300)]
    for method, formula in [("ridge", theory.ridge_error), ("flow", theory.flow_error)]:
        errors = [np.sum((getattr(path, method)(settings) - truth) ** 2, 1) for path in paths]
        assert 0.64 + np.mean(errors, 0) == pytest.approx(formula(n, 60, 0.8, settings, 2), 0.04)


@pytest.mark.parametrize(("size", "penalty"), [(6, 0), (45, 0), (20, 0.3)])
def test_size_error_matches_simulation(size, penalty):
    truth, errors = 1 / np.arange(1, 51), []
    for seed in range(1500):
        X, y = teachers.examples_of(truth, 20, 0.3, seed)
        w = np.pad(linear.Paths(X[:, :size], y).ridge(penalty), (0, 50 - size))
        errors.append(0.09 + np.sum((w - truth) ** 2))
    assert np.mean(errors) == pytest.approx(theory.size_error(20, size, truth, 0.3, penalty), 0.04)


def test_the_best_penalty_is_best_in_simulation_at_a_small_size():
    truth = teachers.linear_weights(4, 2)
    penalties = theory.best_penalty(6, 4, 1.5, 2) * np.array([0.6, 1, 1.6])
    paths = (linear.Paths(*teachers.examples_of(truth, 6, 1.5, seed)) for seed in range(3000))
    assert sum(np.sum((p.ridge(penalties) - truth) ** 2, 1) for p in paths).argmin() == 1


def test_the_best_share_matches_a_simulation_of_stopping_along_a_ray():
    """Amari's setting: the weights near the training fit from a random direction."""
    share, p = theory.best_validation_share(20), 20
    fit, held, ray = np.random.default_rng(0).standard_normal((3, 40_000, p))
    ray /= np.linalg.norm(ray, axis=1, keepdims=True)

    def excess(v):
        end, wanted = fit / (1 - v) ** 0.5, held / v**0.5
        back = np.maximum(np.vecdot(wanted - end, ray), 0)
        return np.mean(np.sum((end + back[:, None] * ray) ** 2, 1))

    assert excess(share) < min(excess(0.8 * share), excess(1.25 * share))
    assert share == pytest.approx(0.1380263)


@pytest.mark.parametrize(("m", "examples"), [(1, 5), (10, 50), (200, 2)])
def test_the_winning_score_matches_simulation(m, examples):
    best = np.random.default_rng(0).chisquare(examples, (5000, m)).min(1) / examples
    assert theory.winning_score(m, examples) == pytest.approx(best.mean(), abs=best.std() / 17)


@given(st.integers(0, 90), st.integers(1, 60), st.floats(0, 3), st.floats(0, 3), st.floats(0, 1e9))
def test_no_setting_gives_nan_or_beats_the_floor(n, p, noise, signal, setting):
    exact = theory.generalization_error(n, p, noise, signal)
    parts = theory.bias_squared(n, p, signal) + theory.variance(n, p, noise, signal)
    assert noise**2 + parts == pytest.approx(exact)
    assert theory.ridge_error(n, p, noise, 0, signal) == exact
    for formula in (theory.ridge_error, theory.flow_error):
        assert formula(n, p, noise, setting, signal) >= noise**2 * (1 - 1e-9)

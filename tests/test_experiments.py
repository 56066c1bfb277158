import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from gengap import datasets, experiments, linear, teachers, theory


@pytest.mark.parametrize(
    ("p", "n_max", "noise", "signal"),
    [(40, 120, 0.5, 1), (1, 9, 1, 2), (15, 7, 0.3, 3), (6, 6, 2, 0), (8, 40, 0, 1)],
)
def test_learning_curves_agree_with_lstsq_on_the_same_samples(p, n_max, noise, signal):
    curves = experiments.learning_curves(p, n_max, noise, signal, trials=3, seed=7)
    assert curves.training.shape == curves.generalization.shape == (3, n_max)
    for trial in range(3):
        X, y = teachers.linear_sample(n_max, p, noise, signal, seed=7, trial=trial)
        for n in range(1, n_max + 1):
            w = np.linalg.lstsq(X[:n], y[:n])[0]
            error = noise**2 + np.sum((w - teachers.linear_weights(p, signal)) ** 2)
            training = np.mean((X[:n] @ w - y[:n]) ** 2)
            assert curves.generalization[trial, n - 1] == pytest.approx(error, rel=1e-8)
            assert curves.training[trial, n - 1] == pytest.approx(training, rel=1e-8)


def test_half_of_the_trials_fall_below_the_exact_median():
    curves = experiments.learning_curves(10, 30, 0.5, trials=4000)
    median = theory.error_quantile(0.5, np.arange(1, 31), 10, 0.5)
    assert np.mean(curves.generalization < median, 0) == pytest.approx(0.5, abs=2 / 4000**0.5)


def test_refining_ends_on_the_direct_call(monkeypatch):
    monkeypatch.setattr(experiments, "FRAME", 0)
    frames = list(experiments.refine(experiments.learning_curves, 5, 20, 0.5, trials=60, seed=3))
    assert [frame.trials for frame in frames] == [25, 50, 60]
    direct = experiments.learning_curves(5, 20, 0.5, trials=60, seed=3)
    assert frames[-1].generalization == pytest.approx(direct.generalization, rel=1e-12)


def test_changing_a_result_does_not_change_the_next():
    first = experiments.learning_curves(3, 9, 1, trials=2)
    kept = first.generalization.copy()
    first.generalization[:] = 0
    assert np.array_equal(experiments.learning_curves(3, 9, 1, trials=2).generalization, kept)


def test_held_out_curves_fit_the_first_rows_and_score_the_last():
    meat = datasets.tecator()
    curves = experiments.held_out_curves(meat.spectra, meat.fat, 160, [40], trials=2, seed=5)
    order = np.random.default_rng((5, 1)).permutation(193)
    X, y = meat.spectra[order], meat.fat[order]
    for n in (2, 40, 100, 101, 102, 160):
        misses = LinearRegression(tol=1e-12).fit(X[:n], y[:n]).predict(X) - y
        assert curves.test[1, n - 1] == pytest.approx(np.mean(misses[160:] ** 2), rel=1e-5)
        assert curves.training[1, n - 1] == pytest.approx(np.mean(misses[:n] ** 2), abs=1e-5)
    ridge = linear.tuned_ridge(X[:40], y[:40], intercept=True)
    assert curves.ridge_test[1, 0] == pytest.approx(np.mean((ridge.predict(X) - y)[160:] ** 2))


def test_test_rows_never_reach_training():
    X, y = teachers.linear_sample(30, 5, 0.5)
    before = experiments.held_out_curves(X, y, 20, trials=1)
    held_out = np.random.default_rng((0, 0)).permutation(30)[20:]
    X[held_out], y[held_out] = 1e6, -1e6
    after = experiments.held_out_curves(X, y, 20, trials=1)
    assert np.array_equal(before.training, after.training)
    assert np.all(after.test > 1e6)

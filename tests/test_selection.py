from dataclasses import astuple

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict

from gengap import linear, nested, selection, teachers, theory


def referee(X, y, folds, alpha=0):
    model = Ridge(alpha) if alpha else LinearRegression(tol=1e-12)
    predicted = cross_val_predict(model.set_params(fit_intercept=False), X, y, cv=folds)
    return np.mean((predicted - y) ** 2)


@pytest.mark.parametrize("n", [4, 8, 9, 25])
@pytest.mark.parametrize("penalty", [0, 0.2])
def test_leave_one_out_matches_refitting(n, penalty):
    X, y = teachers.linear_sample(n, 8, 0.5)
    X[1:, 0] = 0  # So that one row alone sets a weight.
    wanted = referee(X, y, LeaveOneOut(), n * penalty)
    assert selection.leave_one_out(X, y, penalty) == pytest.approx(wanted)


def test_k_fold_matches_scikit_learn_for_one_model_or_many():
    X, y = teachers.linear_sample(23, 4, 0.5)
    wanted = [referee(X[:, :size], y, KFold(4)) for size in range(1, 5)]
    assert selection.k_fold(nested.fits_by_size, X, y, 4) == pytest.approx(wanted)
    one = selection.k_fold(lambda X, y: linear.smallest_norm(X, y).weights, X, y, 4)
    assert one == pytest.approx(wanted[-1])


def test_by_size_matches_separate_fits():
    X, y = teachers.linear_sample(20, 5, 0.5)
    scores = selection.by_size(X, y)
    for size in range(1, 6):
        A = X[:, :size]
        miss = A @ np.linalg.lstsq(A, y)[0] - y
        nic = selection.nic(miss**2, 2 * miss[:, None] * A, 2 * A.T @ A / 20)
        assert scores.nic[size - 1] == pytest.approx(nic)
        assert scores.leave_one_out[size - 1] == pytest.approx(referee(A, y, LeaveOneOut()))
        likelihood = norm.logpdf(miss, scale=np.sqrt(np.mean(miss**2))).sum()
        misfit = -2 * likelihood - 20 * np.log(2 * np.pi * np.e)
        assert scores.aic[size - 1] == pytest.approx(misfit + 2 * (size + 1))
        assert scores.bic[size - 1] == pytest.approx(misfit + np.log(20) * (size + 1))


def test_on_average_the_estimates_are_what_they_claim():
    truth, gaps, left_out = teachers.linear_weights(10), [], []
    for seed in range(4000):
        X, y = teachers.examples_of(truth, 30, 0.5, seed)
        scores, w = selection.by_size(X, y), np.linalg.lstsq(X, y)[0]
        training, new = scores.training[-1], 0.25 + np.mean((X @ (w - truth)) ** 2)
        gaps.append(30 * (np.log(training) + new / training - 1) - scores.aicc[-1])
        left_out.append(scores.leave_one_out[-1])
    assert np.mean(gaps) == pytest.approx(0, abs=4 * np.std(gaps) / 4000**0.5)
    assert np.mean(left_out) == pytest.approx(theory.generalization_error(29, 10, 0.5), rel=0.025)


def test_singular_cases_are_infinite_and_never_nan():
    assert selection.aic(0, 10, 10) == selection.bic(0, 10, 10) == -np.inf
    assert list(selection.aicc([0.1, 0.1, 0], 10, [8, 9, 12])) == [np.inf] * 3
    scores = selection.by_size(*teachers.linear_sample(6, 6, 0))
    assert not np.isnan(astuple(scores)).any()
    assert scores.leave_one_out[-1] == np.inf

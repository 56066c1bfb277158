import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from gengap import logistic, selection


def sample(truth, n, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, len(truth)))
    return X, 1.0 * (rng.random(n) < expit(X @ truth))


@pytest.mark.parametrize("seed", range(5))
def test_fits_match_scikit_learn_in_any_units(seed):
    X, y = sample([2, -1, 0, 0.5], 80, seed)
    wanted = LogisticRegression(alpha=0, fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    units = np.array([1e6, 1, 1e-6, 1])
    w = logistic.fit(X * units, y) * units
    assert w == pytest.approx(wanted.fit(X, y).coef_[0], abs=1e-7)
    assert logistic.error(w, X, y) == pytest.approx(log_loss(y, wanted.predict_proba(X)))


@pytest.mark.parametrize("weights", [[0, 0], [1, -2], [-9, 30]])
def test_generalization_error_matches_a_huge_test_set(weights):
    measured = logistic.error(weights, *sample([1, -2], 400_000))
    assert logistic.generalization_error(weights, [1, -2]) == pytest.approx(measured, rel=0.01)


@pytest.mark.parametrize(
    ("x", "y"),
    [([-2, -1, 1, 2], [0, 0, 1, 1]), ([-1, 0, 0, 1], [0, 0, 1, 1]), ([1, 2, 3, 4], [1, 1, 1, 1])],
)
def test_separable_classes_have_no_fit(x, y):
    with pytest.raises(logistic.Separable, match="infinite"):
        logistic.fit(np.c_[np.ones(4), x], y)


def test_other_labels_are_refused():
    with pytest.raises(ValueError, match="only 0 and 1, not -1"):
        logistic.fit([[1], [2]], [-1, 1])


def test_for_a_right_model_nic_counts_the_parameters():
    X, y = sample([1, -1, 0.5], 20_000)
    chance = expit(X @ logistic.fit(X, y))
    Q = (X.T * chance * (1 - chance)) @ X / len(y)
    gap = selection.nic(np.zeros(len(y)), (chance - y)[:, None] * X, Q)
    assert len(y) * gap == pytest.approx(3, rel=0.03)

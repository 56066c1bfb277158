import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import expm
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV

from gengap import datasets, linear


@st.composite
def samples(draw, least=1):
    n, p = draw(st.integers(least, 25)), draw(st.integers(1, 25))
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    X = rng.standard_normal((n, p)) * draw(st.sampled_from([1e-6, 1, 1e6]))
    if draw(st.booleans()):
        X[:, -1] = X[:, 0]
    return X, X[:, 0] / X.std(mean=0) + rng.standard_normal(n)


@given(samples())
def test_smallest_norm_is_the_pseudoinverse(sample):
    X, y = sample
    wanted = np.linalg.pinv(X, 1e-12) @ y
    assert linear.smallest_norm(X, y).weights == pytest.approx(wanted, abs=1e-8 * max(abs(wanted)))


@pytest.mark.parametrize("n", [40, 101, 160])
def test_smallest_norm_matches_scikit_learn_on_spectra(n):
    meat = datasets.tecator()
    X, y = meat.spectra[:n], meat.fat[:n]
    wanted = LinearRegression(tol=1e-12).fit(X, y).predict(meat.spectra)
    got = linear.smallest_norm(X, y, intercept=True).predict(meat.spectra)
    assert got == pytest.approx(wanted, abs=1e-4)


@given(samples(least=4), st.booleans())
def test_tuned_ridge_matches_scikit_learn(sample, intercept):
    X, y = sample
    X, penalties = X / X.std(), np.logspace(-2, 1, 7)
    wanted = RidgeCV(len(X) * penalties, fit_intercept=intercept).fit(X, y)
    fit = linear.tuned_ridge(X, y, intercept=intercept, penalties=penalties)
    assert len(X) * fit.penalty == pytest.approx(wanted.alpha_)
    assert fit.predict(X + 1) == pytest.approx(wanted.predict(X + 1), abs=1e-7)


@given(samples(least=4))
def test_tuned_ridge_ignores_the_units(sample):
    X, y = sample
    plain, scaled = (linear.tuned_ridge(c * X, y).predict(c * X) for c in (1, 1024))
    assert scaled == pytest.approx(plain, abs=1e-6)


def test_constant_inputs_predict_the_mean():
    for fit in (linear.smallest_norm, linear.tuned_ridge):
        found = fit(np.full((3, 2), 0.1), [1, 2, 6], intercept=True)
        assert found.predict([[5, 5]]) == pytest.approx([3])


def test_polynomial_columns_span_the_powers():
    x = np.linspace(-1, 1, 9)
    errors = [np.linalg.lstsq(linear.polynomial(x, size), x**3)[1][0] for size in (3, 4)]
    assert errors[0] > 0.1
    assert errors[1] < 1e-20


@given(samples(), st.booleans())
def test_the_ridge_path_matches_scikit_learn(sample, intercept):
    X, y = sample
    X = X / X.std(mean=0)
    path = linear.Paths(X, y, intercept=intercept).ridge([0.01, 3])
    for w, penalty in zip(path, (0.01, 3), strict=True):
        wanted = Ridge(len(X) * penalty, fit_intercept=intercept).fit(X, y).coef_
        assert w == pytest.approx(wanted, abs=1e-8)


@given(samples())
def test_flow_solves_its_equation_and_ends_at_the_smallest_norm(sample):
    X, y = sample
    X, paths = X / X.std(mean=0), linear.Paths(X / X.std(mean=0), y)
    system = np.pad(np.c_[-X.T @ X, X.T @ y] / len(X), [(0, 1), (0, 0)])
    assert paths.flow(1.5) == pytest.approx(expm(1.5 * system)[:-1, -1], abs=1e-8)
    for w in (paths.flow(1e12), paths.ridge(0)):
        assert w == pytest.approx(np.linalg.pinv(X, 1e-12) @ y, abs=1e-6)

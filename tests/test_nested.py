import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gengap import nested


@given(st.integers(1, 12), st.integers(0, 10))
def test_each_size_is_a_least_squares_fit(p, spare):
    rng = np.random.default_rng(p)
    X, y = rng.standard_normal((p + spare, p)), rng.standard_normal(p + spare)
    for size, w in enumerate(nested.fits_by_size(X, y).T, 1):
        assert w == pytest.approx(np.pad(np.linalg.lstsq(X[:, :size], y)[0], (0, p - size)))


@given(st.integers(1, 50), st.integers(1, 12))
def test_each_number_of_examples_is_a_least_squares_fit(n, p):
    rng = np.random.default_rng(p)
    X, y = rng.standard_normal((2, n, p)), rng.standard_normal((2, n))
    growth = nested.fits_by_examples(X, y)
    for k in range(1, n + 1):
        w = np.linalg.lstsq(X[1, :k], y[1, :k])[0]
        assert growth.weights[1, k - 1] == pytest.approx(w, abs=1e-8)
        assert growth.training[1, k - 1] == pytest.approx(np.mean((X[1, :k] @ w - y[1, :k]) ** 2))


def test_a_repeated_column_is_refused():
    with pytest.raises(ValueError, match="One column of X repeats"):
        nested.fits_by_size([[1, 1], [2, 2], [5, 5]], [1, 2, 3])

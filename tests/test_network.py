import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gengap.network import Network


@given(st.integers(1, 5), st.integers(1, 5), st.integers(1, 7), st.integers(0, 99))
def test_the_jacobian_matches_finite_differences(inputs, hidden, n, seed):
    rng, net = np.random.default_rng(seed), Network(inputs, hidden)
    w, X = rng.standard_normal(net.size), rng.standard_normal((n, inputs))
    slopes = [net.predict(w + h, X) - net.predict(w - h, X) for h in 1e-6 * np.eye(net.size)]
    assert net.jacobian(w, X) == pytest.approx(np.transpose(slopes) / 2e-6, abs=1e-7)


def test_a_prediction_by_hand():
    w = np.array([1, 2, 3, 4, 0.1, 0.2, 5, 6, 7])
    wanted = 5 * np.tanh(0.3 - 0.6 + 0.1) + 6 * np.tanh(0.6 - 0.8 + 0.2) + 7
    assert Network(2, 2).predict(w, np.array([[0.3, -0.2]])) == pytest.approx([wanted])
    assert list(Network(2, 2).roles) == [0, 0, 1, 1, 2, 2, 3, 3, 3]

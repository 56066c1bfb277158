import numpy as np
import pytest

from gengap import teachers


def test_more_examples_extend_the_same_sample():
    few, many = teachers.curve_sample(10, 0.3, seed=4), teachers.curve_sample(25, 0.3, seed=4)
    assert np.array_equal(few, np.array(many)[:, :10])
    assert not np.array_equal(few, teachers.curve_sample(10, 0.3, seed=5))


def test_noise_and_signal_are_standard_deviations():
    x, y = teachers.curve_sample(20_000, 0.3)
    assert np.std(y - teachers.curve(x)) == pytest.approx(0.3, rel=0.02)
    X, y = teachers.linear_sample(20_000, 5, noise=0.3, signal=2)
    explained = X @ np.linalg.lstsq(X, y)[0]
    assert [explained.std(), np.std(y - explained)] == pytest.approx([2, 0.3], rel=0.02)

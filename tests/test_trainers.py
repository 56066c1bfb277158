from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gengap import linear, teachers, trainers


def stop(errors, **options):
    return trainers.stop_early(np.arange(len(errors))[:, None], lambda w: errors[w[0]], **options)


@pytest.mark.parametrize("n", [4, 30])
@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_descent_goes_from_zero_to_the_smallest_norm_fit(n, scale):
    X, y = teachers.linear_sample(n, 8, 0.5)
    path = list(islice(trainers.gradient_descent(scale * X, y), 2000))
    assert not path[0].any()
    assert scale * path[-1] == pytest.approx(np.linalg.lstsq(X, y)[0])


def test_steps_are_a_filter_on_the_decomposition():
    X, y = teachers.linear_sample(12, 8, 0.5)
    paths, (w,) = linear.Paths(X, y), islice(trainers.gradient_descent(X, y, 0.1), 7, 8)
    assert w == pytest.approx(paths.filtered(1 - (1 - 0.1 * paths.strengths) ** 7))


def test_a_rate_that_would_diverge_is_refused():
    with pytest.raises(ValueError, match="rate must lie between 0 and 2 here"):
        trainers.gradient_descent([[1.0]], [1.0], rate=2.5)


def test_ties_count_against_the_patience():
    found = stop([5, 4, 4, 4.5, 4.4, 4.3, 4, 4.2, 4.1, 4.05, 1])
    assert (found.step, found.last_step) == (1, 7)
    assert "did not improve for 6 steps" in found.reason


@given(st.lists(st.integers(0, 9), min_size=1), st.integers(1, 5), st.integers(0, 12))
def test_whatever_ends_training_the_best_weights_come_back(errors, patience, steps):
    found = stop(errors, patience=patience, steps=steps)
    assert list(found.history) == errors[: found.last_step + 1]
    assert found.weights[0] == found.step == np.argmin(found.history)
    assert found.last_step == min(found.step + patience, steps, len(errors) - 1)


def test_an_endless_trainer_that_reuses_its_array_is_safe():
    def trainer(w):
        for w[0] in count():
            yield w

    found = trainers.stop_early(trainer(np.zeros(1)), lambda w: abs(w[0] - 3), steps=5)
    assert (found.weights[0], found.reason) == (3, "the limit of 5 steps was reached")


def test_nan_never_wins():
    assert stop([np.nan, 2, np.nan, 3]).step == 1
    with pytest.raises(ValueError, match="no finite error"):
        stop([np.nan] * 20)

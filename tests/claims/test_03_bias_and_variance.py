import numpy as np
import pytest

from gengap import theory
from tools.lessons import drawn, load


def parts(seed, n=20, noise=0.4, size=6, count=100):
    return np.array(load(3).parts(load(3).many_fits(count, n, noise, size, seed)))


def test_thirty_fits_agree_on_the_wrong_curve_or_scatter_round_the_right_one(usually):
    def claim(seed):
        few, many = (parts(seed, n, 0.3, 3, 30) for n in (20, 200))
        large = parts(seed, 20, 0.3, 12, 30)
        return {
            "agree": many[1] < few[1] / 5 and many[0] > 0.9 * few[0] > 5 * few[1],
            "average": large[0] < large[1] / 10,
            "no noise": parts(seed, noise=0)[1] < 1e-20,
        }

    usually(claim)


def test_the_parts_add_up_to_the_test_error_and_make_a_u(usually):
    def claim(seed):
        total = [0.16 + parts(seed, size=size).sum() for size in load(3).sizes]
        test = drawn(load(3).stacked, seed=seed)["test"]
        return test == pytest.approx(total, rel=0.05) and test.min() < 0.8 * min(test[[0, -1]])

    usually(claim)


def test_the_table_of_what_moves_what(usually):
    def claim(seed):
        bias2, variance = base = parts(seed, size=4)
        more, quiet = parts(seed, n=200, size=4) / base, parts(seed, noise=0.2, size=4) / base
        larger = parts(seed, size=10)
        return {
            "examples": abs(more[0] - 1) < 0.15 and more[1] < 0.2,
            "noise": abs(quiet[0] - 1) < 0.15 and quiet[1] < 0.3,
            "size": larger[0] < bias2 / 2 and larger[1] > 2 * variance,
        }

    usually(claim)


def test_the_dots_lie_on_the_exact_stack_and_the_peak_is_variance(usually):
    n = np.arange(4, 121, 4)
    stack = 0.25 + theory.bias_squared(n, 40) + theory.variance(n, 40, 0.5)
    assert theory.bias_squared(40, 40) == 0
    assert theory.variance(20, 40, noise=0) == 0.25

    def claim(seed):
        dots, far = drawn(load(3).peak_parts, seed=seed)["generalization"], abs(n - 40) > 8
        return dots[far] == pytest.approx(stack[far], rel=0.1)

    usually(claim)

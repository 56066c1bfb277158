import numpy as np
import pytest

from gengap import theory
from tools.lessons import drawn, load


def test_legendre_columns_descend_twice_and_powers_do_not(usually):
    def claim(seed):
        sizes, lines = load(8).sizes, drawn(load(8).second_descent, size=100, seed=seed)
        powers = drawn(load(8).second_descent, kind="powers of x", seed=seed)["generalization"]
        error = lines["generalization"]
        return {
            "peak": sizes[error.argmax()] == 20,
            "first a little better": 1 < error[sizes > 20].min() / error[sizes < 20].min() < 1.6,
            "this fit is good": lines["this fit"][0] < 0.25,
            "powers": powers[sizes > 20].min() > 100,
        }

    usually(claim)


@pytest.mark.parametrize("across", ["model size", "examples"])
def test_both_cuts_cross_one_crest_which_a_penalty_melts(usually, across):
    def claim(seed):
        some = load(8).some
        plain, melted = (
            drawn(load(8).surface, across=across, penalty=penalty, seed=seed)
            for penalty in (0, 0.1)
        )
        far = abs(some - 30) > 6
        return {
            "crest": abs(some[plain["simulated"].argmax()] - 30) == 2,
            "exact": plain["simulated"][far] == pytest.approx(plain["formula"][some - 1][far], 0.2),
            "melted": melted["simulated"][6:8].max() < 0.35 < plain["simulated"][6:8].min(),
            "limit": melted["simulated"] == pytest.approx(melted["formula"][some - 1], rel=0.15),
        }

    usually(claim)


def test_the_map_is_the_formula_with_examples_upward():
    picture = load(8).surface().axes[0].images[0]
    assert picture.origin == "lower"
    assert picture.get_array()[59, 9] == theory.size_error(60, 10, load(8).fading(1), 0.2)


def test_either_valley_can_win():
    steep, level = (drawn(load(8).valleys, speed=speed)["exact"] for speed in (1, 0))
    assert steep.argmin() < 30
    assert level.argmin() == 80
    assert np.all(np.diff(level[:29]) > 0)

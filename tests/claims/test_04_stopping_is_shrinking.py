import numpy as np
import pytest

from gengap import theory
from gengap.linear import Paths
from gengap.teachers import examples_of
from tools.lessons import drawn, load


def test_the_open_code_is_what_the_library_does():
    lesson = load(4)
    paths = Paths(lesson.X, lesson.y)
    assert lesson.ridge(lesson.X, lesson.y, 0.3) == pytest.approx(paths.ridge(0.3))
    assert lesson.descend(lesson.X, lesson.y, 2, 0.001) == pytest.approx(paths.flow(2), abs=1e-3)


@pytest.mark.parametrize(("name", "way"), [("penalised", 1), ("stopped", -1)])
def test_a_valley_that_noise_moves_and_the_formula_follows(usually, name, way):
    def claim(seed):
        clean, usual, loud = (drawn(load(4).names[name], noise=s, seed=seed) for s in (0, 0.5, 1))
        error, training = usual["generalization"][::way], usual["training"][::way]
        return {
            "valley": error.min() < 0.6 * min(error[0], error[-1]),
            "training": np.all(np.diff(training) > 0),
            "formula": np.median(abs(usual["generalization"] / usual["formula"] - 1)) < 0.04,
            "noise": loud["generalization"][::way].argmin() > error.argmin(),
            "no noise": clean["generalization"][::way].argmin() == 0,
        }

    usually(claim)


def test_both_paths_take_the_strong_direction_first(usually):
    def claim(seed):
        X, y = examples_of([1, 0.25], n=60, noise=0.3, seed=seed)
        paths = Paths(X * [1, 0.25], y)
        early = np.array([paths.flow(2), paths.ridge(1 / 2)]) / paths.ridge(0)
        return np.all(early[:, 0] > 2 * early[:, 1])

    usually(claim)


def test_the_best_penalty_removes_the_peak_and_a_small_one_does_not(usually):
    n = np.arange(1, 400)
    assert np.all(np.diff(theory.ridge_error(n, 40, 0.5, theory.best_penalty(n, 40, 0.5))) < 0)

    def claim(seed):
        best, small = (drawn(load(4).tamed, factor=f, seed=seed) for f in (1, 0.01))
        return {
            "mean falls": np.all(np.diff(best["generalization"]) < 0),
            "one wobbles": np.any(np.diff(best["one sample"]) > 0),
            "peak returns": load(4).n[small["generalization"].argmax()] == 40,
        }

    usually(claim)

import numpy as np
import pytest

from gengap import selection, teachers
from gengap.nested import fits_by_size
from tools.lessons import drawn, load


def test_the_open_code_is_k_fold():
    X, y = teachers.linear_sample(23, 4, 0.5)
    wanted = selection.k_fold(fits_by_size, X, y)
    assert load(5).validation_errors(X, y, "5-fold") == pytest.approx(wanted)


def test_what_the_three_methods_do_over_many_samples():
    spread = {}
    for method in ("hold-out", "5-fold", "leave-one-out"):
        validation, true = np.transpose(
            [load(5).tune(40, method, s) for s in range(400)], (1, 0, 2)
        )
        delivered = true[range(400), validation.argmin(1)]
        assert np.mean(delivered > validation.min(1)) > 0.52, method
        assert np.mean(delivered == true.min(1)) < 0.35, method
        assert np.median(delivered / true.min(1)) < 1.2, method
        assert 2 < np.median(validation, 0).argmin() < 9, method
        spread[method] = np.subtract(*np.percentile(np.log(validation[:, 5]), [75, 25]))
    assert spread["hold-out"] > 1.4 * max(spread["5-fold"], spread["leave-one-out"])


def test_the_winner_is_flattered_unless_the_candidates_are_alike(usually):
    def claim(seed):
        apart, alike = (drawn(load(5).best_of, alike=a, seed=seed) for a in (0, 0.9))
        exact = apart["exact, none in common"][-1]
        return {
            "validation": apart["validation"][-1] == pytest.approx(exact, abs=0.02),
            "test": apart["test"] == pytest.approx(1, abs=0.07),
            "alike": 1 - alike["validation"][-1] < 0.6 * (1 - exact),
        }

    usually(claim)


def test_screening_first_finds_a_signal_in_noise(usually):
    def claim(seed):
        many, five = (drawn(load(5).leak, features=f, seed=seed) for f in (1000, 5))
        honest = "screened inside folds"
        return {
            "a third": 0.55 < many["screened first"].mean() < 0.72,
            "worse": many[honest].mean() > five[honest].mean() > 1,
            "agree": five["screened first"] == pytest.approx(five[honest]),
        }

    usually(claim)

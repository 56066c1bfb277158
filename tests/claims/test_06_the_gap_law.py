import numpy as np
import pytest

from gengap import theory
from tools.lessons import drawn, load


def test_the_errors_mirror_each_other_on_the_right_and_not_on_the_left(usually):
    def claim(seed):
        lines, larger = (drawn(load(6).law, p=p, seed=seed) for p in (10, 20))
        gap, wider = (x["generalization"][-1] - x["training"][-1] for x in (lines, larger))
        return {
            "law": lines["generalization"][70:] == pytest.approx(lines["law"][70:], rel=0.03),
            "mirror": lines["training"] == pytest.approx(0.5 - lines["law"], abs=0.012),
            "doubles": 1.8 < wider / gap < 2.4,
            "breaks away": lines["generalization"][2] > 1.5 * lines["law"][2],
        }

    usually(claim)


def test_three_models_settle_on_the_law_and_leave_it_when_examples_are_few(usually):
    def claim(seed):
        trials = [load(6).three_models(5, 300 * seed + trial) for trial in range(300)]
        training, generalization = np.mean(trials, axis=0)
        return {
            "above": generalization[:, -1] == pytest.approx(1, abs=0.13),
            "below": training[:, -1] == pytest.approx(-1, abs=0.13),
            "few": np.all(generalization[:, 0] > 1.2) and np.isinf(generalization[2, 0]),
        }

    usually(claim)


@pytest.mark.parametrize(("wanted", "p"), [(10, 10), (2, 25), (100, 5), (6, 7)])
def test_the_examples_needed_are_the_fewest_that_do(wanted, p):
    (needed,) = drawn(load(6).budget, 0, wanted=wanted, p=p)["simulated"]
    before, after = theory.generalization_error([needed - 1, needed], p, 1)
    assert after <= 1 + wanted / 100 + 1e-12 < before

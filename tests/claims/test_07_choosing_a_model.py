import numpy as np
import pytest

from gengap import selection, teachers
from tools.lessons import drawn, load


def chosen(seed, n, noise=0.5):
    trials = np.transpose([load(7).choices(n, noise, 400 * seed + i) for i in range(400)])
    return dict(zip(load(7).rules, trials, strict=True))


def test_the_curve_for_aic_is_the_gap_law():
    lines = drawn(load(7).corrected, n=440)
    assert lines["AIC"] == pytest.approx(lines["training"] * (1 + np.arange(2, 41, 2) / 440), 0.005)


def test_the_open_code_is_the_librarys_nic():
    X, y = teachers.linear_sample(30, 4, 1)
    scores, misses = selection.by_size(X, y), X @ np.linalg.lstsq(X, y)[0] - y
    assert load(7).nic_gap(X, misses) == pytest.approx((scores.nic - scores.training)[-1])


def test_how_often_each_rule_is_right(usually):
    def claim(seed):
        many, few, noisy = chosen(seed, 440), chosen(seed, 22), chosen(seed, 70, 1.5)
        usual = chosen(seed, 70)
        right = {rule: np.mean(sizes == 5) for rule, sizes in many.items()}
        return {
            "BIC closes in": right.pop("BIC") > 0.95,
            "seven in ten": all(0.63 < share < 0.8 for share in right.values()),
            "AIC too large": np.mean(few["AIC"] >= 15) > 0.5,
            "pile up": all(np.mean(few[rule] == 20) > 0.2 for rule in ("AIC", "BIC", "NIC")),
            "AICc keeps away": np.mean(few["AICc"] >= 15) < 0.02,
            "BIC drops": np.mean(noisy["BIC"] < 5) > np.mean(noisy["AIC"] < 5) + 0.15,
            "in about half": 0.4 < np.mean(noisy["BIC"] < 5) < 0.62,
            "NIC first": min(usual, key=lambda rule: np.mean(usual[rule] == 5)) == "NIC",
        }

    usually(claim)


def test_nic_follows_the_gap_of_a_wrong_model_given_enough_examples(usually):
    def claim(seed):
        many, few = (drawn(load(7).wrong_model, n=n, seed=seed) for n in (500, 20))
        exact = many["formula"][::4]
        return {
            "exact": exact[[0, -1]] == pytest.approx([2, 5.5556], abs=1e-4),
            "measured": many["measured"] == pytest.approx(exact, rel=0.12),
            "NIC": many["NIC"] == pytest.approx(exact, rel=0.1),
            "falls short": few["NIC"][-1] < 0.7 * few["measured"][-1],
        }

    usually(claim)

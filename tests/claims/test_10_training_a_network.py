import numpy as np
import pytest

from gengap.teachers import curve
from gengap.trainers import stop_early
from tools.lessons import drawn, load


def test_how_often_stopping_helps_and_impatience_hurts():
    found = []
    for seed in range(100):
        *_, fits, errors, _ = load(10).record(13, 0.3, seed)
        excess = np.mean((fits - curve(load(10).grid)) ** 2, axis=1)
        kept, hasty = (stop_early(range(41), errors[1].item, wait, 40).step for wait in (6, 1))
        found.append(
            [excess[kept] < excess[-1], excess[hasty] > 1.5 * excess[kept], excess.argmin() <= 15]
        )
        assert np.all(np.diff(errors[0]) < 0)
    helps, hurts, early = np.mean(found, axis=0)
    assert helps > 0.85
    assert 0.15 < hurts < 0.35
    assert early > 0.9


def test_the_first_sample_stops_late_and_most_stop_sooner():
    records = [load(10).record(13, 0.3, seed) for seed in range(30)]
    first, *others = (stop_early(range(41), r[3][1].item, 6, 40).step for r in records)
    assert first > np.mean((records[0][2] - curve(load(10).grid)) ** 2, axis=1).argmin() + 10
    assert np.mean(np.array(others) < first) > 0.8


def test_the_race(usually):
    def claim(seed):
        fair, raw, wild = (
            drawn(load(10).race, seed=seed, **values)
            for values in ({}, {"data": "left raw"}, {"rate": 1})
        )
        fast, slow = "Levenberg– Marquardt", "gradient descent"
        return {
            "twenty beat a thousand": fair[fast][19] < fair[slow][-1],
            "raw stalls": min(raw[fast][-1], raw[slow][-1]) > 10,
            "too high": np.any(wild[slow][1:] > wild[slow][:-1]),
        }

    usually(claim)


def test_the_effective_number_ignores_spare_units_and_follows_the_noise(usually):
    def claim(seed):
        usual, clean = (drawn(load(10).self_tuning, noise=s, seed=seed) for s in (0.3, 0.05))
        small = drawn(load(10).self_tuning, hidden=5, seed=seed)
        return {
            "same fit": np.std(usual["fit"] - small["fit"]) < 0.05,
            "rises": clean["effective"][-1] > usual["effective"][-1] + 1,
        }

    usually(claim)


def test_the_gap_law_holds_until_there_are_spare_units(usually):
    def claim(seed):
        (below, above), (spare_below, spare_above) = (
            np.transpose([load(10).distances(hidden, 100, 150 * seed + i) for i in range(150)])
            for hidden in (1, 4)
        )
        found = below > -20
        return {
            "law": abs(below[found].mean() - 4) < 0.7 and abs(above[found].mean() - 4) < 0.7,
            "diagonal": np.median(abs(above / below - 1)) < 0.15,
            "spikes": np.any((spare_above > 3 * spare_below) & (spare_below > 1)),
        }

    usually(claim)


@pytest.mark.slow
def test_about_one_trial_in_forty_has_a_spike():
    below, above = np.transpose([load(10).distances(4, 100, seed) for seed in range(1500)])
    assert 1 / 60 < np.mean((above > 3 * below) & (below > 1)) < 1 / 28


@pytest.mark.slow
def test_the_effective_number_is_level_in_about_four_samples_of_five():
    curves = [drawn(load(10).self_tuning, seed=seed)["effective"] for seed in range(60)]
    assert 0.7 < np.mean(np.ptp(np.array(curves)[:, 2:], axis=1) < 1) < 0.9

import numpy as np
import pytest

from tools.lessons import drawn, load


@pytest.fixture(params=["simulated reservoir", "real lakes"])
def data(request, real_lakes):
    if request.param == "real lakes" and not real_lakes:
        pytest.skip("The lake survey is not at hand.")
    return request.param


def test_one_split_crowns_either_model_until_there_are_many_lakes(data):
    def wins(n):
        lesson = load(11).one_split
        lines = (drawn(lesson, 1, n=n, split=split, data=data) for split in range(41))
        return np.mean([c["test"][c["validation"].argmin()] < c["regression"][0] for c in lines])

    assert 0.1 < wins(120) < 0.5
    assert wins(1080) > 0.9


def test_a_laboratory_that_reads_high_is_flagged(usually, data):
    usually(
        lambda seed: "flagged" in load(11).poor_split(factor=4, data=data, seed=seed).get_label()
    )


def ratios(data, n, seed):
    """Ensemble, one network and quadratic regression, against regression on each split."""
    lines = drawn(load(11).many_splits, 0, n=n, data=data, seed=seed)
    return np.array([lines["_" * row + "one split"] for row in range(3)])


def test_with_few_lakes_one_network_loses_and_the_ensemble_narrowly_wins(data):
    ensemble, one, _ = np.hstack([ratios(data, 120, seed) for seed in range(4)])
    assert np.mean(one > 1) > 0.55
    assert np.mean(ensemble < 1) > 0.5
    assert 0.85 < np.median(ensemble) < np.median(one) - 0.1


def test_with_many_the_network_wins_and_quadratic_regression_gets_most_of_its_gain(usually, data):
    def claim(seed):
        ensemble, one, quadratic = 1 - np.median(ratios(data, 1080, seed), axis=1)
        return {"wins": ensemble > one > 0.15, "quadratic": quadratic > one / 2}

    usually(claim)


def test_a_random_split_flatters_samples_that_are_close_in_time(usually):
    def claim(seed):
        (blocks, random), far = (
            drawn(load(11).in_blocks, 0, spacing=days, seed=seed)["all together"]
            for days in (2, 100)
        )
        return {
            "close": 0.35 < random < 0.6 and blocks > 1.4 * random,
            "far": all(abs(far - 1) < 0.15),
        }

    usually(claim)


def test_the_tecator_table():
    lesson = load(11)
    short = lesson.repeated / list(lesson.published.values())
    assert short[[0, 2]] == pytest.approx(1, abs=0.04)
    assert np.all((short[[1, 3]] > 1) & (short[[1, 3]] < 1.25))
    stopped = lesson.squares[:, 1].mean(axis=1) ** 0.5
    assert stopped.min() < 0.65 < 0.65 * 1.4 < stopped.max()
    assert list(np.argsort(lesson.clean)) == list(np.argsort(lesson.repeated))


def test_every_figure_of_simulated_water_says_so():
    for explorer in load(11).explorers:
        assert all("simulated" in ax.get_xlabel() for ax in explorer().axes)

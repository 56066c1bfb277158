import numpy as np
import pandas as pd
import pytest

from gengap import diagnose
from tools import lessons


@pytest.fixture(scope="module")
def lesson():
    return lessons.load(12)


def test_naive_intervals_fail_more_with_more_splits_and_corrected_ones_hold(lesson, usually):
    def claim(seed):
        def run(n, splits):
            found = np.array([lesson.intervals(n, splits, 300 * seed + k) for k in range(300)])
            return np.mean(abs(found[:, :1] - 1) < found[:, 1:], axis=0), found[:, 1:].mean(axis=0)

        (usual, width), (many, same), (large, narrow) = run(90, 20), run(90, 60), run(300, 20)
        return {
            "about half": 0.35 < usual[0] < 0.65,
            "most miss": many[0] < 0.5,
            "corrected holds": min(usual[1], many[1], large[1]) > 0.85,
            "only rows narrow it": same[1] > 0.85 * width[1] and narrow[1] < 0.7 * width[1],
        }

    usually(claim)


def test_the_gap_narrows_with_examples_and_a_bend_lifts_the_meeting_point(lesson, usually):
    def claim(seed):
        few, many = (lessons.drawn(lesson.outlook, n=n, seed=seed) for n in (50, 400))
        bent = lessons.drawn(lesson.outlook, n=400, bend=0.8, seed=seed)
        gaps = [curves["test"][-1] - curves["training"][-1] for curves in (few, many)]
        return {
            "narrows": gaps[1] < gaps[0],
            "forecast": many["halfway"][0] == pytest.approx(many["generalization"][-1], rel=0.2),
            "lifted": bent["halfway"][0] > 2 * bent["noise floor"][0],
        }

    usually(claim)


def test_a_forecast_from_fifty_examples_is_often_out_by_a_quarter(lesson):
    curves = [lessons.drawn(lesson.outlook, seed=seed) for seed in range(60)]
    ratios = np.array([c["halfway"][0] / c["generalization"][-1] for c in curves])
    assert 0.2 < np.mean(abs(ratios - 1) > 0.25) < 0.6


def test_unrelated_walks_fool_the_network_only_without_their_dates(lesson, usually):
    def claim(seed):
        walks = pd.DataFrame(np.random.default_rng(seed).standard_normal((240, 5)).cumsum(axis=0))
        dated = walks.assign(date=lesson.dated.date)
        return {
            "with": diagnose(dated, 4).winner == "mean",
            "without": diagnose(walks, 4).winner == "network",
        }

    usually(claim)

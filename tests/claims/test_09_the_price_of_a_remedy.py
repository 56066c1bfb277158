import numpy as np

from gengap import remedies, teachers, tournament
from tools.lessons import drawn, load


def test_stopping_wins_at_the_peak_or_in_noise_and_loses_elsewhere(usually):
    def claim(seed):
        usual, loud, quiet = (
            drawn(load(9).when, noise=noise, seed=seed)["early stopping"] for noise in (0.5, 2, 0.1)
        )
        return {
            "peak": usual[1] < 0.1,
            "loses": np.all(usual[3:] > 1.2),
            "spreads": np.all(loud[:4] < 1),
            "only the peak": list(quiet < 1) == [False, True, False, False, False, False],
        }

    usually(claim)


def test_the_colleague_wins_about_nine_times_in_ten():
    errors = np.array([load(9).by_share(600, seed) for seed in range(300)])
    assert 0.82 < np.mean(errors[:, 3] > errors[:, -1]) < 0.95


def test_the_best_share_is_near_the_formula_for_many_and_larger_for_few(usually):
    def claim(seed):
        many, few = (drawn(load(9).how_much, n=n, seed=seed)["early stopping"] for n in (600, 30))
        return {
            "near": load(9).shares[many.argmin()] in (0.07, 0.14) and many.min() > 1,
            "larger": load(9).shares[few.argmin()] >= 0.25 and few.max() < 1,
        }

    usually(claim)


def test_no_remedy_wins_every_bet(usually):
    def ratios(seed, **values):
        lines = drawn(load(9).contest, 0, seed=seed, **values)
        every = [*lines["_entrants"], *lines["_oracle"]]
        return dict(zip(load(9).contest.panels({})[0].rows, every, strict=True))

    def claim(seed):
        near, far = ratios(seed), ratios(seed, n=200)
        first, last = (ratios(seed, teacher=t) for t in ("first three", "last three"))
        shrinking = ("early stopping", "ridge", "averaging", "input noise")
        return {
            "four win": all(near[name] < 0.7 for name in shrinking),
            "stopping is behind": near["early stopping"] > 1.15 * near["ridge"],
            "little left": far["oracle (cheats)"] > 0.9 and abs(far["ridge"] - 1) < 0.04,
            "stopping pays": far["early stopping"] > 1.2,
            "AIC first": min(first, key=first.get) == "AIC selection",
            "AIC last": all(last["AIC selection"] > last[name] for name in (*shrinking, "yours")),
        }

    usually(claim)


def test_the_solution_beats_ridge_only_when_few_inputs_matter():
    entrants = {"yours": load(9).solved()["yours"], "ridge": remedies.ridge}
    for name, truth in load(9).teachers.items():
        samples = (teachers.examples_of(truth, 25, 0.5, seed) for seed in range(100))
        errors = np.array([tournament.play(entrants, X, y, truth) for X, y in samples])
        result = tournament.compare(errors[:, :1], errors[:, 1:2])
        assert result.low > 1 if name == "all" else result.high < 1

import numpy as np
import pytest

from gengap import experiments, theory
from tools.lessons import drawn, load

N = np.arange(1, 121)


def test_the_shortest_weights_are_one_and_two():
    slider = load(2).perfect_fits.controls["w1"]
    heights = [drawn(load(2).perfect_fits, w1=w)["your weights"][1] for w in slider.positions]
    nearest = np.hypot(slider.positions, heights).argmin()
    assert (slider.positions[nearest], heights[nearest]) == (1, 2)


def test_the_replies_to_the_first_prediction():
    ten, twenty, forty, eighty = theory.error_quantile(0.5, [10, 20, 40, 80], 40, 0.5)
    assert eighty < twenty < ten < 1.25 < 1.25 * ten < 20 * twenty < forty


def test_the_curves_are_the_medians_of_the_direct_call():
    lines = drawn(load(2).more_data, p=25, noise=0.3, signal=2, seed=3)
    curves = experiments.learning_curves(25, 120, 0.3, 2, seed=3)
    assert lines["generalization"] == pytest.approx(np.median(curves.generalization, 0))
    assert lines["training"] == pytest.approx(np.median(curves.training, 0))
    assert lines["exact median"] == pytest.approx(theory.error_quantile(0.5, N, 25, 0.3, 2))


@pytest.mark.parametrize("p", [10, 40, 60])
def test_the_error_peaks_at_p_while_training_error_is_zero(usually, p):
    def claim(seed):
        lines = drawn(load(2).more_data, p=p, seed=seed)
        return {
            "peak": N[lines["generalization"].argmax()] == p,
            "zero": not lines["training"][:p].any(),
            "exact": np.median(abs(lines["generalization"] / lines["exact median"] - 1)) < 0.05,
        }

    usually(claim)


def test_what_signal_and_noise_do(usually):
    def claim(seed):
        plain, strong, loud, clean = (
            drawn(load(2).more_data, seed=seed, **values)["generalization"]
            for values in [{}, {"signal": 3}, {"noise": 1}, {"noise": 0}]
        )
        return {
            "signal": strong[0] > 5 * plain[0] and np.array_equal(strong[39:], plain[39:]),
            "noise": loud[39] == pytest.approx(4 * plain[39]),
            "no peak": np.all(np.diff(clean[:40]) < 0) and not clean[39:].any(),
        }

    usually(claim)


def test_the_tip_of_the_mean_never_settles():
    frames = [drawn(load(2).more_data, summary="mean", seed=seed) for seed in range(8)]
    tips = [frame["generalization"][39] for frame in frames]
    assert max(tips) > 5 * min(tips)
    assert np.isinf(frames[0]["exact mean"][38:41]).all()


def test_the_smallest_singular_value_dives_and_the_weights_fly_apart(usually):
    def claim(seed):
        few, peak, many = (drawn(load(2).one_fit, n=n, seed=seed) for n in (20, 40, 80))
        clean = drawn(load(2).one_fit, n=40, noise=0, seed=seed)
        return {
            "dives": 5 * peak["smallest"] < min(few["smallest"], many["smallest"]),
            "fly": peak["fit"].std() > 1.5 * max(few["fit"].std(), many["fit"].std()),
            "clean": clean["smallest"] == peak["smallest"] and clean["fit"].std() < 1e-9,
        }

    usually(claim)


def test_one_input_left_out_is_typically_worse_than_predicting_zero(usually):
    def claim(seed):
        return np.median([load(2).noiseless_trial(41, 200 * seed + i) for i in range(200)]) > 1

    usually(claim)


def test_real_spectra_peak_at_one_more_than_the_channels(usually):
    def claim(seed):
        full, half = (drawn(load(2).meat_peak, p=p, seed=seed)["test"] for p in (100, 50))
        return {
            "at 101": full.argmax() == 100 and half[20:].argmax() + 20 == 50,
            "useful, then useless": full[39] < 0.3 and full[100] > 1,
            "fewer channels help": half[100] < full[100] / 10,
        }

    usually(claim)


def test_ridge_has_no_peak(usually):
    def claim(seed):
        lines = drawn(load(2).meat_ridge, seed=seed)
        ridge, plain = lines["ridge"], lines["smallest norm"]
        return {
            "falls": np.all(np.diff(ridge[:5]) < 0),
            "as good as anything": ridge[4] < min(1.4 * ridge.min(), plain.min()),
        }

    usually(claim)

import numpy as np

from tools import lessons


def test_each_preset_shows_the_effect_that_it_names(usually):
    play = lessons.load("playground").playground

    def claim(seed):
        def curves(preset):
            values = play.presets[preset] | {"seed": seed}
            x, y = (lessons.drawn(play, axis, **values) for axis in (0, 1))
            at = np.searchsorted(x["training"], x["this fit"][0]).clip(max=len(x["training"]) - 1)
            return y["training"], y["generalization"], y["noise floor"][0], at

        found = {}
        training, error, floor, at = curves("underfitting")
        found["underfitting"] = min(training[at], error[at]) > 4 * floor
        training, error, floor, at = curves("overfitting")
        found["overfitting"] = training[at] < floor / 2 and error[at] > 10 * error.min()
        _, error, _, at = curves("more data can hurt")
        found["peak"] = error.argmax() == at and error[at] > 3 * max(error[[at - 1, at + 1]])
        _, error, _, at = curves("a penalty cures it")
        found["cured"] = error[at] < error[:at].min()
        training, error, floor, at = curves("the gap law")
        found["law"] = 0.85 * floor < training[at] < 1.02 * floor < error[at] < 1.15 * floor
        _, error, _, at = curves("double descent")
        found["descent"] = error.max() > 3 * max(error[0], error[at])
        (training, wild, floor, at), (_, stopped, *_) = map(
            curves, ["overtraining", "stopping early"]
        )
        found["overtraining"] = training[at] < floor / 2 and wild[at] > 2 * floor
        found["stopping"] = stopped[at] < wild[at]
        return found

    usually(claim)

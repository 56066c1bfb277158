"""An impossible argument gets a ValueError that names it."""

import numpy as np
import pytest

from gengap import experiments, linear, selection, teachers, theory, trainers

X, y = teachers.linear_sample(12, 3, 0.5)
CALLS = {
    theory.generalization_error: {"n": 5, "p": 3, "noise": 0.5, "signal": 1},
    theory.training_error: {"n": 5, "p": 3, "noise": 0.5},
    theory.error_quantile: {"q": 0.5, "n": 5, "p": 3, "noise": 0.5, "signal": 1},
    theory.variance: {"n": 5, "p": 3, "noise": 0.5, "signal": 1},
    theory.ridge_error: {"n": 5, "p": 3, "noise": 0.5, "penalty": 0.1, "signal": 1},
    theory.flow_error: {"n": 5, "p": 3, "noise": 0.5, "time": 0.1, "signal": 1},
    theory.best_validation_share: {"p": 3},
    selection.aicc: {"training": 0.5, "n": 9, "p": 3},
    trainers.stop_early: {"trainer": [y], "validate": sum, "patience": 2, "steps": 9},
    experiments.learning_curves: {"p": 3, "n_max": 5, "noise": 1, "signal": 1, "trials": 2},
    experiments.held_out_curves: {"X": X, "y": y, "n_max": 6, "trials": 2, "seed": 0},
    teachers.curve_sample: {"n": 5, "noise": 0.5, "seed": 0},
    teachers.linear_sample: {"n": 5, "p": 3, "noise": 0.5, "signal": 1, "seed": 0},
    linear.smallest_norm: {"X": X, "y": y},
    linear.tuned_ridge: {"X": X, "y": y, "penalties": [1]},
}


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (function, name)
        for function in CALLS
        for name in CALLS[function]
        if name not in ("trainer", "validate")
    ],
)
def test_each_impossible_value_is_named(function, name):
    whole = isinstance(CALLS[function][name], int) and name not in ("noise", "signal")
    for wrong in [-1, np.nan, np.inf, "three", None, 1j, *[2.5] * whole]:
        if wrong is not None or name != "penalties":
            with pytest.raises(ValueError, match=rf"^{name}\b"):
                function(**CALLS[function] | {name: wrong})


def test_a_gap_in_a_table_is_located():
    with pytest.raises(ValueError, match=r"X\[1, 0\] must be finite"):
        linear.smallest_norm([[1, 2], [np.nan, 4]], [1, 2])


@pytest.mark.parametrize("name", ["p", "n_max", "trials"])
def test_a_simulation_too_large_for_memory_is_refused(name):
    with pytest.raises(ValueError, match=f"{name}=10,000,000,000.*memory"):
        experiments.learning_curves(**{"p": 40, "n_max": 120, "noise": 0.5, name: 10**10})

from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn.linear_model import BayesianRidge

from gengap import evidence, teachers, trainers
from gengap.damping import Bowl, Damping
from tests import nist

NIST = "Misra1a Chwirut2 Gauss1 DanWood Kirby2 Lanczos1 ENSO Thurber Rat42".split()  # noqa: SIM905


@pytest.mark.parametrize("name", NIST)
def test_nist_certified_values_from_both_starts(shared, name):
    residuals, jacobian, starts, certified = nist.problem(shared / "nist" / f"{name}.dat")
    for start in starts:
        *_, last = trainers.levenberg_marquardt(residuals, jacobian, start)
        assert last == pytest.approx(certified, rel=1e-6)


@given(st.integers(1, 8), st.integers(1, 8), st.booleans())
def test_tall_and_wide_forms_agree_with_the_textbook(n, p, penalised):
    rng = np.random.default_rng((n, p))
    J, w, misses = rng.normal(size=(n, p)), rng.normal(size=p), rng.normal(size=n)
    penalties = rng.uniform(0.1, 2, p)
    A = J.T @ J + np.diag(penalties * penalised)
    wanted = -np.linalg.solve(A + 0.3 * np.eye(p), J.T @ misses + penalised * penalties * w)
    assert Bowl(J).step(w, misses, 0.3, penalties if penalised else None) == pytest.approx(wanted)
    shares, price = Bowl(J).determined(penalties)
    A = J.T @ J + np.diag(penalties)
    assert shares == pytest.approx(1 - penalties * np.linalg.inv(A).diagonal())
    assert price == pytest.approx(np.linalg.slogdet(A / penalties)[1])


def test_the_start_comes_first_every_step_is_downhill_and_mu_is_on_record():
    def valley(w):
        return np.array([10 * (w[1] - w[0] ** 2), 1 - w[0]])

    damping, start = Damping(), [-1.2, 1]
    trainer = trainers.levenberg_marquardt(
        valley, lambda w: [[-20 * w[0], 10], [-1, 0]], start, damping
    )
    path = list(trainer)
    assert list(path[0]) == start
    assert path[-1] == pytest.approx([1, 1])
    assert all(sum(valley(b) ** 2) < sum(valley(a) ** 2) for a, b in pairwise(path))
    assert damping.history[0] == 0.001
    assert len(damping.history) == len(path)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
@pytest.mark.parametrize("n", [3, 40])
def test_a_singular_system_in_any_units_ends_at_the_best_fit_with_a_reason(n, scale):
    X, y = teachers.linear_sample(n, 3, 0.5)
    X, y = scale * np.tile(X, (2, 3)), np.tile(y, 2)
    trainer = trainers.levenberg_marquardt(lambda w: X @ w - y, lambda w: X, np.zeros(9))
    stop = trainers.stop_early(trainer, lambda w: np.sum((X @ w - y) ** 2), patience=1000)
    assert X @ stop.weights == pytest.approx(X @ np.linalg.lstsq(X, y)[0], abs=1e-6)
    assert stop.reason == "no step, however short, lowered the training error"


@pytest.mark.filterwarnings("error")
def test_a_trial_that_gives_nan_only_raises_the_damping():
    *_, last = trainers.levenberg_marquardt(np.log, lambda w: [1 / w], [50.0])
    assert last == pytest.approx([1])


def test_bad_problems_are_named():
    with pytest.raises(ValueError, match=r"residuals\(start\)\[0\]"):
        trainers.levenberg_marquardt(lambda w: w * np.nan, np.diag, [1.0])
    with pytest.raises(ValueError, match=r"jacobian must be .*\(2, 2\)"):
        list(trainers.levenberg_marquardt(lambda w: w, lambda w: w, [1.0, 2.0]))


@pytest.mark.parametrize("n", [12, 60])
def test_on_a_linear_model_the_evidence_agrees_with_scikit_learn_and_the_formula(n):
    X, y = teachers.linear_sample(n, 8, 0.5)
    beliefs = evidence.train(
        lambda w: X @ w - y, lambda w: X, np.ones(8), np.zeros(8, int), Damping()
    )
    *_, last = islice(beliefs, 200)
    flat = dict.fromkeys(["alpha_1", "alpha_2", "lambda_1", "lambda_2"], 0)
    referee = BayesianRidge(fit_intercept=False, tol=1e-10, **flat).fit(X, y)
    assert last.weights == pytest.approx(referee.coef_, abs=1e-3)
    assert [*last.alpha, last.beta] == pytest.approx([referee.lambda_, referee.alpha_], rel=1e-3)
    spread = X @ X.T / last.alpha + np.eye(n) / last.beta
    assert last.evidence == pytest.approx(multivariate_normal(cov=spread).logpdf(y), abs=1e-3)

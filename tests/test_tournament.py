import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gengap import linear, remedies, teachers, tournament

TRUTH = teachers.linear_weights(8)
X, y = teachers.examples_of(TRUTH, 14, 0.5)


def test_changing_what_they_are_tested_on_changes_no_entrants_fit():
    def fits(truth):
        made = []

        def watched(remedy):
            return lambda X, y: made.append(remedy(X, y)) or made[-1]

        errors = tournament.play({k: watched(r) for k, r in remedies.ALL.items()}, X, y, truth)
        assert errors[:-1] == pytest.approx(np.sum((made - truth) ** 2, axis=1))
        return np.array(made)

    assert np.array_equal(fits(TRUTH), fits(-1e6 * TRUTH))


def test_an_entrant_cannot_spoil_the_examples_for_the_next():
    def vandal(X, y):
        X[:], y[:] = 0, 0
        return np.zeros(8)

    alone = tournament.play(remedies.ALL, X, y, TRUTH)
    assert np.array_equal(tournament.play({"v": vandal} | remedies.ALL, X, y, TRUTH)[1:], alone)


@pytest.mark.parametrize("answer", [None, [1, 2], [np.nan] * 8])
def test_a_faulty_entrant_is_named(answer):
    with pytest.raises(ValueError, match="'mine'"):
        tournament.play({"mine": lambda X, y: answer}, X, y, TRUTH)


@given(st.integers(4, 40), st.integers(1, 15), st.sampled_from([0, 0.5, 30]))
def test_every_remedy_copes_with_any_size_and_noise(n, p, noise):
    truth = teachers.linear_weights(p)
    errors = tournament.play(remedies.ALL, *teachers.examples_of(truth, n, noise), truth)
    assert np.isfinite(errors).all()
    assert errors[-1] <= errors[0] * (1 + 1e-6) + 1e-12


def test_early_stopping_never_fits_its_validation_rows():
    path = linear.Paths(X[:10], y[:10]).flow(remedies.TIMES)
    assert (remedies.early_stopping(X, y, share=2 / 7) == path).all(axis=1).any()


def test_the_comparison_is_a_paired_t_interval_on_logarithms():
    a, b = np.random.default_rng(0).lognormal(size=(2, 12))
    result = tournament.compare(a, b)
    wanted = stats.ttest_rel(np.log(a), np.log(b)).confidence_interval()
    assert np.log([result.low, result.high]) == pytest.approx(wanted)
    assert result.ratio == pytest.approx(stats.gmean(a / b))


def test_errors_of_zero_tie():
    result = tournament.compare([0, 1e-30], [1e-29, 0])
    assert (result.ratio, result.wins) == (1, 0)

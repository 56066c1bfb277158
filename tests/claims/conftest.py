"""A claim is tested on the sample that a learner first sees, and (slow) on twenty others."""

import pytest


@pytest.fixture(params=[range(1), pytest.param(range(1, 21), marks=pytest.mark.slow)], ids=str)
def usually(request):
    """Assert that `claim(seed)`, a bool or a dict of named ones, holds for 9 seeds in 10."""

    def run(claim):
        results = [claim(seed) for seed in request.param]
        named = [r if isinstance(r, dict) else {"claim": r} for r in results]
        shares = {name: sum(bool(r[name]) for r in named) / len(named) for name in named[0]}
        assert not {name: share for name, share in shares.items() if share < 0.9}

    return run

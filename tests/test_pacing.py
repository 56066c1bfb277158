import asyncio
from types import SimpleNamespace

import pytest

from gengap.ui import pacing


def rests(monkeypatch, seconds, share, tick=1e-9):
    """The rests after 50 pieces of work that each take `seconds`, with this share of a core."""
    clock, taken = SimpleNamespace(now=0.0, used=0.0), []
    clock.perf_counter, clock.thread_time = lambda: clock.now, lambda: clock.used // tick * tick

    def work():
        for piece in range(50):
            clock.now += seconds
            clock.used += share * seconds
            yield piece

    async def sleep(rest):
        taken.append(rest)
        clock.now += rest

    async def run():
        return [piece async for piece in pacing.politely(work())]

    monkeypatch.setattr(pacing, "time", clock)
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep))
    assert asyncio.run(run()) == list(range(50))
    return taken


@pytest.mark.parametrize(("share", "tick"), [(1, 1e-9), (0.55, 1e-9), (1, 1 / 64)])
def test_work_that_has_a_core_or_shares_one_with_the_browser_hardly_rests(monkeypatch, share, tick):
    assert set(rests(monkeypatch, 0.01, share, tick)) == {pacing.REST}


def test_work_on_a_crowded_machine_mostly_rests(monkeypatch):
    assert sum(rests(monkeypatch, 0.03, 0.1)) > 10 * 50 * 0.03


def test_a_long_stall_does_not_buy_a_longer_rest(monkeypatch):
    assert max(rests(monkeypatch, 60, 0)) == pacing.LONGEST_REST

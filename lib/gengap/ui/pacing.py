"""Letting the first picture of a move go ahead of words, and of work that can wait."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable

# Seconds that a browser takes to paint the picture. Words sent with it would hold it up by a tenth.
DELAY = 0.06
REST, LONGEST_REST = 0.005, 5


def deferred(update: Callable[[], None]) -> Callable[[], None]:
    """A function that has `update` run shortly, and once, however often it is called till then."""
    waiting = False

    def run() -> None:
        nonlocal waiting
        waiting = False
        update()

    def request() -> None:
        nonlocal waiting
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # No kernel, so no browser either.
            update()
            return
        if not waiting:
            waiting = True
            loop.call_later(DELAY, run)

    return request


async def politely[T](work: Iterable[T]) -> AsyncIterator[T]:
    """The items of `work`, with a rest after each, in which a move can come in.

    Getting under half a core means that the machine is crowded, as a classroom's server is. The
    rest then grows, so that other learners' first pictures need not queue behind this work.
    """
    behind, mark = 0.0, _shortfall()
    for item in work:
        yield item
        behind = max(0, behind + _shortfall() - mark)
        crowded = behind > 0.02  # Less may be rounding: Windows counts in ticks of 16 ms.
        await asyncio.sleep(min(20 * behind, LONGEST_REST) if crowded else REST)
        behind, mark = 0.0 if crowded else behind, _shortfall()


def _shortfall() -> float:
    """A clock that stands still while this thread gets half a core, and runs when it gets less."""
    return time.perf_counter() - 2 * time.thread_time()

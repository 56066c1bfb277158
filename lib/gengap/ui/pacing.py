"""Letting the picture go first. Words sent with it would hold it up by a tenth."""

import asyncio
from collections.abc import Callable

DELAY = 0.06  # Seconds: about the time that a browser takes to paint the picture.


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

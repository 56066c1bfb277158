"""Thirty learners on one Hub, each moving a slider every two seconds for a minute.

`python -m benchmarks.classroom [LEARNERS]`. They all run lesson 2, the heaviest to refine.
"""

import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from tools import build
from tools.hub import Hub, Learner, hub

MOVES, PERIOD = 30, 2


async def arrive(learner: Learner, door: asyncio.Semaphore) -> str:
    """Log in and run the lesson. Returns the id of the main figure's model-size slider."""
    async with door:
        if not await asyncio.to_thread(learner.log_in, learner.hub.password):
            raise RuntimeError(f"{learner.name} was refused.")
        await learner.start_kernel()
        cells = [c.source for c in build.read(*build.chosen(["2"])).cells if c.cell_type == "code"]
        messages = [message for cell in cells for message in await learner.run(cell)]
    states = {
        m["content"]["comm_id"]: m["content"]["data"]["state"]
        for m in messages
        if m["header"]["msg_type"] == "comm_open"
    }
    return next(
        comm
        for comm, state in states.items()
        if state["_model_name"] == "IntSliderModel" and "parameters" in state["description"]
    )


async def explore(learner: Learner, slider: str) -> list[float]:
    """Seconds from each move to its first picture, and then from there to the last one's final.

    A move that gets no picture is an error.
    """
    rng, sent, delays = random.Random(learner.name), dict[str, float](), list[float]()

    async def move() -> None:
        await asyncio.sleep(rng.uniform(0, PERIOD))
        for value in rng.sample([p for p in range(10, 61) if p != 40], MOVES):
            update = {"method": "update", "state": {"value": value}, "buffer_paths": []}
            sent[learner.send("comm_msg", {"comm_id": slider, "data": update})] = time.monotonic()
            await asyncio.sleep(PERIOD)

    async with asyncio.timeout(MOVES * PERIOD + 120), asyncio.TaskGroup() as tasks:
        tasks.create_task(move())
        while len(delays) < MOVES:
            message = await learner.receive()
            if message.get("buffers") and (cause := message["parent_header"].get("msg_id")) in sent:
                delays.append(time.monotonic() - sent.pop(cause))
        answered = time.monotonic()
        while 'role="alert"' not in str((await learner.receive())["content"]):
            pass
        return [*delays, time.monotonic() - answered]


async def teach(running: Hub, names: list[str]) -> None:
    learners, door = [Learner(running, name) for name in names], asyncio.Semaphore(4)
    sliders = await asyncio.gather(*(arrive(learner, door) for learner in learners))
    stranger = Learner(running, "stranger").web.get(f"{learners[0].home}/api/kernels")
    before = {child.pid for child in psutil.Process(running.pid).children(recursive=True)}
    times = np.array(await asyncio.gather(*map(explore, learners, sliders, strict=True)))
    delays, settling = times[:, :-1].ravel(), times[:, -1]
    children = psutil.Process(running.pid).children(recursive=True)
    kept = [child.memory_full_info() for child in (psutil.Process(running.pid), *children)]
    rss, pss = (sum(getattr(m, part) for m in kept) / len(names) / 1e6 for part in ("rss", "pss"))
    median, slow = 1000 * np.quantile(delays, [0.5, 0.95])
    print(f"{len(names)} learners on {psutil.cpu_count()} cores; {len(delays)} moves answered")
    print(f"delay: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"the last move settles: median {np.median(settling):.0f} s, worst {max(settling):.0f} s")
    print(f"memory a learner: {rss:.0f} MB resident, {pss:.0f} MB with shared pages shared out")
    print(f"processes lost: {len(before - {child.pid for child in children})}")
    print(f"without a log-in: HTTP {stranger.status_code}")


if __name__ == "__main__":
    names = [f"learner{number}" for number in range(int(sys.argv[1]) if sys.argv[1:] else 30)]
    with tempfile.TemporaryDirectory() as home, hub(Path(home), names) as running:
        asyncio.run(teach(running, names))

"""Racing a job against a peer's way of doing the same work."""

import time
from collections.abc import Callable, Iterable
from statistics import median

type Job = Callable[[], object]
type Race = tuple[str, Job, str, Job]


def seconds(job: Job, least: float = 0.1) -> float:
    """The mean over as many calls as fill `least` seconds."""
    started, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < least or not calls:
        job()
        calls += 1
    return elapsed / calls


def heading(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{' :-- |' * len(names)}")


def row(*cells: object) -> None:
    texts = (f"{float(f'{c:.3g}'):,g}" if isinstance(c, float) else str(c) for c in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def table(races: Iterable[Race]) -> None:
    heading("Work", "ms", "Peer", "Times faster")
    for name, job, peer_name, peer in races:
        rounds = [(seconds(job), seconds(peer)) for _ in range(3)]
        row(name, 1000 * median(a for a, _ in rounds), peer_name, median(b / a for a, b in rounds))

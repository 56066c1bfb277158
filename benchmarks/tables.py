"""Reading and diagnosing tables of growing size: `python -m benchmarks.tables`."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.datasets import make_friedman1

from benchmarks.timing import heading, row, seconds
from gengap import diagnose, read_table


def main() -> None:
    heading("Rows × 10 columns", "read_table, s", "÷ pandas.read_csv", "diagnose, s", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        for n in (100, 1000, 10_000, 100_000):
            X, y = make_friedman1(n, 9, noise=1, random_state=n)
            path = Path(folder, "table.csv")
            pd.DataFrame(X).add_prefix("x").assign(y=y).round(4).to_csv(path, index=False)
            job = partial(diagnose, read_table(path), "y")
            ours, theirs = (seconds(partial(read, path)) for read in (read_table, pd.read_csv))
            verdict = seconds(job)
            tracemalloc.start()
            job()
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            row(f"{n:,}", ours, ours / theirs, verdict, peak)


if __name__ == "__main__":
    main()

"""Made-up tables whose right verdict is known."""

import numpy as np
import pandas as pd


def table(kind, seed, n=240, p=4):
    rng = np.random.default_rng((seed, 7))
    X, noise = rng.standard_normal((n, p)), rng.standard_normal(n)
    if kind == "drifting":
        X, noise = X.cumsum(axis=0), noise.cumsum()
    if kind == "trending":
        X, noise = (X.T + np.arange(n) / 50).T, noise + np.arange(n) / 50
    if kind == "linear with drift":
        noise = 0.15 * noise.cumsum()
    signal = {
        "linear": X[:, 0] - 0.5 * X[:, 1],
        "linear with drift": X[:, 0] - 0.5 * X[:, 1],
        "curved": 2 * np.sin(2 * X[:, 0]) + X[:, 1] ** 2,
        "faint": 0.4 * X[:, 0],
    }.get(kind, 0)
    made = pd.DataFrame(X).add_prefix("x").assign(y=signal + noise)
    if kind in ("drifting", "trending", "faint", "linear with drift"):
        made["date"] = pd.date_range("2020-01-01", periods=n)
    if kind == "sites":  # Each site has its own level of every column, and they are unrelated.
        made = 0.2 * made + rng.standard_normal((24, p + 1))[np.arange(n) % 24]
        made["Site"] = [f"pool {row % 24}" for row in range(n)]
    return pd.concat([made[: n // 2]] * 2, ignore_index=True) if kind == "repeated" else made


VERDICTS = dict.fromkeys(["noise", "repeated", "drifting", "trending", "sites"], "mean")
VERDICTS |= dict.fromkeys(["linear", "faint", "linear with drift"], "regression")
VERDICTS["curved"] = "network"

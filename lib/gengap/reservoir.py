"""A simulated reservoir, with seasons and drift. Its numbers are invented, and only plausible."""

import numpy as np

from gengap.arguments import afford, amount, count
from gengap.datasets import Water

MEMORY = 20  # Days in which a disturbance of the water fades to 1/e.


def reservoir(n: int, spacing: float = 30, seed: int = 0) -> Water:
    """n samples, `spacing` days apart, with the columns of `datasets.lakes`.

    Algae grow on whichever of phosphorus and nitrogen is scarcer, and silt shades them. Grazing
    matters too, and nobody measures it. A larger n extends the same record.
    """
    n, spacing = count("n", n, 1), amount("spacing", spacing)
    afford(50 * n, n=n)
    draws = np.random.default_rng(count("seed", seed)).standard_normal((n, 14))
    slow, jitter, kept = draws[:, :6], draws[:, 6:], np.exp(-spacing / MEMORY)
    slow[1:] *= np.sqrt(1 - kept**2)
    for doubling in range(n.bit_length()):  # Each state is `kept` of the last, plus its own draw.
        slow[2**doubling :] += kept ** (2**doubling) * slow[: -(2**doubling)]
    load, balance, silt, salts, peat, grazing = slow.T
    years = np.arange(n) * spacing / 365.25
    summer, drift = np.sin(2 * np.pi * years), np.sin(2 * np.pi * years / 11)

    phosphorus = 1.45 + 0.5 * load + 0.15 * drift - 0.1 * summer
    nitrogen = 2.8 + 0.3 * load + 0.3 * balance + 0.1 * drift
    food = np.minimum(phosphorus, nitrogen - 1.25)
    shade = 0.3 * np.logaddexp(0, 2 * (silt - 0.6))
    algae = 1.25 + 1.1 * np.tanh(1.1 * (food - 1.3)) - shade + 0.08 * summer - 0.2 * grazing
    murk = 0.55 * food + 0.35 * silt - 0.15
    inputs = [phosphorus, nitrogen, 0.65 - 0.75 * murk - 0.08 * peat, murk]
    inputs += [8 + 0.5 * salts + 0.25 * summer, 2.3 + 0.5 * salts, 0.75 + 0.3 * peat + 0.1 * load]
    return Water(np.transpose(inputs) + 0.04 * jitter[:, 1:], algae + 0.12 * jitter[:, 0])

"""The US EPA's National Lakes Assessment of 2007: the course's one download."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
lazy import pandas as pd
lazy import pooch

from gengap.arguments import Array

URL = (
    "https://raw.githubusercontent.com/lawinslow/nlatools/"
    "36bba2c9e16bce90ebf479fbe9cca096e3879294/inst/extdata/nla2007/"
    "NLA2007_WaterQuality_20091123.csv"
)
SHA256 = "f9bdab06cee7a8b0cd6d34af167ac19b530469a4ee2c9c10ec4101bd6b63f435"
INPUTS = {
    "PTL": "phosphorus",
    "NTL": "nitrogen",
    "SECMEAN": "Secchi depth",
    "TURB": "turbidity",
    "PH_LAB": "pH",
    "COND": "conductivity",
    "DOC": "organic carbon",
}


@dataclass(frozen=True)
class Water:
    """Water samples. y is log₁₀ of chlorophyll-a in µg/L. All inputs but pH are log₁₀ too."""

    X: Array
    y: Array
    names: tuple[str, ...] = tuple(INPUTS.values())


def lakes(path: str | Path | None = None) -> Water:
    """The first visit to each of the 1,086 lakes whose eight measurements are all above 0.

    The survey's file is read from `path`, or the path in GENGAP_LAKES. Failing both, it is
    downloaded once (0.9 MB) and cached. Either way, it must match a known hash.
    """
    X, y = _read(path or os.environ.get("GENGAP_LAKES") or None)
    return Water(X.copy(), y.copy())


@lru_cache(maxsize=2)
def _read(path: str | Path | None) -> tuple[Array, Array]:
    if path is None:
        path = _download()
    elif pooch.file_hash(path := Path(path).expanduser()) != SHA256:
        raise ValueError(f"{path} is not the survey's file, or has been changed. Get it from {URL}")
    measured = [*INPUTS, "CHLA"]
    table = pd.read_csv(path, usecols=[*measured, "SAMPLE_CATEGORY", "VISIT_NO"], encoding="latin1")
    table = table.loc[(table["SAMPLE_CATEGORY"] == "P") & (table["VISIT_NO"] == 1), measured]
    values = table[(table > 0).all(axis=1)].to_numpy(float)
    values = np.where(table.columns == "PH_LAB", values, np.log10(values))
    return values[:, :-1], values[:, -1]


def _download() -> str:
    pooch.get_logger().setLevel("WARNING")
    try:
        fetch = pooch.HTTPDownloader(timeout=15)
        return str(pooch.retrieve(URL, SHA256, "lakes.csv", pooch.os_cache("gengap"), None, fetch))
    except (OSError, ValueError) as error:
        cause = "another file came in its place" if type(error) is ValueError else "it failed"
        raise ConnectionError(
            f"The lake survey needs a download, and {cause} ({type(error).__name__}). Try again, "
            f"or save {URL} and give its path to datasets.lakes."
        ) from error

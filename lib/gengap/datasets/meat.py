"""The Tecator spectra, which ship with the course."""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from gengap.arguments import Array


@dataclass(frozen=True)
class Tecator:
    """Pieces of meat: absorbance at 100 wavelengths, and water, fat and protein in percent."""

    spectra: Array
    water: Array
    fat: Array
    protein: Array


def tecator(*, repeats: bool = False) -> Tecator:
    """Spectra from a Tecator Infratec Food and Feed Analyzer, 850 to 1050 nm; see NOTICE.txt.

    Of the 215 published rows, 22 repeat an earlier one exactly. A copy among the test rows would
    flatter a fit, so they are left out unless `repeats` is true.
    """
    with files("gengap.datasets").joinpath("tecator.csv").open() as file:
        table = np.loadtxt(file, delimiter=",", skiprows=1)
    if not repeats:
        table = table[np.sort(np.unique(table, axis=0, return_index=True)[1])]
    return Tecator(table[:, :100], *table[:, 100:].T)

from importlib.resources import files

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from gengap import datasets


def test_tecator_gives_the_published_error_of_ten_components():
    meat = datasets.tecator(repeats=True)
    model = make_pipeline(PCA(10), LinearRegression()).fit(meat.spectra[:172], meat.fat[:172])
    misses = model.predict(meat.spectra[172:]) - meat.fat[172:]
    assert np.sqrt(np.mean(misses**2)) == pytest.approx(2.78, abs=0.005)


def test_by_default_no_row_repeats():
    spectra = datasets.tecator().spectra
    assert len(spectra) == len(np.unique(spectra, axis=0)) == 193


def test_the_permission_note_travels_with_the_data():
    assert "permission note" in files(datasets).joinpath("NOTICE.txt").read_text()

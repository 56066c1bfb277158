import os

import pytest
from hypothesis import settings

from tools import browser, build

SHARED = build.ROOT.parent / "shared" / "data"
LAKES = SHARED / "lakes" / "NLA2007_WaterQuality_20091123.csv"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """Data that may not be copied into the project."""
    if not SHARED.is_dir():
        pytest.skip("The reference data are not beside the checkout.")
    return SHARED


@pytest.fixture
def real_lakes(monkeypatch):
    """Whether the survey's file is at hand. Either way, `datasets.lakes` will not download it."""
    monkeypatch.setenv("GENGAP_LAKES", path := os.environ.get("GENGAP_LAKES", str(LAKES)))
    return os.path.isfile(path)  # noqa: PTH113


@pytest.fixture(scope="module")
def chromium():
    if not browser.CHROMIUM:
        stop = pytest.fail if os.environ.get("GENGAP_NEED_BROWSER") else pytest.skip
        stop("No chromium on the PATH, so the tests in a real browser cannot run.")
    with browser.chromium() as started:
        yield started


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def visit(chromium, home):
    with browser.course(home) as address:
        yield lambda name: browser.Notebook(chromium, address, name)

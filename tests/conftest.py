import os

import pytest
from hypothesis import settings

from tools import browser

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="module")
def chromium():
    if not browser.CHROMIUM:
        stop = pytest.fail if os.environ.get("GENGAP_NEED_BROWSER") else pytest.skip
        stop("No chromium on the PATH, so the tests in a real browser cannot run.")
    with browser.chromium() as started:
        yield started

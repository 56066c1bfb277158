"""Holding the linear algebra libraries to one thread."""

from contextlib import AbstractContextManager
from functools import cache

import scipy.linalg  # noqa: F401  Its BLAS must be loaded before the controller looks for it.
from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    """For a run of small matrices. Idle threads spin, and numpy's and SciPy's fight for cores."""
    return _controller().limit(limits=1, user_api="blas")

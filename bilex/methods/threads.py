"""Compiled kernels, run side by side on plain threads.

Numba's own parallel mode can abort when two threads enter it, as a web server's do.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

import loky
import numba
import numpy as np
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

kernel: Any = numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")


@cache
def cores() -> int:
    return int(loky.cpu_count())


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    if len(items := list(items)) == 1:
        return [work(items[0])]
    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(work, items))


def spans(size: int, step: int) -> list[slice]:
    """Cut range(size) into slices. They do not depend on the cores, so neither do results."""
    return [slice(start, min(start + step, size)) for start in range(0, max(size, 1), step)]


def even_spans(costs: np.ndarray, parts: int) -> list[slice]:
    """Cut the items into at most `parts` slices of about equal cost."""
    total = np.cumsum(costs, dtype=np.float64)
    cuts = np.searchsorted(total, np.linspace(0, costs.sum(), parts + 1)[1:-1])
    edges = [0, *np.unique(cuts[cuts > 0]).tolist(), len(costs)]
    return list(map(slice, edges, edges[1:]))


def single_threaded_blas() -> AbstractContextManager[Any]:
    """Leave the threads to us: BLAS would contend for them, and round by their number."""
    return _thread_pools().limit(limits=1, user_api="blas")


_thread_pools = cache(ThreadpoolController)

"""A pool of threads for compiled code, which runs without the GIL."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

from gamesolve.cgroups import core_limit

_MOST_THREADS = 512


def thread_count(asked: int | None) -> int:
    """As many threads as were asked for; else one for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(asked or min(cores or 1, _core_limit() or _MOST_THREADS), _MOST_THREADS)


_core_limit = cache(core_limit)


@contextmanager
def thread_pool(count: int) -> Iterator[ThreadPoolExecutor]:
    """An error or Ctrl-C waits only for the tasks that have begun."""
    pool = ThreadPoolExecutor(count, "gamesolve")
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)

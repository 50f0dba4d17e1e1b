"""A pool of threads for compiled code, which runs without the GIL."""

import ctypes
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from threading import Lock, get_ident
from typing import Any, TypeVar

from gamesolve.cgroups import core_limit

Result = TypeVar("Result")

_MOST_THREADS = 512


def thread_count(asked: int | None) -> int:
    """As many threads as were asked for; else one for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(asked or min(cores or 1, _core_limit() or _MOST_THREADS), _MOST_THREADS)


_core_limit = cache(core_limit)


class _Pool(ThreadPoolExecutor):
    """Knows which of its threads are in a task."""

    def __init__(self, count: int) -> None:
        super().__init__(count, "gamesolve")
        self._busy: set[int] = set()
        self._lock = Lock()

    def submit(self, task: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Future[Result]:
        return super().submit(self._run, partial(task, *arguments, **keywords))

    def _run(self, task: Callable[[], Result]) -> Result:
        try:
            self._busy.add(get_ident())
            return task()
        finally:
            with self._lock:
                self._busy.discard(get_ident())

    def interrupt(self) -> None:
        """Python gives Ctrl-C to the main thread alone, but another may be deep in a game's slow rules."""
        with self._lock:
            for thread in list(self._busy):
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(KeyboardInterrupt)
                )


@contextmanager
def thread_pool(count: int) -> Iterator[ThreadPoolExecutor]:
    """An error or Ctrl-C stops the tasks that have begun, as soon as each is out of machine code."""
    pool = _Pool(count)
    try:
        yield pool
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        pool.interrupt()
        raise
    finally:
        pool.shutdown(cancel_futures=True)

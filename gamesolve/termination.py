"""Cleaning up when the process is ended by `kill`, or by a terminal that is closed."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

# Windows has no SIGHUP.
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

_due: list[tuple[int, Callable[[], object]]] = []
"""Each cleaning, with the process that owes it: a forked child must leave its parent's files alone."""


@contextmanager
def finally_or_on_terminate(clean: Callable[[], object]) -> Iterator[None]:
    """Call `clean` when the block is left, or before SIGTERM or SIGHUP ends the process. It may run twice.

    A signal that the program handles itself, or ignores as under `nohup`, is left alone.
    """
    _due.append(entry := (os.getpid(), clean))
    _replace_handler(signal.SIG_DFL, _terminate)
    try:
        yield
    finally:
        if entry[0] == os.getpid():
            clean()
        _due.remove(entry)
        if not _due:
            _replace_handler(_terminate, signal.SIG_DFL)


def _terminate(number: int, _frame: FrameType | None) -> None:
    # `timeout` signals twice, and so do a closing terminal and its shell. That must not cut this short.
    _replace_handler(_terminate, signal.SIG_IGN)
    try:
        for process, clean in _due[::-1]:
            if process == os.getpid():
                clean()
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # The first process of a container outlives its own signal.


def _replace_handler(old: object, new: Callable[[int, FrameType | None], None] | signal.Handlers) -> None:
    for each in _ENDINGS:
        if threading.current_thread() is threading.main_thread() and signal.getsignal(each) == old:
            signal.signal(each, new)

"""Letting `kill`, or a terminal that is closed, wait for a solve to remove its scratch files."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# Windows has no SIGHUP.
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Terminated(BaseException):
    pass


@contextmanager
def unwinding_on_terminate() -> Iterator[None]:
    """SIGTERM or SIGHUP unwinds the block, and then ends the process.

    A signal that the program handles itself, or ignores as under `nohup`, is left alone.
    """
    in_main_thread = threading.current_thread() is threading.main_thread()
    taken = [each for each in _ENDINGS if in_main_thread and signal.getsignal(each) == signal.SIG_DFL]
    received: list[int] = []

    def unwind(number: int, _frame: FrameType | None) -> None:
        # A closing terminal and its shell each send SIGHUP, and the second must not cut the cleaning short.
        # A second SIGTERM is someone insisting.
        for each in taken:
            signal.signal(each, signal.SIG_DFL if each == number == signal.SIGTERM else signal.SIG_IGN)
        received.append(number)
        raise _Terminated

    try:
        for each in taken:
            signal.signal(each, unwind)
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])

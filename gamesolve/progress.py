"""Long work reports how far it is; whoever called it may listen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int, int | None], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


def report_progress(stage: str, done: int, total: int | None = None) -> None:
    """Say that `done` units of `stage` are finished, out of `total` if that is known."""
    if listener := _listener.get():
        listener(stage, done, total)


@contextmanager
def watch_progress(listener: Listener) -> Iterator[None]:
    """Call `listener(stage, done, total)` as the work inside the block advances."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)

"""Pausing Python's cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 100_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work whose objects nearly all stay alive, which collecting would only walk again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if gc.get_count()[0] > _MANY_OBJECTS and not gc.get_freeze_count():
                # This moves them all to the oldest generation, without the two passes that would take.
                gc.freeze()
                gc.unfreeze()
            gc.enable()

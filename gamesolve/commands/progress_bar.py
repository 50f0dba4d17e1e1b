"""A progress bar on a terminal, once work passes a second."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING

from gamesolve.progress import watch_progress

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 1.0


class _Bar:
    def __init__(self) -> None:
        self._began = monotonic()
        self._stage_began = self._began, 0
        """When the stage was first shown, and how much of it was then done."""
        self._progress: Progress | None = None

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if self._progress is None:
            if monotonic() - self._began < _PATIENCE_SECONDS:
                return
            self._progress = _started()
        progress = self._progress
        if [task.description for task in progress.tasks] != [stage]:
            for task_id in progress.task_ids:
                progress.remove_task(task_id)
            progress.add_task(stage, total=total, count="")
            self._stage_began = monotonic(), done
        count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
        seconds, done_before = monotonic() - self._stage_began[0], self._stage_began[1]
        if total and done > done_before and seconds > _PATIENCE_SECONDS:
            left = round(seconds * (total - done) / (done - done_before))
            count += f", about {timedelta(seconds=left)} left"
        progress.update(progress.task_ids[0], completed=done, total=total, count=count)

    def clear(self) -> None:
        if self._progress:
            self._progress.stop()
        self._progress, self._began = None, monotonic()


_current: ContextVar[_Bar | None] = ContextVar("progress_bar", default=None)


def _started() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    progress = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    progress.start()
    return progress


@contextmanager
def progress_bar() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    bar = _Bar()
    token = _current.set(bar)
    try:
        with watch_progress(bar):
            yield
    finally:
        bar.clear()
        _current.reset(token)


def clear_progress_bar() -> None:
    """Take the bar off the screen, so that results or a prompt can be printed."""
    if bar := _current.get():
        bar.clear()

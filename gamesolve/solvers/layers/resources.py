"""Setting up a layered solve: where its arrays live, and who does the work."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from attrs import frozen

from gamesolve.compiler.compilation import Compilation
from gamesolve.compiler.expander import Expander
from gamesolve.cores import thread_count, thread_pool
from gamesolve.errors import disk_error
from gamesolve.solvers.layers.layer import Layer
from gamesolve.solvers.layers.store import Files, ScratchFiles, Store, default_budget
from gamesolve.solvers.layers.tasks import NotLayered, Result, Workers
from gamesolve.solvers.problem import Problem
from gamesolve.solvers.settings import Settings
from gamesolve.termination import finally_or_on_terminate

_RESUMES = "An earlier save is unharmed, and the same command resumes from the last finished layer."


class Journal(Protocol):
    """Keeps finished layers beyond the life of the process."""

    @property
    def folder(self) -> str: ...

    @property
    def files(self) -> Files: ...

    @property
    def notes(self) -> object:
        """The compiler's `Notes` for the layers to resume from, as JSON; None if there are none."""

    def resume(self, notes: object, /) -> Sequence[Layer]: ...
    def record(self, notes: object, layers: Sequence[Layer], /) -> None: ...


class FinishedLayers:
    """A journal gets the layers whenever one is finished, and gives them back to resume the work."""

    def __init__(self, journal: Journal | None, notes: object) -> None:
        self._journal, self._notes = journal, notes
        self._by_tier = {layer.tier: layer for layer in (journal.resume(notes) if journal else ())}

    @property
    def layers(self) -> list[Layer]:
        return list(self._by_tier.values())

    def add(self, sweep: Iterable[Layer]) -> None:
        for layer in sweep:
            self._by_tier[layer.tier] = layer
            if self._journal:
                self._journal.record(self._notes, self.layers)


class _Solved(Protocol):
    @property
    def layers(self) -> Sequence[Layer]: ...


Solved = TypeVar("Solved", bound=_Solved)


def attempt_layers(
    problem: Problem, solve: Callable[[Expander, list[object], Problem], Solved]
) -> Solved | None:
    """None if the game proves not to suit layers after all. `solve` is also given the compiler's notes."""

    def run(compilation: Compilation) -> Solved | None:
        try:
            solved = compilation.run(
                lambda expander: solve(expander, list(compilation.notes._replace(states=0)), problem)
            )
        except NotLayered:
            return None
        compilation.remember(sum(layer.states for layer in solved.layers))
        return solved

    return problem.compiler.attempt(run)


class Stores(NamedTuple):
    kept: Store
    """For the layers. In a solve that is being saved, its files are the save's."""
    exchange: Store
    folder: str
    """Where the rest spills. It is removed once no layer is in it."""


@contextmanager
def stores_for(problem: Problem) -> Iterator[Stores]:
    settings = problem.settings
    journal: Journal | None = problem.journal
    budget = 0 if settings.cluster else settings.memory or default_budget()
    folder = _scratch_folder(settings.scratch or (journal.folder if journal else None))
    with ExitStack() as removal:
        removal.enter_context(finally_or_on_terminate(partial(_remove, folder)))
        scratch = ScratchFiles(folder)
        kept = Store(journal.files if journal else scratch, budget * 3 // 10, durable=bool(journal))
        try:
            yield Stores(kept, Store(scratch, budget * 7 // 10), folder)
        except OSError as error:
            cure = _RESUMES if journal else "Make room, or name another folder with --scratch."
            raise disk_error(error, "keep the layers", cure) from error
        if not journal and os.listdir(folder):
            # The layers that spilled are read for as long as the solution is in use.
            weakref.finalize(scratch, removal.pop_all().close)


def _remove(folder: str) -> None:
    """It is renamed first, so that workers which are still running can add nothing to it."""
    with suppress(OSError):
        os.rename(folder, f"{folder}-old")
    for each in (f"{folder}-old", folder):
        shutil.rmtree(each, ignore_errors=True)


def _scratch_folder(parent: str | os.PathLike[str] | None) -> str:
    try:
        return tempfile.mkdtemp(prefix="gamesolve-", dir=os.path.abspath(parent) if parent else None)
    except OSError as error:
        place = parent or "the temporary folder"
        raise disk_error(
            error, f"write in {place}", "Name another folder, which exists and has room, with --scratch."
        ) from error


@frozen
class _Threads:
    job: object
    count: int
    pool: Executor

    def run(self, task: Callable[..., Result], calls: Sequence[tuple[object, ...]]) -> Iterable[Result]:
        def run_one(call: tuple[object, ...]) -> Result:
            return task(self.job, *call)

        return self.pool.map(run_one, calls) if len(calls) > 1 else map(run_one, calls)


@contextmanager
def workers_for(job: object, settings: Settings, folder: str) -> Iterator[Workers]:
    if settings.cluster:
        from gamesolve.solvers.cluster.layer_workers import cluster_workers

        with cluster_workers(job, settings.cluster, settings.threads, folder) as workers:
            yield workers
    else:
        count = thread_count(settings.threads)
        with thread_pool(count) as pool:
            yield _Threads(job, count, pool)

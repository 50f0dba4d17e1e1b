"""Setting up a layered solve: where its arrays live, and who does the work."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Final, Protocol

from attrs import frozen

from gamesolve.compiler.compilation import Compilation
from gamesolve.compiler.expander import Expander
from gamesolve.compiler.notes import Notes
from gamesolve.cores import thread_count, thread_pool
from gamesolve.errors import disk_error
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.layers.layer import Layer, Layers
from gamesolve.solvers.layers.store import Files, ScratchFiles, Store, default_budget
from gamesolve.solvers.layers.sweep import sweep
from gamesolve.solvers.layers.tasks import Job, NotLayered, Result, Workers
from gamesolve.solvers.layers.termination import unwinding_on_terminate
from gamesolve.solvers.problem import Problem
from gamesolve.solvers.settings import Settings

DEFAULT_MAX_STATES: Final = 2_000_000_000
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


def layered_answers(problem: Problem) -> Answers | None:
    """None if the game proves not to suit layers after all."""

    def solve(compilation: Compilation) -> Answers | None:
        try:
            solved = compilation.run(
                lambda expander: _solve(expander, compilation.notes._replace(states=0), problem)
            )
        except NotLayered:
            return None
        answers = solved.answers()
        compilation.remember(answers.states or 0)
        return answers

    return problem.exploration.attempt(solve)


@unwinding_on_terminate()
def _solve(expander: Expander, notes: Notes, problem: Problem) -> Layers:
    if not expander.has_tiers:
        raise NotLayered
    line, settings = problem.line, problem.settings
    journal: Journal | None = problem.journal
    budget = 0 if settings.cluster else settings.memory or default_budget()
    folder = _scratch_folder(settings.scratch or (journal.folder if journal else None))
    scratch = ScratchFiles(folder)
    remove_scratch = weakref.finalize(scratch, shutil.rmtree, folder, ignore_errors=True)
    finished = journal.resume(list(notes)) if journal else ()
    kept = Store(journal.files if journal else scratch, budget * 3 // 10, durable=bool(journal))
    job = Job(expander, kept, Store(scratch, budget * 7 // 10))
    try:
        with _workers(job, settings, folder) as workers:
            solved = sweep(
                job,
                workers,
                line,
                max_states=settings.max_states or DEFAULT_MAX_STATES,
                # Many passes over a layer are slower than one graph, so they are for one that will not do.
                within_tiers=bool(settings.cluster or settings.memory),
                done=finished,
                record=lambda layers: journal.record(list(notes), layers) if journal else None,
            )
    except BaseException as error:
        remove_scratch()
        if isinstance(error, OSError):
            cure = _RESUMES if journal else "Make room, or name another folder with --scratch."
            raise disk_error(error, "keep the layers", cure) from error
        raise
    if journal:
        remove_scratch()
    return solved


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
    job: Job
    count: int
    pool: Executor

    def run(self, task: Callable[..., Result], calls: Sequence[tuple[object, ...]]) -> Iterable[Result]:
        def run_one(call: tuple[object, ...]) -> Result:
            return task(self.job, *call)

        return self.pool.map(run_one, calls) if len(calls) > 1 else map(run_one, calls)


@contextmanager
def _workers(job: Job, settings: Settings, folder: str) -> Iterator[Workers]:
    if settings.cluster:
        from gamesolve.solvers.cluster.layer_workers import cluster_workers

        with cluster_workers(job, settings.cluster, settings.threads, folder) as workers:
            yield workers
    else:
        count = thread_count(settings.threads)
        with thread_pool(count) as pool:
            yield _Threads(job, count, pool)

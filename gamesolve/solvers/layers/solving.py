"""Solving a game of choices in layers."""

from gamesolve.compiler.compilation import Compilation
from gamesolve.compiler.expander import Expander
from gamesolve.compiler.notes import Notes
from gamesolve.graph.limits import DEFAULT_MAX_STATES
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.layers.layer import Layers
from gamesolve.solvers.layers.resources import Journal, stores_for, workers_for
from gamesolve.solvers.layers.sweep import sweep
from gamesolve.solvers.layers.tasks import Job, NotLayered
from gamesolve.solvers.problem import Problem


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


def _solve(expander: Expander, notes: Notes, problem: Problem) -> Layers:
    if not expander.has_tiers:
        raise NotLayered
    settings = problem.settings
    journal: Journal | None = problem.journal
    finished = journal.resume(list(notes)) if journal else ()
    with stores_for(problem) as stores:
        job = Job(expander, stores.kept, stores.exchange)
        with workers_for(job, settings, stores.folder) as workers:
            return sweep(
                job,
                workers,
                problem.line,
                max_states=settings.max_states or DEFAULT_MAX_STATES,
                # Many passes over a layer are slower than one graph, so they are for one that will not do.
                within_tiers=bool(settings.cluster or settings.memory),
                done=finished,
                record=lambda layers: journal.record(list(notes), layers) if journal else None,
            )

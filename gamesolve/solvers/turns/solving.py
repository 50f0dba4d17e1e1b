"""Two sweeps over the tiers: forward to list the stored states, and backward to solve them."""

from collections.abc import Sequence
from typing import Any

from gamesolve.compiler.compilation import Compilation
from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.cores import thread_count
from gamesolve.graph.limits import DEFAULT_MAX_STATES
from gamesolve.graph.turns.plan import Misplanned, Plan
from gamesolve.rules.blame import blame
from gamesolve.solvers.layers.layer import Layer
from gamesolve.solvers.layers.resources import Journal, stores_for, workers_for
from gamesolve.solvers.layers.tasks import NotLayered
from gamesolve.solvers.problem import Problem
from gamesolve.solvers.turns.backing_up import BackwardSweep
from gamesolve.solvers.turns.listing import ForwardSweep
from gamesolve.solvers.turns.solved import TurnLayers
from gamesolve.solvers.turns.tasks import TurnJob

_MOST_PLANS = 12


def solve_by_turns(problem: Problem) -> TurnLayers | None:
    """None if the game proves not to suit this after all."""

    def solve(compilation: Compilation) -> TurnLayers | None:
        try:
            solved = compilation.run(
                lambda expander: _solve(expander, list(compilation.notes._replace(states=0)), problem)
            )
        except NotLayered:
            return None
        compilation.remember(sum(layer.states for layer in solved.layers))
        return solved

    return problem.exploration.attempt(solve)


def _solve(expander: Expander, notes: list[Any], problem: Problem) -> TurnLayers:
    """A journal's notes are the compiler's, and then the plan."""
    planner = problem.exploration.planner(expander)
    if problem.rules.players == 2 and len(planner.totals) > 1:
        raise NotLayered
    earlier = problem.journal and problem.journal.notes
    plan = Plan.read(earlier[-1]) if earlier and earlier[:-1] == notes else planner.plan
    for _ in range(_MOST_PLANS):
        try:
            return _sweep(TurnJob(expander, plan), [*notes, plan.form], problem)
        except Misplanned as fault:
            planner.learn(plan, fault)
            plan = planner.plan
        except Suspect as suspect:
            expander.check_constants()
            blamed = blame(expander.diagnose(suspect.args[0]), expander.form.state(suspect.args[0]))
            raise blamed from blamed.__cause__
    raise NotLayered


def _sweep(job: TurnJob, notes: list[Any], problem: Problem) -> TurnLayers:
    rules, settings, threads = problem.rules, problem.settings, thread_count(problem.settings.threads)
    journal: Journal | None = problem.journal
    done: Sequence[Layer] = journal.resume(notes) if journal else ()
    layers = {layer.tier: layer for layer in done}

    def record(layer: Layer) -> None:
        layers[layer.tier] = layer
        if journal:
            journal.record(notes, list(layers.values()))

    with stores_for(problem) as stores, workers_for(job, settings, stores.folder) as workers:
        root, most = rules.representative(problem.root), settings.max_states or DEFAULT_MAX_STATES
        if job.expander.form.key(root) is None:
            raise NotLayered
        for layer in ForwardSweep(job, workers, stores.kept, job.expander.keys([root]), most, done):
            record(layer)
        for layer in BackwardSweep(job, workers, stores.kept, [*layers.values()], threads):
            record(layer)
    return TurnLayers(
        rules=rules, form=job.expander.form, plan=job.plan, layers=[*layers.values()], store=stores.kept
    )

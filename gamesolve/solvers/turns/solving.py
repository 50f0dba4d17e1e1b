"""Two sweeps over the tiers: forward to list the stored states, and backward to solve them."""

from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.cores import thread_count
from gamesolve.graph.limits import DEFAULT_MAX_STATES
from gamesolve.graph.turns.plan import Misplanned, Plan
from gamesolve.rules.blame import blame
from gamesolve.solvers.layers.resources import FinishedLayers, attempt_layers, stores_for, workers_for
from gamesolve.solvers.layers.tasks import NotLayered
from gamesolve.solvers.problem import Problem
from gamesolve.solvers.turns.backing_up import BackwardSweep
from gamesolve.solvers.turns.listing import ForwardSweep
from gamesolve.solvers.turns.solved import TurnLayers
from gamesolve.solvers.turns.tasks import TurnJob

_MOST_PLANS = 12


def solve_by_turns(problem: Problem) -> TurnLayers | None:
    """None if the game proves not to suit this after all."""
    return attempt_layers(problem, _solve)


def _solve(expander: Expander, notes: list[object], problem: Problem) -> TurnLayers:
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


def _sweep(job: TurnJob, notes: list[object], problem: Problem) -> TurnLayers:
    rules, settings, threads = problem.rules, problem.settings, thread_count(problem.settings.threads)
    finished = FinishedLayers(problem.journal, notes)
    with stores_for(problem) as stores, workers_for(job, settings, stores.folder) as workers:
        root, most = rules.representative(problem.root), settings.max_states or DEFAULT_MAX_STATES
        if job.expander.form.key(root) is None:
            raise NotLayered
        finished.add(
            ForwardSweep(job, workers, stores.kept, job.expander.keys([root]), most, finished.layers)
        )
        finished.add(BackwardSweep(job, workers, stores.kept, finished.layers, threads))
    return TurnLayers(
        rules=rules, form=job.expander.form, plan=job.plan, layers=finished.layers, store=stores.kept
    )

"""Two sweeps over the tiers of a game of choices: forward to list the positions, backward to score them."""

from contextlib import suppress

from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.graph.shortest_line import labels_along
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.layers import tasks
from gamesolve.solvers.layers.backing_up import BackwardSweep
from gamesolve.solvers.layers.layer import Layer, Layers
from gamesolve.solvers.layers.listing import ForwardSweep
from gamesolve.solvers.layers.resources import FinishedLayers, attempt_layers, stores_for, workers_for
from gamesolve.solvers.layers.tasks import Job, NotLayered, Workers
from gamesolve.solvers.problem import Problem


def layered_answers(problem: Problem) -> Answers | None:
    """None if the game proves not to suit layers after all."""
    solved = attempt_layers(problem, _solve)
    return solved.answers() if solved else None


def _solve(expander: Expander, notes: list[object], problem: Problem) -> Layers:
    if not expander.has_tiers:
        raise NotLayered
    finished = FinishedLayers(problem.journal, notes)
    with stores_for(problem) as stores:
        job = Job(expander, stores.kept, stores.exchange)
        with workers_for(job, problem.settings, stores.folder) as workers:
            try:
                finished.add(ForwardSweep(job, workers, problem, finished.layers))
                finished.add(backward := BackwardSweep(job, workers, problem.line, finished.layers))
            except Suspect as suspect:
                expander.check_constants()
                blamed = _blamed(job, workers, problem.line, finished.layers, suspect.args[0])
                raise blamed from blamed.__cause__
    return Layers(
        rules=expander.rules,
        form=expander.form,
        layers=finished.layers,
        scoring=backward.scoring,
        store=stores.kept,
    )


def _blamed(job: Job, workers: Workers, line: Line, layers: list[Layer], key: list[int]) -> Exception:
    form, path, labels = job.expander.form, [key], None
    with suppress(Suspect):
        for layer in reversed(layers):
            parents = workers.run(tasks.find_parent, [(block, path[0]) for block in layer.keys])
            path[:0] = list(filter(None, parents))[:1]
    # A way back that takes several moves within one tier is not found.
    if path[0] == form.key(line.position):
        labels = labels_along(job.expander.rules, line, list(map(form.state, path[1:])))
    return blame(job.expander.diagnose(key), form.state(key), labels)

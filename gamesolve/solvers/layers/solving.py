"""Two sweeps over the tiers of a game of choices: forward to list the positions, backward to score them."""

from contextlib import suppress

from gamesolve.compiler.compilation import Compilation
from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.graph.shortest_line import labels_along
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.layers import tasks
from gamesolve.solvers.layers.backing_up import BackwardSweep
from gamesolve.solvers.layers.layer import Layer, Layers
from gamesolve.solvers.layers.listing import ForwardSweep
from gamesolve.solvers.layers.resources import Journal, stores_for, workers_for
from gamesolve.solvers.layers.tasks import Job, NotLayered, Workers
from gamesolve.solvers.problem import Problem


def layered_answers(problem: Problem) -> Answers | None:
    """None if the game proves not to suit layers after all."""

    def solve(compilation: Compilation) -> Answers | None:
        try:
            solved = compilation.run(
                lambda expander: _solve(expander, list(compilation.notes._replace(states=0)), problem)
            )
        except NotLayered:
            return None
        answers = solved.answers()
        compilation.remember(answers.states or 0)
        return answers

    return problem.exploration.attempt(solve)


def _solve(expander: Expander, notes: object, problem: Problem) -> Layers:
    """A journal gets the layers whenever one is finished, and gives them back to resume the work."""
    if not expander.has_tiers:
        raise NotLayered
    journal: Journal | None = problem.journal
    layers = {layer.tier: layer for layer in (journal.resume(notes) if journal else ())}

    def record(layer: Layer) -> None:
        layers[layer.tier] = layer
        if journal:
            journal.record(notes, [*layers.values()])

    with stores_for(problem) as stores:
        job = Job(expander, stores.kept, stores.exchange)
        with workers_for(job, problem.settings, stores.folder) as workers:
            try:
                for layer in ForwardSweep(job, workers, problem, [*layers.values()]):
                    record(layer)
                for layer in (backward := BackwardSweep(job, workers, problem.line, [*layers.values()])):
                    record(layer)
            except Suspect as suspect:
                expander.check_constants()
                blamed = _blamed(job, workers, problem.line, [*layers.values()], suspect.args[0])
                raise blamed from blamed.__cause__
    return Layers(
        rules=expander.rules,
        form=expander.form,
        layers=[*layers.values()],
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

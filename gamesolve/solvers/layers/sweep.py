"""Two sweeps over the tiers: forward to list the positions, backward to score them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from gamesolve.compiler.expander import Suspect
from gamesolve.graph.shortest_line import labels_along
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.solvers.layers import tasks
from gamesolve.solvers.layers.backing_up import BackwardSweep
from gamesolve.solvers.layers.layer import Layer, Layers
from gamesolve.solvers.layers.listing import ForwardSweep
from gamesolve.solvers.layers.tasks import Job, Workers


def sweep(
    job: Job,
    workers: Workers,
    line: Line,
    *,
    max_states: int,
    within_tiers: bool,
    done: Sequence[Layer],
    record: Callable[[Sequence[Layer]], None],
) -> Layers:
    """`record` gets the layers whenever one is finished. Given back as `done`, they resume the work."""
    layers = {layer.tier: layer for layer in done}
    try:
        for layer in ForwardSweep(job, workers, line.position, max_states, within_tiers, done):
            layers[layer.tier] = layer
            record(list(layers.values()))
        backward = BackwardSweep(job, workers, list(layers.values()))
        for layer in backward:
            layers[layer.tier] = layer
            record(list(layers.values()))
    except Suspect as suspect:
        job.expander.check_constants()
        blamed = _blamed(job, workers, line, list(layers.values()), suspect.args[0])
        raise blamed from blamed.__cause__
    rules, form = job.expander.rules, job.expander.form
    return Layers(
        rules=rules, form=form, layers=list(layers.values()), scoring=backward.scoring, store=job.layers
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

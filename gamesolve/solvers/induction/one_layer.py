"""A compiled graph's answers in the compact form of layers, for a save."""

import numpy as np

from gamesolve.graph.flat_explorer import NumberedStates
from gamesolve.graph.grundy import grundy_values
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.induction.retrograde import ENDLESS, Retrograde
from gamesolve.solvers.layers.layer import Layer, Layers, ScoreFormat
from gamesolve.solvers.layers.store import Files, Store
from gamesolve.solvers.levels import Points


def as_one_layer(rules: Rulebook, solved: Retrograde, files: Files) -> Layers | None:
    """Write the answers as if all positions had one tier. None if a score would not fit 64 bits."""
    graph, scale = solved.graph, solved.scale
    states = graph.states
    assert isinstance(states, NumberedStates)
    grundy, plies = grundy_values(graph), np.asarray(solved.plies)
    levels = np.asarray(solved.levels if grundy is None else grundy, np.int64)
    scoring = ScoreFormat(
        levels=scale,
        shift=(int(plies.max()) + 2).bit_length(),
        most_grundy=None if grundy is None else int(levels.max()),
        endless=graph.endless_payoffs(0) if graph.order is None else (),
    )
    if scoring.dtype is None:
        return None
    if isinstance(scale, Points) and scale.total_bits:
        assert graph.totals
        levels = (levels << scale.total_bits) + graph.totals.in_units(scale.unit, int) + scale.most_total
    scores = (levels << scoring.shift) + np.where(plies == ENDLESS, scoring.endless_score, plies)
    store, keys = Store(files, 0), states.numbering.keys()
    order = keys[:, 0].argsort()
    layer = Layer(
        tier=0,
        keys=(store.put("0-0.keys", keys.take(order, axis=0)),),
        scores=(store.put("0-0.scores", scores.astype(scoring.dtype).take(order)),),
        states=graph.state_count,
        seats=tuple(range(graph.players)),
    )
    return Layers(rules=rules, form=states.form, layers=[layer], scoring=scoring, store=store, tiered=False)

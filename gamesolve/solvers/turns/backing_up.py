"""The backward sweep: each layer's figures from those of the layers that it leads to."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future

import numpy as np
from attrs import evolve

from gamesolve.arrays import Ints
from gamesolve.compiler.expander import Suspect
from gamesolve.compiler.kernels import Kernel
from gamesolve.cores import thread_pool
from gamesolve.graph.limits import check_memory
from gamesolve.graph.numbering import NumberedKeys, Numbering
from gamesolve.graph.turns.expansion import MOST_ROWS_IN_A_TURN, Turns
from gamesolve.progress import report_progress
from gamesolve.solvers.layers.layer import Layer
from gamesolve.solvers.layers.store import BlockRows, Store
from gamesolve.solvers.layers.tasks import NotLayered, Workers
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.turns import tasks
from gamesolve.solvers.turns.backup import back_up_in_order
from gamesolve.solvers.turns.cycles import Chunk, solve_cycles
from gamesolve.solvers.turns.figures import Bounds
from gamesolve.solvers.turns.listing import ROOT_TIER
from gamesolve.solvers.turns.solved import bench_for, scale_of
from gamesolve.solvers.turns.tasks import TurnJob

_ROWS_READ_AT_ONCE = 500_000
_SHARE_OF_RULES = 0.5
"""Of the work on a state. Only the progress that is shown hangs on it."""
_MOST_SPREAD = 2.0**-26
"""In grains. Totals that differ do so by a whole one, which no play is long enough to hide."""


class BackwardSweep:
    """A layer's states are taken in their order, a group at a time. Only two groups hold their edges at once.

    A group is the fewest chunks that lead to none after them. If it is one chunk whose states each lead only
    to earlier ones, a single pass solves it.
    """

    def __init__(
        self, job: TurnJob, workers: Workers, store: Store, layers: Sequence[Layer], threads: int
    ) -> None:
        self._plan, self._workers, self._store, self._threads = job.plan, workers, store, threads
        self._layers = {layer.tier: layer for layer in layers}
        self._scale = scale_of(layers, job.expander.rules.players)
        self._states, self._done = sum(layer.states for layer in layers), 0

    def __iter__(self) -> Iterator[Layer]:
        """Each layer that had no figures, now with them, from the last to the first."""
        # One more thread solves a group, and shares out its work, while this one gathers the next.
        with thread_pool(self._threads + 1) as pool:
            for layer in reversed(list(self._layers.values())):
                if not layer.scores:
                    figures, bounds = self._figures(layer, pool)
                    if bounds.spread > _MOST_SPREAD * self._scale.grain:
                        raise NotLayered
                    scores = self._store.put(layer.keys[0].name.replace("keys", "scores"), figures)
                    self._layers[layer.tier] = evolve(layer, scores=(scores,), exits=(), bounds=tuple(bounds))
                    yield self._layers[layer.tier]
                    self._store.drop(layer.exits[0])
                self._done += layer.states

    def _figures(self, layer: Layer, pool: Executor) -> tuple[Array, Bounds]:
        keys, exits = self._store.get(layer.keys[0]), self._store.get(layer.exits[0])
        count, numbering = len(keys), Numbering(keys.shape[1], room=len(keys) + len(exits))
        # Play may come back to the root, but then to the copy that is in its true tier.
        numbering.number(~keys if layer.tier == ROOT_TIER else keys)
        numbering.number(exits)
        assert numbering.count == count + len(exits)
        figures = np.zeros((numbering.count + self._threads * MOST_ROWS_IN_A_TURN, self._scale.columns))
        self._fetch(layer, numbering.known, figures)
        bases, values = range(numbering.count, len(figures), MOST_ROWS_IN_A_TURN), figures[:, :1].copy()

        def solve(group: Sequence[Chunk]) -> Bounds:
            benches = [
                bench_for(self._scale, group[0].turns, group[0].tables, figures, base) for base in bases
            ]
            if group[0].ahead >= 0:
                found = np.array(solve_cycles(group, benches, values, pool))
            else:
                found, played = np.zeros(len(Bounds._fields)), np.empty(MOST_ROWS_IN_A_TURN, np.int32)
                back_up_in_order.compiled(benches[0], group[0].first, played, found)
            rows = slice(group[0].first, group[-1].stop)
            values[rows] = figures[rows, :1]
            return Bounds(*found)

        solving, group, farthest = list[Future[Bounds]](), list[Chunk](), -1
        for chunk in self._chunks(layer, keys, numbering.known):
            group.append(chunk)
            rows = _SHARE_OF_RULES * chunk.stop + (1 - _SHARE_OF_RULES) * group[0].first
            report_progress("Solving states", self._done + int(layer.states * rows / count), self._states)
            check_memory(chunk.stop)
            if (farthest := max(farthest, chunk.ahead)) < chunk.stop:
                if solving:
                    solving[-1].result()
                solving.append(pool.submit(solve, group))
                group = []
        bounds = Bounds(*np.max([each.result() for each in solving], axis=0).tolist())
        return figures[:count].copy(), bounds._replace(edges=float(layer.most_moves))

    def _fetch(self, layer: Layer, known: NumberedKeys, figures: Array) -> None:
        """Fill in the figures of the layer's exits."""
        for later in map(self._layers.__getitem__, layer.reaches):
            (keys,), (scores,) = later.keys, later.scores
            for start in range(0, keys.shape[0], _ROWS_READ_AT_ONCE):
                stop = min(start + _ROWS_READ_AT_ONCE, keys.shape[0])
                numbers = known.numbers(self._store.rows(BlockRows(keys, start, stop)))
                if len(wanted := np.flatnonzero(numbers >= 0)):
                    figures[numbers.take(wanted)] = self._store.rows(BlockRows(scores, start, stop)).take(
                        wanted, 0
                    )

    def _chunks(self, layer: Layer, keys: Ints, known: NumberedKeys) -> Iterator[Chunk]:
        """With their exits by the numbers that are `known`."""
        size = tasks.EDGES_IN_A_CHUNK * len(keys) // (layer.edges + len(keys)) + 1
        breaks, starts = self._plan.breaks(keys), [0]
        while (stop := starts[-1] + size) < len(keys):
            # Chunks that ended within a cycle would all have to be solved together.
            within = breaks[slice(*breaks.searchsorted([starts[-1], stop], "right"))]
            starts.append(int(within[-1]) if len(within) else stop)
        expanded = tasks.results_of(self._workers, tasks.expand, np.split(keys, starts[1:]))
        for start, ((turns, exits, _), tables) in zip(starts, expanded, strict=True):
            if (numbers := known.numbers(exits)).min(initial=0) < 0:
                raise Suspect(keys[start + turns.owner_of_exit(numbers.argmin())].tolist())
            inner_exits, ahead = _renumber.compiled(turns, numbers, start, len(keys))
            yield Chunk(start, turns, tables, inner_exits, ahead)


@Kernel
def _renumber(turns: Turns, numbers: Ints, first: int, count: int) -> tuple[int, int]:
    """Give exits their `numbers`, and find a `Chunk`'s last two fields. The tier has `count` states."""
    first_row, first_edge, targets = turns.first_row, turns.first_edge, turns.targets
    ahead, inner = -1, 0
    for owner in range(len(first_row) - 1):
        for edge in range(first_edge[first_row[owner]], first_edge[first_row[owner + 1]]):
            if targets[edge] >= 0:
                targets[edge] = number = numbers[targets[edge]]
                inner += number < count
                ahead = max(ahead, number if (first + owner <= number) & (number < count) else -1)
    return inner, ahead

"""The forward sweep: every position, tier by tier."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import isqrt

import numpy as np

from gamesolve.crossovers import ROUNDS_BEFORE_JUDGING, STATES_WORTH_A_ROUND
from gamesolve.graph.limits import DEFAULT_MAX_STATES, check_size
from gamesolve.progress import report_progress
from gamesolve.rules.numbers import Exact
from gamesolve.solvers.layers import tasks
from gamesolve.solvers.layers.layer import SLICE_BITS, Layer
from gamesolve.solvers.layers.tasks import Job, ListedShard, NotLayered, Partition, Workers
from gamesolve.solvers.problem import Problem

_ROWS_PER_SHARD = 200_000
_ROWS_PER_PIECE = 10_000


class ForwardSweep:
    def __init__(self, job: Job, workers: Workers, problem: Problem, done: Sequence[Layer]) -> None:
        """`done` is what an earlier run listed."""
        self._job, self._workers, self._root, self._rules = job, workers, problem.root, job.expander.rules
        self._max_states, self._layers = problem.settings.max_states or DEFAULT_MAX_STATES, list(done)
        # Moves that stay in their tier take many passes, so they are allowed only where a graph will not do.
        self._within_tiers = bool(problem.settings.cluster or problem.settings.memory)
        self._frontier: dict[int, list[Partition]] = defaultdict(list)
        """For each tier that is still to be listed, the partitions that have children in it."""
        self._totals = {sum(payoffs) for layer in done for payoffs in layer.endings}
        self._states = sum(layer.states for layer in done)
        self._rounds = 0

    def __iter__(self) -> Iterator[Layer]:
        check_size(self._states, self._max_states)
        if self._layers:
            self._rebuild_frontier()
        else:
            self._enqueue_root()
        while self._frontier:
            self._layers.append(self._layer(min(self._frontier)))
            self._states += self._layers[-1].states
            yield self._layers[-1]

    def _enqueue_root(self) -> None:
        root = self._job.exchange.put("root", self._job.expander.keys([self._root]))
        starts = np.minimum(np.arange((1 << SLICE_BITS) + 1), 1)
        tier = self._job.expander.tier(self._root.state)
        self._frontier[tier].append(Partition(root, {tier: starts}))

    def _rebuild_frontier(self) -> None:
        """Make again the children that were on their way to later tiers when an earlier run stopped."""
        last = self._layers[-1].tier
        for layer in self._layers:
            if max(layer.reaches, default=last) > last:
                for shard in self._workers.run(tasks.expand, [(block,) for block in layer.keys]):
                    self._enqueue(shard.children, last + 1)

    def _enqueue(self, partition: Partition, first: int) -> None:
        due = [tier for tier in partition.starts if tier >= first]
        for tier in due:
            self._frontier[tier].append(partition)
        if not due:
            self._job.exchange.drop(partition.block)

    def _layer(self, tier: int) -> Layer:
        """Moves that stay in the tier bring further rounds, each of which adds the positions that are new."""
        shards: list[ListedShard] = []
        endings, rewards, reaches, most_moves, name = set(), set(), set(), 0, len(self._layers)
        for number in count():
            shards = self._round(tier, shards, f"{name}-{{}}.{f'round-{number}' if number else 'keys'}")
            endings |= {payoffs for shard in shards for payoffs in shard.endings}
            rewards |= {points for shard in shards for points in shard.rewards}
            reaches |= {later for shard in shards for later in shard.children.starts}
            most_moves = max(most_moves, *(shard.most_moves for shard in shards))
            self._check(sum(shard.states for shard in shards), map(sum, endings))
            if tier not in self._frontier:
                break
        keys = [shard.keys for shard in shards]
        if number:
            keys = tasks.renamed(
                self._job, self._workers, keys, [f"{name}-{n}.keys" for n in range(len(keys))]
            )
        return Layer(
            tier=tier,
            keys=tuple(keys),
            states=sum(shard.states for shard in shards),
            seats=tuple(range(self._rules.players)) if number else self._seats(tier),
            reaches=tuple(sorted(reaches)),
            endings=tuple(sorted(endings)),
            rewards=tuple(sorted(rewards)),
            most_moves=most_moves,
        )

    def _round(self, tier: int, known: list[ListedShard], names: str) -> list[ListedShard]:
        partitions = self._frontier.pop(tier)
        rows = sum(int(each.starts[tier][-1] - each.starts[tier][0]) for each in partitions)
        total = max(len(known), _shard_count(rows + sum(each.states for each in known), self._workers.count))
        calls = [
            (
                names.format(shard),
                [each.piece(tier, shard, total) for each in partitions],
                (known[shard * len(known) // total].keys, shard, total) if known else None,
            )
            for shard in range(total)
        ]
        shards, states = [], self._states
        for shard in self._workers.run(tasks.gather, calls):
            # Only a tier that was found can fall here. For one that was declared, that is a fault.
            if min(shard.children.starts, default=tier + 1) < tier + (not self._within_tiers):
                raise NotLayered
            shards.append(shard)
            self._enqueue(shard.children, tier)
            report_progress("Listing states", states := states + shard.states)
        for partition in partitions:
            if max(partition.starts) == tier:
                self._job.exchange.drop(partition.block)
        for shard in known:
            self._job.drop(shard.keys)
        return shards

    def _check(self, in_layer: int, totals: Iterable[Exact]) -> None:
        check_size(self._states + in_layer, self._max_states)
        self._rounds += 1
        self._totals.update(totals)
        too_narrow = (
            self._rounds > ROUNDS_BEFORE_JUDGING
            and self._states + in_layer < STATES_WORTH_A_ROUND * self._rounds
        )
        if too_narrow or (self._rules.players == 2 and len(self._totals) > 1 and not self._rules.reward):
            raise NotLayered

    def _seats(self, tier: int) -> tuple[int, ...]:
        before = [seat for layer in self._layers if tier in layer.reaches for seat in layer.seats]
        return tuple(sorted({(seat + 1) % self._rules.players for seat in before} or {self._root.seat or 0}))


def _shard_count(rows: int, workers: int) -> int:
    """Shards should fit the processor's cache, but each pair of them trades a piece, and that has a price."""
    wanted = min(rows // _ROWS_PER_SHARD, isqrt(rows // _ROWS_PER_PIECE))
    busy = min(4 * workers - 1, rows // _ROWS_PER_PIECE)
    return 1 << min(SLICE_BITS, max(1, wanted, busy).bit_length() - 1)

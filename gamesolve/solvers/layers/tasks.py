"""The work on one shard. Tasks meet only through the stores, so any thread or machine can run any.

Forward, each shard's children are partitioned by hash, and `gather` merges those that fall in one shard, so
duplicates are found late and in bulk. Backward, a shard makes its children again as a `request`, the shards
that hold them `respond` with their scores, and `back_up` turns those into the shard's own.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from attrs import frozen

from gamesolve.arrays import Ints
from gamesolve.compiler.expander import Batch, Expander, Suspect
from gamesolve.crossovers import WIDEST_SPAN_OF_TIERS_UNSORTED
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.layers import shard_kernels
from gamesolve.solvers.layers.layer import SLICE_BITS, ScoreFormat
from gamesolve.solvers.layers.store import Block, BlockRows, Store
from gamesolve.solvers.levels import Points

Result = TypeVar("Result")


class NotLayered(Exception):
    """The game is better solved as one graph, or can only be."""


@frozen(eq=False)
class Job:
    """What every task is given: the compiled rules, and the two stores."""

    expander: Expander
    layers: Store
    exchange: Store
    """For what shards send each other. It is dropped once read, and is never part of a save."""

    def put(self, name: str, array: Ints) -> Block:
        return self._store(name).put(name, array)

    def get(self, block: Block) -> Ints:
        return self._store(block.name).get(block)

    def drop(self, block: Block) -> None:
        self._store(block.name).drop(block)

    def _store(self, name: str) -> Store:
        return self.layers if name.endswith((".keys", ".scores")) else self.exchange


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def run(self, task: Callable[..., Result], calls: Sequence[tuple[object, ...]], /) -> Iterable[Result]:
        """`task(job, *call)` for each call, in any order. The results are in the order of the calls."""


class Backup(Enum):
    """How a position's score follows from its children's."""

    FIRST_TIE = "minimax; among ties, the first move"
    QUICKEST_TIE = "minimax; among ties, the quickest, which is sure to end even on a cycle"
    NO_TIES = "minimax, with every tie taken for endless play"
    CAN_GO_ON = "whether some child in the same tier can go on"


class Partition(NamedTuple):
    """The children of one shard, ordered by tier and then by slice."""

    block: Block
    starts: dict[int, Ints]
    """For each tier reached, the row where each slice begins, and where the last ends."""

    def piece(self, tier: int, shard: int, shards: int) -> BlockRows:
        starts, slices = self.starts[tier], (1 << SLICE_BITS) // shards
        return BlockRows(self.block, int(starts[shard * slices]), int(starts[(shard + 1) * slices]))


class ListedShard(NamedTuple):
    keys: Block
    states: int
    children: Partition
    endings: frozenset[Payoffs]
    rewards: frozenset[Payoffs]
    most_moves: int


class Request(NamedTuple):
    """A shard's children, and what is needed to match their scores to their parents."""

    children: Partition
    parents: tuple[Block, ...]
    """Each parent's side or level, each parent's first edge, and each edge's row among the children.

    With `Points` a finished parent has its score, and there follows what each edge adds to a score.
    """


def gather(
    job: Job, name: str, incoming: list[BlockRows], known: tuple[Block, int, int] | None
) -> ListedShard:
    """Make a shard from the children that fall in it, and expand it.

    `known` has the keys of an earlier round, which are kept but not expanded: a block, and which shard of
    how many this one now is.
    """
    rows, lengths, width = job.exchange.joined(incoming), _lengths(incoming), job.expander.form.width
    if known is None:
        keys = fresh = _distinct(rows, lengths, width).copy()
    else:
        old = job.get(known[0])
        old = old[
            ((old[:, 0] >> (64 - SLICE_BITS)) + (1 << SLICE_BITS) // 2) * known[2] >> SLICE_BITS == known[1]
        ]
        # Of equal rows the last survives, so a mark on the incoming rows is left only on those that are new.
        marks = np.repeat([1, 0], [len(rows), len(old)])
        marked = _distinct(np.column_stack([np.concatenate([rows, old]), marks]), [*lengths, len(old)], width)
        keys = np.ascontiguousarray(marked[:, :width])
        fresh = keys[marked[:, width] == 1]
    return _listed(job, job.put(name, keys), keys, job.expander.expand(fresh))


def expand(job: Job, block: Block) -> ListedShard:
    keys = job.get(block)
    return _listed(job, block, keys, job.expander.expand(keys))


def request(job: Job, name: str, block: Block, scoring: ScoreFormat) -> Request:
    """Expand a shard again, since edges are not stored, to ask for its children's scores."""
    batch = job.expander.expand(job.get(block))
    children, places = _partition(job, name, batch)
    sides = np.where(batch.movers > 0, -1, 1).astype(scoring.dtype)
    finished = np.flatnonzero(batch.movers == FINISHED_NODE)
    parts = {"sides": sides, "edges": batch.first_edge.astype(places.dtype), "places": places}
    if isinstance(points := scoring.levels, Points):

        def worth(payoffs: Payoffs) -> int:
            return (points.level(payoffs) << points.total_bits) + points.total(payoffs)

        sides[finished] = _mapped(batch.entries[finished], job.expander.endings, worth) + (
            points.most_total or 0
        )
        parts["gains"] = _mapped(batch.rewards, job.expander.rewards, points.level)
        parts["shares"] = _mapped(batch.rewards, job.expander.rewards, points.total)
    else:
        sides[finished] = _mapped(batch.entries[finished], job.expander.endings, points.level)
    return Request(children, tuple(job.put(f"{name}.{kind}", part) for kind, part in parts.items()))


def respond(job: Job, name: str, keys_block: Block, scores_block: Block, requested: list[BlockRows]) -> Block:
    """The scores of the requested keys, all of which lie in this shard."""
    keys, scores, wanted = job.get(keys_block), job.get(scores_block), job.exchange.joined(requested)
    found, bits = np.empty(len(wanted), scores.dtype), _table_bits(keys, 3)
    directory, pieces = np.zeros(1 << bits, np.uint32), _bounds(_lengths(requested))
    missing = shard_kernels.look_up.compiled(keys, scores, wanted, *pieces, bits, directory, found)
    if missing >= 0:
        raise Suspect(wanted[missing].tolist())
    return job.put(name, found)


def back_up(
    job: Job,
    name: str,
    asked: Request,
    responses: list[BlockRows],
    scoring: ScoreFormat,
    backup: Backup,
    before: Block | None = None,
) -> tuple[Block, bool]:
    """A shard's scores, and whether they differ from those `before`."""
    sides, first_edge, places, *rewards = map(job.get, asked.parents)
    flip = -1 if job.expander.merged and job.expander.rules.players == 2 else 1
    found = job.exchange.joined(responses) if responses else np.empty(0, scoring.dtype)
    scores = np.empty(len(sides), scoring.dtype)
    if backup is Backup.CAN_GO_ON:
        # Only the shard's own tier was asked about, and its children come first.
        going_on = np.cumsum(np.append(0, np.pad(found != 0, (0, len(places) - len(found))).take(places)))
        scores[:] = np.diff(going_on.take(first_edge)) > 0
    elif isinstance(scoring.levels, Points):
        (gains, shares), total_bits = rewards, scoring.levels.total_bits
        if not shard_kernels.back_up_points.compiled(
            sides, first_edge, places, found, gains, shares, flip, scoring.shift, total_bits, scores
        ):
            raise NotLayered
    elif scoring.most_grundy is None:
        quickest_tie = backup is not Backup.FIRST_TIE
        shard_kernels.back_up.compiled(
            sides, first_edge, places, found, flip, scoring.shift, quickest_tie, scores
        )
        if backup is Backup.NO_TIES:
            scores[scores >> scoring.shift == 0] = scoring.endless_score
    else:
        seen_by = np.full(scoring.most_grundy + 1, -1)
        shard_kernels.back_up_grundy.compiled(first_edge, places, found, scoring.shift, seen_by, scores)
    return job.put(name, scores), before is not None and not np.array_equal(scores, job.get(before))


def initial_scores(job: Job, name: str, rows: int, scoring: ScoreFormat) -> Block:
    """Scores that say "endless", which is where each position begins."""
    return job.put(name, np.full(rows, scoring.endless_score, scoring.dtype))


def has_any(job: Job, block: Block) -> bool:
    return bool(job.get(block).any())


def copy(job: Job, block: Block, name: str) -> Block:
    return job.put(name, job.get(block))


def renamed(job: Job, workers: Workers, blocks: Sequence[Block], names: Sequence[str]) -> list[Block]:
    """Not a task: the originals go only once every copy is safely made."""
    copies = list(workers.run(copy, list(zip(blocks, names, strict=True))))
    for block in blocks:
        job.drop(block)
    return copies


def find_parent(job: Job, block: Block, child: list[int]) -> list[int] | None:
    keys = job.get(block)
    batch = job.expander.expand(keys)
    edges = np.flatnonzero((batch.children == child).all(axis=1))
    return keys[batch.first_edge.searchsorted(edges[0], "right") - 1].tolist() if len(edges) else None


def _listed(job: Job, block: Block, keys: Ints, batch: Batch) -> ListedShard:
    expander, form = job.expander, job.expander.form
    finished = batch.movers == FINISHED_NODE
    if np.count_nonzero(batch.movers < 0) > np.count_nonzero(finished):
        raise NotLayered
    states = len(_distinct(keys, [len(keys)], form.length) if form.by_seat else keys)
    children, _ = _partition(job, f"{block.name}.children", batch)
    endings = frozenset(expander.endings[entry] for entry in used_entries(batch.entries[finished]))
    rewards = frozenset(expander.rewards[entry] for entry in used_entries(batch.rewards))
    return ListedShard(
        block, states, children, endings, rewards, int(np.diff(batch.first_edge).max(initial=0))
    )


def used_entries(entries: Ints) -> list[int]:
    used: list[int] = np.flatnonzero(np.bincount(entries)).tolist()
    return used


def _mapped(entries: Ints, table: Sequence[Payoffs], number: Callable[[Payoffs], int]) -> Ints:
    """A number for each entry. The table may also have entries from plays that are not part of this solve."""
    numbers = np.zeros(len(table), np.int64)
    for entry in used_entries(entries):
        numbers[entry] = number(table[entry])
    return numbers.take(entries)


def _distinct(rows: Ints, lengths: list[int], width: int) -> Ints:
    bits, keys = _table_bits(rows, 1.5), np.empty_like(rows)
    table = np.zeros((1 << bits) + len(rows), np.uint32)
    return keys[: shard_kernels.sorted_distinct.compiled(rows, *_bounds(lengths), width, bits, table, keys)]


def _lengths(pieces: list[BlockRows]) -> list[int]:
    return [piece.stop - piece.start for piece in pieces]


def _bounds(lengths: list[int]) -> tuple[Ints, Ints]:
    ends = np.cumsum(lengths, dtype=np.int64)
    return ends - lengths, ends


def _table_bits(rows: Ints, room: float) -> int:
    """The size of a table with `room` slots for each row of an average slice."""
    if not len(rows):
        return 0
    slices = ((int(rows[:, 0].max()) - int(rows[:, 0].min())) >> (64 - SLICE_BITS)) + 1
    return int(room * len(rows) / slices).bit_length()


def _partition(job: Job, name: str, batch: Batch) -> tuple[Partition, Ints]:
    """Sort the children for their shards. Also gives the row where each edge's child went."""
    tiers, groups = _groups(batch.tiers)
    starts = np.zeros((len(tiers) << SLICE_BITS) + 1, np.uint32)
    places, ordered = np.empty(len(batch.children), np.uint32), np.empty_like(batch.children)
    shard_kernels.partition.compiled(batch.children, groups, starts, places, ordered)
    by_tier = {tier: starts[n << SLICE_BITS : ((n + 1) << SLICE_BITS) + 1] for n, tier in enumerate(tiers)}
    reached = {tier: own for tier, own in by_tier.items() if own[0] < own[-1]}
    return Partition(job.exchange.put(name, ordered), reached), places


def _groups(tiers: Ints) -> tuple[list[int], Ints]:
    """Some tiers in order, and the place among them of each given one; no places if all are the same."""
    if not len(tiers):
        return [], tiers
    low, high = int(tiers.min()), int(tiers.max())
    if high - low < WIDEST_SPAN_OF_TIERS_UNSORTED:
        return list(range(low, high + 1)), tiers[:0] if low == high else tiers - low
    distinct, places = np.unique(tiers, return_inverse=True)
    return distinct.tolist(), places

"""The work on one shard. Tasks meet only through the stores, so any thread or machine can run any."""

from typing import NamedTuple

import numpy as np
from attrs import frozen

from gamesolve.compiled.expander import Batch, Expander, Suspect
from gamesolve.kernels import Ints
from gamesolve.layers import shard_kernels
from gamesolve.layers.layer import SLICE_BITS, Scoring
from gamesolve.layers.store import Block, Piece, Store
from gamesolve.rules.numbers import Payoffs

_FEW_TIERS = 64


@frozen(eq=False)
class Job:
    expander: Expander
    layers: Store
    mail: Store
    """For what one phase leaves for the next."""


class Parcel(NamedTuple):
    """The children of one shard, ordered by tier and then by slice."""

    block: Block
    starts: dict[int, Ints]
    """For each tier reached, the row where each slice begins, and where the last ends."""

    def piece(self, tier: int, shard: int, shards: int) -> Piece:
        starts, slices = self.starts[tier], (1 << SLICE_BITS) // shards
        return Piece(self.block, int(starts[shard * slices]), int(starts[(shard + 1) * slices]))


class Expanded(NamedTuple):
    keys: Block
    states: int
    children: Parcel
    endings: frozenset[Payoffs]
    most_moves: int


class Questions(NamedTuple):
    """A shard's children, and what is needed to match their scores to their parents."""

    children: Parcel
    parents: tuple[Block, ...]
    """Each parent's side or level, each parent's first edge, and each edge's row among the children."""


def gather(job: Job, name: str, arrivals: list[Piece], sample: int) -> Expanded:
    """Make a shard from the children that fall in it, and expand it."""
    keys = _distinct(job.mail.joined(arrivals), _lengths(arrivals), job.expander.form.width).copy()
    return expand(job, job.layers.put(f"{name}.keys", keys), sample, keys)


def expand(job: Job, block: Block, sample: int, keys: Ints = None) -> Expanded:
    keys, form = job.layers.get(block) if keys is None else keys, job.expander.form
    states = len(_distinct(keys, [len(keys)], form.length) if form.by_seat else keys)
    batch = job.expander.expand(keys, sample)
    children, _ = _post(job, f"{block.name}.children", batch)
    most_moves = int(np.diff(batch.first_edge).max(initial=0))
    return Expanded(block, states, children, frozenset(batch.endings.values()), most_moves)


def ask(job: Job, block: Block, scoring: Scoring) -> Questions:
    batch = job.expander.expand(job.layers.get(block))
    children, places = _post(job, f"{block.name}.questions", batch)
    levels = np.ones(max(batch.endings, default=0) + 1, np.int32)
    for entry, payoffs in batch.endings.items():
        levels[entry] = scoring.levels.level(payoffs)
    sides: Ints = levels.take(batch.entries)
    if not job.expander.merged:
        sides[batch.codes > 0] = -1
    parts = {"sides": sides, "edges": batch.first_edge, "places": places}
    return Questions(
        children, tuple(job.mail.put(f"{block.name}.{name}", part) for name, part in parts.items())
    )


def answer(job: Job, name: str, keys_block: Block, scores_block: Block, questions: list[Piece]) -> Block:
    keys, scores, wanted = (
        job.layers.get(keys_block),
        job.layers.get(scores_block),
        job.mail.joined(questions),
    )
    found, bits = np.empty(len(wanted), scores.dtype), _table_bits(keys, 3)
    directory, pieces = np.zeros(1 << bits, np.uint32), _bounds(_lengths(questions))
    missing = shard_kernels.look_up.compiled(keys, scores, wanted, *pieces, bits, directory, found)
    if missing >= 0:
        raise Suspect(wanted[missing].tolist())
    return job.mail.put(name, found)


def settle(job: Job, name: str, parents: tuple[Block, ...], answers: list[Piece], scoring: Scoring) -> Block:
    sides, first_edge, places = map(job.mail.get, parents)
    found = job.mail.joined(answers) if answers else np.empty(0, scoring.dtype)
    scores = np.empty(len(sides), scoring.dtype)
    if scoring.most_grundy is None:
        flip = -1 if job.expander.merged and job.expander.rules.players == 2 else 1
        shard_kernels.back_up.compiled(sides, first_edge, places, found, flip, scoring.shift, scores)
    else:
        seen_by = np.full(scoring.most_grundy + 1, -1)
        shard_kernels.back_up_grundy.compiled(first_edge, places, found, scoring.shift, seen_by, scores)
    return job.layers.put(name, scores)


def find_parent(job: Job, block: Block, child: list[int]) -> list[int] | None:
    keys = job.layers.get(block)
    batch = job.expander.expand(keys)
    edges = np.flatnonzero((batch.children == child).all(axis=1))
    return keys[batch.first_edge.searchsorted(edges[0], "right") - 1].tolist() if len(edges) else None


def _distinct(rows: Ints, lengths: list[int], width: int) -> Ints:
    bits, keys = _table_bits(rows, 1.5), np.empty_like(rows)
    table = np.zeros((1 << bits) + len(rows), np.uint32)
    return keys[: shard_kernels.sorted_distinct.compiled(rows, *_bounds(lengths), width, bits, table, keys)]


def _lengths(pieces: list[Piece]) -> list[int]:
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


def _post(job: Job, name: str, batch: Batch) -> tuple[Parcel, Ints]:
    """Sort the children for their shards. Also gives the row where each edge's child went."""
    tiers, groups = _groups(batch.tiers)
    starts = np.zeros((len(tiers) << SLICE_BITS) + 1, np.uint32)
    places, ordered = np.empty(len(batch.children), np.uint32), np.empty_like(batch.children)
    shard_kernels.partition.compiled(batch.children, groups, starts, places, ordered)
    by_tier = {tier: starts[n << SLICE_BITS : ((n + 1) << SLICE_BITS) + 1] for n, tier in enumerate(tiers)}
    reached = {tier: own for tier, own in by_tier.items() if own[0] < own[-1]}
    return Parcel(job.mail.put(name, ordered), reached), places


def _groups(tiers: Ints) -> tuple[list[int], Ints]:
    """Some tiers in order, and the place among them of each given one; no places if all are the same."""
    if not len(tiers):
        return [], tiers
    low, high = int(tiers.min()), int(tiers.max())
    if high - low < _FEW_TIERS:
        return list(range(low, high + 1)), tiers[:0] if low == high else tiers - low
    distinct, places = np.unique(tiers, return_inverse=True)
    return distinct.tolist(), places

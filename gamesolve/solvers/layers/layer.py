"""A solved game as layers: sorted keys in shards, and a score for each key."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Final

import numpy as np
from attrs import frozen

from gamesolve.arrays import Ints
from gamesolve.compiler.keys import KeyForm
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.layers.store import Block, BlockRows, Store
from gamesolve.solvers.levels import Levels, Points

SLICE_BITS: Final = 10
"""Keys fall into this many bits' worth of equal slices by hash. A shard is a run of slices."""


@frozen(kw_only=True)
class Layer:
    """The positions of one tier. The number of shards is a power of 2, and keys ascend through them."""

    tier: int
    keys: tuple[Block, ...]
    scores: tuple[Block, ...] = ()
    states: int
    """Distinct states, whoever is to move."""
    seats: tuple[int, ...]
    """The seats that may be to move here, where they rotate."""
    reaches: tuple[int, ...] = ()
    """The tiers that moves from here lead to."""
    endings: tuple[Payoffs, ...] = ()
    rewards: tuple[Payoffs, ...] = ()
    most_moves: int = 0
    edges: int = 0
    """This and the rest are for games of chance."""
    exits: tuple[Block, ...] = ()
    """The keys in later tiers that moves lead to, until the layer is solved."""
    first_exit: tuple[int, ...] = ()
    """Where those of each tier in `reaches` begin, and where the last end."""
    bounds: tuple[float, ...] = ()

    def shard_of(self, key: Sequence[int]) -> int:
        return ((key[0] + 2**63) * len(self.keys)) >> 64


@frozen(kw_only=True)
class ScoreFormat:
    """A score is a level, shifted left, plus the plies. Plies of all ones mean endless play.

    With `Points`, what two players have still to share lies between the two, plus its bound.
    """

    levels: Levels | Points
    shift: int
    most_grundy: int | None
    """In an impartial game the Grundy value stands in for the level, and this bounds it."""
    endless: Payoffs = ()

    @property
    def dtype(self) -> np.dtype[np.signedinteger] | None:
        """The narrowest type that holds every score; None if there is none."""
        if isinstance(self.levels, Points):
            bound = (self.levels.most_lead + 1) << (self.levels.total_bits + self.shift)
        else:
            bound = (
                (len(self.levels.sizes) - 1 if self.most_grundy is None else self.most_grundy) + 1
            ) << self.shift
        return np.min_scalar_type(-bound) if bound <= 2**62 else None

    @property
    def endless_score(self) -> int:
        return (1 << self.shift) - 1

    def evaluation(self, score: int) -> Evaluation:
        level, plies = divmod(score, 1 << self.shift)
        if score == self.endless_score:
            return Evaluation.endless(self.endless)
        if isinstance(points := self.levels, Points):
            level, total = divmod(level, 1 << points.total_bits)
            return points.evaluation(level, plies, Fraction(total - (points.most_total or 0), points.unit))
        if self.most_grundy is not None:
            return points.evaluation(1 if level else -1, plies, grundy=level)
        return points.evaluation(level, plies)


@frozen(kw_only=True, eq=False, slots=False)
class Layers:
    """Looks positions up by bisection, so that only a few rows are ever read."""

    rules: Rulebook
    form: KeyForm
    layers: Sequence[Layer]
    scoring: ScoreFormat
    store: Store
    tiered: bool = True
    """False if one layer holds every position, whatever its tier."""

    def answers(self) -> Answers:
        return Answers(
            evaluate=self._evaluate,
            states=sum(layer.states for layer in self.layers),
            seats=self._seats,
            seats_alike=self._merged,
            compiled=True,
            layers=lambda _files: self,
        )

    @property
    def may_cycle(self) -> bool:
        return bool(self.scoring.endless)

    @property
    def _merged(self) -> bool:
        return self.rules.rotates and not self.form.by_seat

    @cached_property
    def _by_tier(self) -> dict[int, Layer]:
        return {layer.tier: layer for layer in self.layers}

    def _evaluate(self, position: Position) -> Evaluation | None:
        if (found := self._find(position)) is None:
            return None
        evaluation = self.scoring.evaluation(found[1])
        return evaluation.rotated(position.seat or 0) if self._merged else evaluation

    def _seats(self, state: object) -> list[int]:
        found = [(seat, self._find(Position(state, seat))) for seat in range(self.rules.players)]
        return [seat for seat, place in found if place and seat in place[0].seats]

    def _find(self, position: Position) -> tuple[Layer, int] | None:
        if self.form.key(position) is None and not self.rules.canonical:
            return None
        return self._score(self.rules.representative(position)) or self._score(position)

    def _score(self, position: Position) -> tuple[Layer, int] | None:
        if (key := self.form.key(position)) is None:
            return None
        tier = self.rules.tier or self.form.tier
        if (layer := self._by_tier.get(tier(position.state)) if self.tiered else self.layers[0]) is None:
            return None
        shard = layer.shard_of(key)
        keys, rows = layer.keys[shard], range(layer.keys[shard].shape[0])

        def at(block: Block, row: int) -> Ints:
            return self.store.rows(BlockRows(block, row, row + 1))[0]

        for row in rows[bisect_left(rows, key[0], key=lambda row: int(at(keys, row)[0])) :]:
            if (found := at(keys, row).tolist()) == key:
                return layer, int(at(layer.scores[shard], row))
            if found[0] != key[0]:
                break
        return None

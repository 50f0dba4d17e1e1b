"""What the plain rules say of a position, in the terms that machine code uses: movers, entries and keys."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.compiler import driver
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.refusal import Cause, NotCompilable
from gamesolve.rules.blame import Fault, blaming
from gamesolve.rules.checks.movers import checked_canonical
from gamesolve.rules.lower_bound import bound_hook, read_bound
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE, Rulebook, Stage
from gamesolve.rules.seats import SeatsDiffer, check_ending_turns, check_reward_turns

Result = TypeVar("Result")


class Suspect(Exception):
    """The rules fail at the position whose key is the argument. `Expander.diagnose` says how."""


class DistinctValues(list[Any]):
    """Distinct values, each with its place. Only grows, and may be shared by threads."""

    def __init__(self) -> None:
        super().__init__()
        self._places: dict[Hashable, int] = {}
        self._lock = threading.Lock()

    def place(self, value: Hashable) -> int:
        with self._lock:
            if self._places.setdefault(value, len(self)) == len(self):
                self.append(value)
            return self._places[value]


class PlainExpander:
    """An entry is a place in one of its tables. Only Python adds to those, so their numbers are exact."""

    def __init__(self, rules: Rulebook, form: KeyForm) -> None:
        self.rules, self.form = rules, form
        self.merged = rules.rotates and not form.by_seat
        self.endings, self.rewards = DistinctValues(), DistinctValues()
        self.distributions, self.joints = DistinctValues(), DistinctValues()
        self._canonical = checked_canonical(rules) if rules.canonical else None

    @property
    def has_tiers(self) -> bool:
        return bool(self.rules.tier) or self.form.found_tier is not None

    def tier(self, state: AnyState) -> int:
        return int(self.rules.tier(state)) if self.rules.tier else self.form.tier(state)

    def keys(self, positions: Sequence[Position]) -> Ints:
        return np.array([self.form.key(position) for position in positions], np.int64)

    def position(self, key: Sequence[int]) -> Position:
        seat = int(key[-1]) if self.form.by_seat else 0 if self.merged else None
        return Position(self.form.state(key), seat)

    def children(self, position: Position) -> list[Position]:
        return self._in_python(position, False)[2]

    def require_same_order(self, positions: Sequence[Position]) -> None:
        """For work that picks moves by place. A key forgets the order in which a set or dict was filled."""
        for position in positions:
            if (key := self.form.key(position)) is None:
                continue
            with blaming(position.state):
                own, keyed = (list(self.rules.stage(*each).moves) for each in (position, self.position(key)))
            if own != keyed:
                what = "`moves` follows the order of a set or dict, so the seed would give other plays"
                raise NotCompilable(Cause(what, "Sort the moves."))

    def _guarded(self, key: Ints, work: Callable[..., Result], *arguments: object) -> Result:
        """A fault in the rules becomes `Suspect`, for the caller to report with its line of play."""
        try:
            return work(self.position(key), *arguments)
        except (SeatsDiffer, NotCompilable, MemoryError):
            raise
        except Exception as error:
            raise Suspect(key.tolist()) from error

    def _answer(self, position: Position, kind: int, step: int) -> list[int] | None:
        """What the codebook must say of some words of this kind. None if Python would not have asked."""
        stage = self.rules.stage(*position)
        if kind == driver.REWARD and step < len(stage.moves):
            return [self._reward_entry(position.state, stage.moves[step], stage.mover)]
        mover, entry = self._node(position, stage)
        if kind == driver.REWARD or (mover == FINISHED_NODE) != (kind != driver.ARRANGEMENT):
            return None
        if mover == FINISHED_NODE:
            return [entry]
        written = list(offered := self.rules.offered(position.state))
        if stage.mover == CHANCE_NODE and self.rules.probability and isinstance(offered, Mapping):
            self._require_chances(offered)
        if list(stage.moves) == written:
            return [mover, entry, len(written), *range(len(written))]
        # A move that is offered twice may have two probabilities, so its place cannot be told.
        is_weighted = stage.mover == CHANCE_NODE and not self.rules.probability
        if not is_weighted and any(written.count(move) != 1 for move in stage.moves):
            raise NotCompilable(Cause("`moves` offers a move twice", "Offer each once."))
        return [mover, entry, len(stage.moves), *map(written.index, stage.moves)]

    def _require_chances(self, offered: Mapping[object, object]) -> None:
        """Machine code takes a mapping to give the chances, and does not ask `probability`."""
        try:
            self.rules.variant().distribution(list(offered.values()))
        except Fault:
            what = "at a chance state, `moves` returns a mapping whose values are not chances"
            raise NotCompilable(Cause(what, "Return a list of its keys.")) from None

    def _node(self, position: Position, stage: Stage) -> tuple[int, int]:
        """A position's mover and entry, as the graph has them."""
        if stage.payoffs is not None:
            if self.merged:
                check_ending_turns(self.rules, position.state, stage.payoffs)
            return FINISHED_NODE, self.endings.place(stage.payoffs)
        if stage.is_random:
            return CHANCE_NODE, self.distributions.place(stage.probabilities)
        if stage.options:
            return SIMULTANEOUS_NODE, self.joints.place(
                (tuple(map(len, stage.options)), tuple((stage.held or {}).items()))
            )
        return stage.mover, 0

    def _reward_entry(self, state: AnyState, move: object, mover: int) -> int:
        assert self.rules.reward
        points: Payoffs = self.rules.rewards(written := self.rules.reward(state, move), mover)
        if self.merged:
            check_reward_turns(self.rules, written, points)
        return self.rewards.place(points)

    def _in_python(
        self, position: Position, shallow: bool
    ) -> tuple[int, int, list[Position], list[int], list[int]]:
        rules, state = self.rules, position.state
        if shallow and (not rules.outcome or rules.outcome(state) is None):
            bound = read_bound(at_least(state)) if (at_least := bound_hook(rules)) else 0
            return rules.mover(state) if position.seat is None else position.seat, bound, [], [], []
        stage = rules.stage(*position)
        children = [rules.play(position, move) for move in stage.moves]
        if self._canonical:
            children = [child._replace(state=self._canonical(child.state)) for child in children]
        for child in children:
            rules.check_hashable(child.state, "state")
            if rules.tier:
                rules.check_tiers(state, child.state)
        rewards = [
            self._reward_entry(state, move, stage.mover) for move in (stage.moves if rules.reward else ())
        ]
        tiers = [self.tier(child.state) for child in (children if self.has_tiers else ())]
        if not all(-(2**63) <= tier < 2**63 for tier in tiers):
            raise NotCompilable(Cause("`tier` does not fit 64 bits", "Give smaller numbers."))
        return *self._node(position, stage), children, rewards, tiers

"""Finding a game's turns, tiers and order from random plays. A plan is a guess, which every move tests."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import inf
from statistics import fmean

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.compiler.shapes import Shape
from gamesolve.compiler.tiers import AT_LEAST, VALUE, Measure, Term, counts_over, leaves
from gamesolve.crossovers import STATES_WORTH_A_TURN
from gamesolve.graph.turns.expansion import expand_turns
from gamesolve.graph.turns.plan import WIDEST_COUNT, Misplanned, Plan, measures, width
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FINISHED_NODE

_PLAYS, _LONGEST_PLAY = 64, 1000
_TURNS_TRIED = 6
_MOST_EDGES_IN_A_TURN = 50_000
"""A query works through a turn in Python."""
_FEWEST_RISES = _PLAYS // 8
"""A count that rises less often than this may fall too, though no play has shown it."""
_POINTS_OF_NO_RETURN = 4
"""The most that are used at each end of a field."""
_MOST_TIERS = 128


class Planner:
    def __init__(self, expander: Expander, root: Position) -> None:
        self.expander, self._refuted = expander, set[int]()
        self.totals: set[object] = set()
        """What the seats got between them, in each play that ended."""
        self._has_choices = False
        self._before, self._after = self._random_moves(expander.keys([root]))
        self.edges_in_a_turn = inf
        """The mean. It is infinite unless there are choices, and turns that are worth having."""
        self.plan = self._planned()

    def learn(self, plan: Plan, fault: Misplanned) -> None:
        """Plan again, after a plan was broken."""
        if fault.args:
            before, after = fault.args
            self._before, self._after = np.vstack([self._before, before]), np.vstack([self._after, after])
        else:
            self._refuted.add(plan.scratch)
        self.plan = self._planned()

    def _random_moves(self, root: Ints) -> tuple[Ints, Ints]:
        """The keys before and after each move. A fault ends the plays, and is met again when listing."""
        expander, dice = self.expander, np.random.default_rng(0)
        keys, scored = root.repeat(_PLAYS, axis=0), np.zeros(_PLAYS, object)
        before, after = [root], [root]
        with suppress(Suspect):
            while len(keys) and len(before) < _LONGEST_PLAY:
                batch = expander.expand(keys)
                self._has_choices |= bool((batch.movers >= 0).any())
                goes_on = batch.movers != FINISHED_NODE
                for total, entry in zip(scored[~goes_on], batch.entries[~goes_on], strict=True):
                    self.totals.add(total + sum(expander.endings[entry]))
                edges = dice.integers(batch.first_edge[:-1][goes_on], batch.first_edge[1:][goes_on])
                before.append(keys[goes_on])
                after.append(keys := batch.children[edges])
                scored = scored[goes_on]
                if len(batch.rewards):
                    scored += np.array([sum(expander.rewards[each]) for each in batch.rewards[edges]], object)
        return np.concatenate(before), np.concatenate(after)

    def _planned(self) -> Plan:
        form = self.expander.form
        shape: Shape = form.codec  # type: ignore[assignment]
        fields = list(_fields(shape))
        scratch, rest = self._scratch(fields)
        fields = [each for each in fields if not scratch >> each.offset & 1]
        counts = self._never_falling(shape, fields, scratch)
        reached = np.unique(measures([term for count in counts for term in count], self._after))
        shift = next(bits for bits in range(64) if len(np.unique(reached >> bits)) <= _MOST_TIERS)
        return Plan(
            scratch=scratch, rest=rest, counts=counts, shift=shift, fields=self._ordered(fields, counts)
        )

    def _scratch(self, fields: Sequence[Term]) -> tuple[int, int]:
        """The scratch bits and their rest. Of those that make turns, these leave the fewest to store."""
        before, after = (
            np.array([measures((field,), keys) for field in fields]).reshape(len(fields), len(keys))
            for keys in (self._before, self._after)
        )
        changes, candidates = before != after, {}
        for kept in changes[changes.any(axis=1)]:
            if (resting := _at_rest_after(kept, changes, after)) is not None:
                scratch, stored = resting
                values = after[:, stored.argmax()].tolist()
                mask = sum((1 << fields[each].bits) - 1 << fields[each].offset for each in scratch)
                candidates[mask, sum(values[each] << fields[each].offset for each in scratch)] = stored
        self.edges_in_a_turn = inf
        for (mask, rest), stored in sorted(candidates.items(), key=lambda each: each[1].sum()):
            if mask not in self._refuted:
                with suppress(Misplanned, Suspect):
                    self._try_turns(
                        Plan(scratch=mask, rest=rest, counts=(), shift=0, fields=()), self._after[stored]
                    )
                    return mask, rest
        return 0, 0

    def _try_turns(self, plan: Plan, owners: Ints) -> None:
        tried = owners[:: len(owners) // _TURNS_TRIED + 1, None]
        turns = [expand_turns(self.expander, plan, owner, _MOST_EDGES_IN_A_TURN).turns for owner in tried]
        if self._has_choices and fmean(len(each.movers) for each in turns) >= STATES_WORTH_A_TURN:
            self.edges_in_a_turn = fmean(len(each.targets) for each in turns)

    def _steps(self, count: Measure) -> Ints:
        """Whether each move raises a count (1) or lowers it (-1)."""
        return np.sign(measures(count, self._after) - measures(count, self._before)).astype(np.int8)

    def _never_falling(self, shape: Shape, fields: Sequence[Term], scratch: int) -> list[Measure]:
        """Sums over like fields, single fields, and the points of no return of those that go both ways."""
        codes = map(self.expander.form.code, self._after[:: len(self._after) // 50 + 1].tolist())
        counts = [
            count
            for count in counts_over(shape, list(codes))
            if width(count) <= WIDEST_COUNT
            and all(term.bits and not scratch >> term.offset & 1 for term in count)
        ]
        for field in fields:
            before, after = measures([field], self._before), measures([field], self._after)
            counts.append((field,))
            if (after < before).any() and (after > before).any():
                above = np.unique(after[after > before[after < before].max()])[:_POINTS_OF_NO_RETURN]
                below = np.unique(after[after < before[after > before].min()])[-_POINTS_OF_NO_RETURN:] + 1
                counts += [(field._replace(digit=AT_LEAST - int(least)),) for least in (*above, *below)]
        found = []
        for count in dict.fromkeys(counts):
            steps = self._steps(count)
            if abs(net := int(steps.sum())) == np.count_nonzero(steps) >= _FEWEST_RISES:
                found.append(count if net > 0 else _negated(count))
        return found

    def _ordered(self, fields: Sequence[Term], counts: Sequence[Measure]) -> list[Measure]:
        """Next comes the field that most surely goes one way, on the moves that change no earlier one."""
        left, found = {field: self._steps((field,)) for field in fields}, []
        is_level = ~np.any([np.zeros(len(self._after)), *map(self._steps, counts)], axis=0)
        while left:
            left = {field: steps[is_level] for field, steps in left.items()}
            best = max(left, key=lambda field: abs(left[field].sum()) / (np.count_nonzero(left[field]) + 2))
            steps = left.pop(best)
            found.append((best,) if steps.sum() >= 0 else _negated((best,)))
            is_level = steps == 0
        return found


def _fields(shape: Shape) -> Iterator[Term]:
    """Runs of bits that cover a code, and do not cross from one part of the state into another."""
    ends = {0, shape.bits}
    for leaf, offset in leaves(shape, 0):
        ends |= {offset, offset + leaf.bits}
    for low, high in pairwise(sorted(ends)):
        for offset in range(low, high, WIDEST_COUNT):
            yield Term(1, offset, min(WIDEST_COUNT, high - offset), VALUE)


def _at_rest_after(ends: Ints, changes: Ints, after: Ints) -> tuple[list[int], Ints] | None:
    """The most scratch fields there can be if these moves end turns, and the moves that leave them at rest.

    Scratch fields are alike after all moves that end turns, and a move that changes any other ends one.
    """
    while True:
        rest = after[:, ends.argmax(), None]
        is_scratch = (after[:, ends] == rest).all(axis=1) & changes.any(axis=1)
        if not is_scratch.any():
            return None
        if not (more := changes[~is_scratch].any(axis=0) & ~ends).any():
            return np.flatnonzero(is_scratch).tolist(), (after == rest)[is_scratch].all(axis=0)
        ends = ends | more


def _negated(count: Measure) -> Measure:
    return tuple(term._replace(weight=-term.weight) for term in count)

"""Whether the states that a solver takes for one have one future: those that are equal, or symmetric.

This runs in every solve, so it only glances at each position. A `Walk` gives the verdict on what looks wrong.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import takewhile
from typing import Any, Final

from gamesolve.rules.checks.anatomy import anatomy, hides_nothing, is_plain, reordered
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.plays import Played
from gamesolve.rules.checks.snapshot import Snapshot, Step, glance, is_renamed
from gamesolve.rules.checks.symmetry import Symmetry
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.protocol import Position

_MOST_LOOK_ALIKES: Final = 8
"""Of one position. A state that keeps its history has as many as there are lines of play to it."""


class Merges:
    """Its methods raise a `RulesError` for equal states that differ. `symmetry` gathers other suspects."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._rules = walk, walk.rules
        self.symmetry = Symmetry(walk)
        self.met_look_alikes = False
        """Whether some play has met two states that are equal and yet differ inside."""
        self._first_visits: dict[Any, Played] = {}
        self._first_snapshots: dict[Position, Snapshot | None] = {}

    def breadth_first(self, budget: Budget) -> bool:
        """Test the nearest positions, and their look-alikes. True if that was the whole game."""
        root = Played(self._rules, self._walk.root.position)
        queue, look_alikes = deque([root]), deque[Played]()
        met = defaultdict(set, {root.position: {self._inside_but_for_order(root.position)}})
        while (queue or look_alikes) and budget:
            visit = (queue or look_alikes).popleft()
            for step in () if self._walk.is_overgrown(visit) else self._test(visit, budget):
                insides, inside = met[step.following], self._inside_but_for_order(step.following)
                if inside not in insides and len(insides) < _MOST_LOOK_ALIKES:
                    (look_alikes if insides else queue).append(visit.by(step))
                    insides.add(inside)
        return not queue and not look_alikes and max(map(len, met.values())) < _MOST_LOOK_ALIKES

    def along(self, play: list[Played], budget: Budget) -> None:
        """Test a play to its end, unless time runs out, beside other ways to the same positions."""
        others: list[Played] = []
        for visit in takewhile(lambda _: not budget.is_overdue, play):
            children = list(map(visit.by, self._test(visit, budget)))
            # What an equal state hides may tell only much later, so a twin is followed while it differs.
            twin = next(self._twins(visit, others), None)
            others = list(map(twin.by, self._test(twin, budget))) if twin else []
            self.met_look_alikes |= bool(twin)
            for child in children:
                self._first_visits.setdefault(child.position.state, child)
            # A play may step over the one state that `canonical` moves.
            if self._rules.canonical and not self.symmetry.is_moved(visit.position):
                for child in filter(lambda each: self.symmetry.is_moved(each.position), children):
                    self._test(child, budget)
                    break

    def _test(self, visit: Played, budget: Budget) -> Iterable[Step]:
        """Hold a position against the first that was equal to it, and give its moves."""
        position = visit.position
        budget.spend(snapshot := self._glance(position))
        if snapshot is None:
            return []
        first = self._first_visits.setdefault(position.state, visit)
        if not (hides_nothing(position.state) and (first is visit or hides_nothing(first.position.state))):
            if first.position.state is not position.state:
                # Solvers take a state to be the same whoever is to move, so it is compared across seats too.
                if position not in self._first_snapshots:
                    self._first_snapshots[position] = self._glance(
                        position._replace(state=first.position.state)
                    )
                self._compare(first, self._first_snapshots[position], visit, snapshot)
            elif (twin := reordered(position.state)) is not position.state:
                # Play may never give a set in another order, but machine code or a save will.
                other = copy(visit)
                other.position = position._replace(state=twin)
                self._compare(visit, snapshot, other, self._glance(other.position))
        self.symmetry.add(visit, snapshot)
        return snapshot.steps.values()

    def _compare(self, first: Played, known: Snapshot | None, second: Played, found: Snapshot | None) -> None:
        if known and found and known != found and not is_renamed(known, found):
            self._walk.examine(first)
            self._walk.examine(second)

    def _glance(self, position: Position) -> Snapshot | None:
        """A rule that fails is for the solver to report, with the shortest line, if it ever goes there."""
        with suppress(Exception):
            return glance(self._rules, position)
        return None

    def _twins(self, visit: Played, candidates: Iterable[Played]) -> Iterator[Played]:
        """Other visits to a position, whose states are equal to this one's and yet differ inside."""
        if (inside := self._inside(visit.position)) is not None:
            first = self._first_visits.get(visit.position.state, visit)
            for other in (*candidates, *_transpositions(visit), first):
                if (
                    other is not visit
                    and other.position == visit.position
                    and self._inside(other.position) != inside
                ):
                    yield other

    def _inside_but_for_order(self, position: Position) -> Hashable:
        """The orders of a set are too many to follow each, and `_test` tries another anyway."""
        state = position.state
        if is_plain(state) or hides_nothing(state):
            return None
        return anatomy(state, self._rules.game, sets_in_order=False)

    def _inside(self, position: Position) -> Hashable:
        return None if hides_nothing(position.state) else anatomy(position.state, self._rules.game)


def _transpositions(visit: Played) -> Iterator[Played]:
    """Where the last two or three moves lead in reverse order. Plays of a large game seldom meet by luck."""
    earlier, moves = visit, list[Any]()
    while len(moves) < 3 and isinstance(earlier.parent, Played):
        moves.append(earlier.move)
        other = earlier = earlier.parent
        with suppress(Exception):
            for move in moves if len(moves) > 1 else ():
                legal = visit.rules.stage(*other.position).moves
                if type(legal) is not tuple or move not in legal:
                    break
                other = other.after(move)
        if other.depth == visit.depth:
            yield other

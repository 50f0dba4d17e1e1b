"""Whether the states that a solver takes for one have one future: those that are equal, or symmetric.

This runs in every solve, so it only glances at each position. A `Walk` gives the verdict on what looks wrong.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import count, islice, takewhile
from typing import Any, Final

from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.plays import Played
from gamesolve.rules.checks.snapshot import MOST_MOVES_TRIED, Snapshot, Step, glance, is_renamed, points_of
from gamesolve.rules.checks.symmetry import Symmetry
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.mutable.anatomy import anatomy, hides_nothing, is_same_inside, key_orders, reordered
from gamesolve.rules.mutable.frozen import sharing
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE, Stage

_ORDERS_AT_AN_END: Final = 16
_MOST_LOOK_ALIKES: Final = 8
"""Of one position. A state that keeps its history has as many as there are lines of play to it."""


class Merges:
    """Its methods raise a `RulesError` for equal states that differ. `symmetry` gathers other suspects."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._rules = walk, walk.rules
        self.symmetry = Symmetry(walk)
        self.met_look_alikes = False
        """Whether some play has met two states that are equal and yet differ inside."""
        self._steady_orders = key_orders(walk.root.position.state) if walk.rules.seam else ()
        self._turns = count(1)
        self._first_visits: dict[Any, Played] = {}
        self._first_snapshots: dict[Position, Snapshot | None] = {}
        self._representative = cache(walk.rules.canonical) if walk.rules.canonical else None
        self._representatives_offers = cache(self._offers_at)

    def breadth_first(self, budget: Budget, most_states: float = float("inf")) -> bool:
        """Test every merger among the nearest positions. True if that was the whole game.

        It gives up on finding more states than `most_states`, of which those that are symmetric count as one.
        """
        root, rules = Played(self._rules, self._walk.root.position), self._rules
        queue, look_alikes = deque([root]), deque[Played]()
        self._first_visits.setdefault(root.position.state, root)
        # Only in a partizan game do the moves depend on the seat.
        by_seat = rules.partizan is not None
        met: defaultdict[int | None, dict[Any, Any]] = defaultdict(dict)
        met[root.position.seat if by_seat else None][root.position.state] = root.position.state
        insides: dict[Any, set[Hashable]] = {}
        merged: set[Any] = set()
        while (queue or look_alikes) and budget and len(merged) <= most_states:
            visit = (queue or look_alikes).popleft()
            known = met[rules.next_seat(visit.position.seat) if by_seat else None]
            for move, child in () if self._walk.is_overgrown(visit) else self._screen(visit, budget):
                # Whatever fails here is for the solver to report.
                try:
                    if (first := known.get(child, known)) is known:
                        known[child] = child
                        queue.append(following := visit.after(move))
                        self._first_visits.setdefault(child, following)
                        merged.add(self._representative(child) if self._representative else child)
                    elif first is not child and not self._is_same_inside(first, child):
                        seen = insides.get(child) or insides.setdefault(child, {self._but_for_order(first)})
                        if (
                            len(seen) < _MOST_LOOK_ALIKES
                            and (inside := self._but_for_order(child)) not in seen
                        ):
                            seen.add(inside)
                            look_alikes.append(visit.after(move))
                except Exception:
                    continue
        return (
            not queue and not look_alikes and all(len(seen) < _MOST_LOOK_ALIKES for seen in insides.values())
        )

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

    def _screen(self, visit: Played, budget: Budget) -> Iterable[tuple[Any, Any]]:
        """Each move with the state that it leads to. The slower `_test` is kept for what looks wrong."""
        position, state = visit.position, visit.position.state
        with suppress(Exception):
            stage, children = self._expand(position)
            expected = []
            first = self._first_visits[state].position.state
            if (twin := self._reordered(state) if first is state else first) is not state:
                expected.append(self._offers_at(position._replace(state=twin)))
            if self._representative and (twin := self._representative(state)) != state:
                expected.append(self._representatives_offers(position._replace(state=twin)))
            if all(each == self._offers(position, stage, children) for each in expected):
                budget.spend_moves(len(stage.moves))
                return zip(stage.moves, children, strict=False)
        return [(step.move, step.following.state) for step in self._test(visit, budget)]

    def _expand(self, position: Position) -> tuple[Stage, list[Any]]:
        stage, state, play = self._rules.stage(*position), position.state, self._rules.following
        return stage, [play(state, move) for move in stage.moves] if len(
            stage.moves
        ) <= MOST_MOVES_TRIED else []

    def _offers_at(self, position: Position) -> Hashable:
        return self._offers(position, *self._expand(position))

    def _offers(self, position: Position, stage: Stage, children: list[Any]) -> Hashable:
        """Two positions that agree in this are alike, one move deep. Some that are alike do not."""
        rules = self._rules
        ends = map(self._representative, children) if self._representative else children
        columns: list[Iterable[Any]] = [stage.moves] if stage.mover == SIMULTANEOUS_NODE else []
        if rules.reward or rules.discount is None or stage.probabilities:
            columns.append(points_of(rules, position.state, stage, place) for place in range(len(children)))
        offered = Counter(zip(ends, *columns, strict=False)).items() if columns else ends
        return stage.mover, stage.payoffs, frozenset(offered)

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
            if first.position.state is position.state or self._rules.seam:
                self._test_other_orders(visit, snapshot)
        self.symmetry.add(visit, snapshot)
        return snapshot.steps.values()

    def _test_other_orders(self, visit: Played, snapshot: Snapshot) -> None:
        """Play may never give a set or a dict in another order, but machine code or a save will."""
        state = visit.position.state
        # A finished state is quick to ask, and is where a tie is most often broken by order.
        more = _ORDERS_AT_AN_END if self._rules.seam and not snapshot.steps else bool(self._rules.seam)
        for turn in (0, *islice(self._turns, more)):
            if (twin := self._reordered(state, turn)) is state:
                return
            other = copy(visit)
            other.position = visit.position._replace(state=twin)
            self._compare(visit, snapshot, other, self._glance(other.position))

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

    def _reordered(self, state: Any, turn: int = 0) -> Any:
        """A copy would not share the parts that the state does."""
        return state if self._rules.seam and sharing(state) else reordered(state, self._steady_orders, turn)

    def _is_same_inside(self, first: Any, second: Any) -> bool:
        return is_same_inside(first, second) and (not self._rules.seam or sharing(first) == sharing(second))

    def _but_for_order(self, state: Any) -> Hashable:
        """The orders of a set or a dict are too many to follow each, and `_test` tries another anyway."""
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
                other = other.after(legal[legal.index(move)])
        if other.depth == visit.depth:
            yield other

"""Whether the states that a solver takes for one have one future: those that are equal, or symmetric.

This runs in every solve, so it only glances at each position. A `Walk` gives the verdict on what looks wrong.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import count, islice, takewhile
from typing import Final

from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.census import may_hide
from gamesolve.rules.checks.look_alikes import LookAlikes
from gamesolve.rules.checks.snapshot import MOST_MOVES_LISTED, Snapshot, glance, is_renamed, points_of
from gamesolve.rules.checks.symmetry import Symmetry
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.mutable.anatomy import anatomy, key_orders, reordered
from gamesolve.rules.mutable.frozen import sharing
from gamesolve.rules.plays import Visit
from gamesolve.rules.protocol import AnyMove, AnyState, Position
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE, Stage

_ORDERS_AT_AN_END: Final = 16


class Merges:
    """Its methods raise a `RulesError` for equal states that differ. `symmetry` gathers other suspects."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._rules = walk, walk.rules
        self.symmetry = Symmetry(walk)
        self.met_look_alikes = False
        """Whether some play has met two states that are equal and yet differ inside."""
        self._steady_orders = key_orders(walk.root.position.state) if walk.rules.seam else ()
        self._turns = count(1)
        self._first_visits: dict[AnyState, Visit] = {}
        self._first_snapshots: dict[Position, Snapshot | None] = {}
        self._representative = cache(walk.rules.canonical) if walk.rules.canonical else None
        self._representatives_offers = cache(self._offers_at)
        self._tried_reordered: set[AnyState] = set()

    def breadth_first(self, budget: Budget, most_states: float = float("inf")) -> bool:
        """Test every merger among the nearest positions. True if that was the whole game.

        It gives up on finding more states than `most_states`, of which those that are symmetric count as one.
        """
        root, rules = self._walk.root, self._rules
        queue, is_whole = deque([root]), True
        self._first_visits.setdefault(root.position.state, root)
        # Only in a partizan game do the moves depend on the seat.
        by_seat = rules.partizan is not None
        met: defaultdict[int | None, dict[AnyState, AnyState]] = defaultdict(dict)
        met[root.position.seat if by_seat else None][root.position.state] = root.position.state
        merged, look_alikes = set[AnyState](), LookAlikes(rules, root.position.state)
        while budget and len(merged) <= most_states:
            if (visit := queue.popleft() if queue else look_alikes.take()) is None:
                return is_whole and look_alikes.are_all_taken
            seat = rules.next_seat(visit.position.seat)
            known = met[seat if by_seat else None]
            if visit.is_overgrown(self._walk.growth):
                is_whole = False
                continue
            moves, children = self._screen(visit, budget)
            is_whole &= len(children) == len(moves)
            for move, child in zip(moves, children, strict=False):
                # Whatever fails here is for the solver to report.
                try:
                    if child not in known:
                        known[child] = child
                        queue.append(following := Visit(rules, Position(child, seat), visit, move))
                        self._first_visits.setdefault(child, following)
                        merged.add(self._representative(child) if self._representative else child)
                except Exception:
                    continue
            look_alikes.add(visit, moves, children, known)
        return False

    def ignores_order(self, position: Position, listed: Stage, children: list[AnyState]) -> bool:
        """Whether a position plainly offers what was listed for it when its sets are in another order."""
        if (twin := self._reordered(position.state)) is position.state:
            return True
        with suppress(Exception):
            offers = self._offers_at(Position(twin, position.seat))
            # What was listed leaves out rewards and chances, so a position that has any is asked again.
            is_as_listed = offers == (listed.mover, listed.payoffs, frozenset(children))
            return is_as_listed or offers == self._offers_at(position)
        return False

    def sample(self, plays: Iterable[list[Visit]], budget: Budget) -> None:
        """Test one play after another, until the budget is spent."""
        for play in takewhile(lambda _: budget, plays):
            self.along(play, budget)

    def along(self, play: list[Visit], budget: Budget) -> None:
        """Test a play to its end, unless time runs out, beside other ways to the same positions."""
        # Late in a play, states may nest more deeply than Python can compare them.
        with suppress(RecursionError):
            self._follow(play, budget)

    def _follow(self, play: list[Visit], budget: Budget) -> None:
        others: list[Visit] = []
        may_have_twins = may_hide([visit.position.state for visit in play])
        for visit in takewhile(lambda _: not budget.is_overdue, play):
            children = self._test(visit, budget)
            # What an equal state hides may tell only much later, so a twin is followed while it differs.
            twin = next(self._twins(visit, others), None) if may_have_twins else None
            others = self._test(twin, budget) if twin else []
            self.met_look_alikes |= bool(twin)
            for child in children:
                self._first_visits.setdefault(child.position.state, child)
            # A play may step over the one state that `canonical` moves.
            if self._rules.canonical and not self.symmetry.is_moved(visit.position):
                for child in filter(lambda each: self.symmetry.is_moved(each.position), children):
                    self._test(child, budget)
                    break

    def _screen(self, visit: Visit, budget: Budget) -> tuple[Sequence[AnyMove], list[AnyState]]:
        """The moves, and the states that they lead to. The slower `_test` is kept for what looks wrong."""
        try:
            stage, children = self._expand(visit.position)
        except Exception:
            budget.spend_moves(0)
            return (), []
        if self._is_plainly_sound(visit.position, stage, children):
            budget.spend_moves(len(children))
        else:
            self._test(visit, budget)
        return stage.moves, children

    def _is_plainly_sound(self, position: Position, stage: Stage, children: list[AnyState]) -> bool:
        """Whether a state offers what the first equal one does, its representative, and itself reordered."""
        state, seat = position
        try:
            expected = []
            first = self._first_visits[state].position.state
            representative = self._representative(state) if self._representative else state
            if first is not state:
                expected.append(self._offers_at(Position(first, seat)))
            elif representative not in self._tried_reordered:
                self._tried_reordered.add(representative)
                if (twin := self._reordered(state)) is not state:
                    expected.append(self._offers_at(Position(twin, seat)))
            if representative is not state and representative != state:
                expected.append(self._representatives_offers(Position(representative, seat)))
            return not expected or expected == [self._offers(position, stage, children)] * len(expected)
        except Exception:
            return False

    def _expand(self, position: Position) -> tuple[Stage, list[AnyState]]:
        stage, state, play = self._rules.stage(*position), position.state, self._rules.following
        moves = stage.moves if len(stage.moves) <= MOST_MOVES_LISTED else ()
        return stage, [play(state, move) for move in moves]

    def _offers_at(self, position: Position) -> Hashable:
        return self._offers(position, *self._expand(position))

    def _offers(self, position: Position, stage: Stage, children: list[AnyState]) -> Hashable:
        """Two positions that agree in this are alike, one move deep. Some that are alike do not."""
        rules = self._rules
        ends = map(self._representative, children) if self._representative else children
        columns: list[Iterable[Hashable]] = [stage.moves] if stage.mover == SIMULTANEOUS_NODE else []
        if rules.reward or rules.discount is None or stage.probabilities:
            columns.append(points_of(rules, position.state, stage, place) for place in range(len(children)))
        offered = Counter(zip(ends, *columns, strict=False)).items() if columns else ends
        return stage.mover, stage.payoffs, frozenset(offered)

    def _test(self, visit: Visit, budget: Budget) -> list[Visit]:
        """Hold a position against the first that was equal to it, and give those that follow it."""
        position = visit.position
        budget.spend(snapshot := self._glance(position))
        if snapshot is None:
            return []
        first = self._first_visits.setdefault(position.state, visit)
        if first.position.state is not position.state:
            # Solvers take a state to be the same whoever is to move, so it is compared across seats too.
            if position not in self._first_snapshots:
                self._first_snapshots[position] = self._glance(position._replace(state=first.position.state))
            self._compare(first, self._first_snapshots[position], visit, snapshot)
        if first.position.state is position.state or self._rules.seam:
            self._test_other_orders(visit, snapshot)
        self.symmetry.add(visit, snapshot)
        return [step.visit_after(visit) for step in snapshot.steps.values()]

    def _test_other_orders(self, visit: Visit, snapshot: Snapshot) -> None:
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

    def _compare(self, first: Visit, known: Snapshot | None, second: Visit, found: Snapshot | None) -> None:
        if known and found and known != found and not is_renamed(known, found):
            self._walk.examine(first)
            self._walk.examine(second)

    def _glance(self, position: Position) -> Snapshot | None:
        """A rule that fails is for the solver to report, with the shortest line, if it ever goes there."""
        with suppress(Exception):
            return glance(self._rules, position)
        return None

    def _twins(self, visit: Visit, candidates: Iterable[Visit]) -> Iterator[Visit]:
        """Other visits to a position, whose states are equal to this one's and yet differ inside."""
        game, first = self._rules.game, self._first_visits.get(visit.position.state, visit)
        inside = anatomy(visit.position.state, game)
        for other in (*candidates, *_transpositions(visit), first):
            is_equal = other is not visit and other.position == visit.position
            if is_equal and anatomy(other.position.state, game) != inside:
                yield other

    def _reordered(self, state: AnyState, turn: int = 0) -> AnyState:
        """A copy would not share the parts that the state does."""
        return state if self._rules.seam and sharing(state) else reordered(state, self._steady_orders, turn)


def _transpositions(visit: Visit) -> Iterator[Visit]:
    """Where the last two or three moves lead in reverse order. Plays of a large game seldom meet by luck."""
    earlier, moves = visit, list[AnyMove]()
    while len(moves) < 3 and earlier.parent:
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

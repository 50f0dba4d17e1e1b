"""A walk over a game's positions, nearest first, that examines each and compares those that are equal."""

from collections import deque
from collections.abc import Callable, Hashable
from itertools import takewhile
from typing import NamedTuple

from gamesolve.errors import RulesError
from gamesolve.progress import report_progress
from gamesolve.rules.blame import Fault, blame, brief, line_text
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.examination import Mutation, examine, inconsistency
from gamesolve.rules.checks.snapshot import Snapshot, ask, difference, is_renamed
from gamesolve.rules.mutable.anatomy import anatomy, differing_fields
from gamesolve.rules.mutable.frozen import is_kept, sharing
from gamesolve.rules.plays import Visit
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.state_size import GrowthLimit


class FirstVisit(NamedTuple):
    """What was found when a position was first met."""

    visit: Visit
    snapshot: Snapshot
    anatomy: Hashable


class Walk:
    """Its methods raise a `RulesError` at the first fault, and leave the place in `culprit`."""

    def __init__(
        self,
        rules: Rulebook,
        root: Position,
        prefix: tuple[str, ...] = (),
        also: Callable[[Position, Snapshot], None] | None = None,
    ) -> None:
        self.rules, self.root, self._prefix, self._also = rules, Visit(rules, root), prefix, also
        self.records: dict[Position, FirstVisit] = {}
        self.culprit = self.root
        self.growth = GrowthLimit(root.state)
        self._first_records: dict[Hashable, FirstVisit] = {}

    def breadth_first(self, positions: int) -> bool:
        """Examine the nearest positions. True if that was the whole game."""
        queue, met = deque([self.root]), {self.root.position}
        budget, whole = Budget(positions), True
        while queue and budget:
            if (visit := queue.popleft()).is_overgrown(self.growth):
                whole = False
                continue
            snapshot = self.examine(visit)
            budget.spend(snapshot)
            whole &= snapshot.whole
            for following in snapshot.visits_after(visit):
                if following.position not in met:
                    met.add(following.position)
                    queue.append(following)
        return whole and not queue

    def ask_again(self, positions: int) -> None:
        """Whatever the rules keep on `self` has had the whole walk in which to change."""
        budget = Budget(positions)
        for record in takewhile(lambda _: budget, list(self.records.values())):
            budget.spend(self.examine(record.visit))

    def examine(self, visit: Visit) -> Snapshot:
        """A position's snapshot, once it is found sound and in agreement with what was seen before."""
        try:
            snapshot, parts = examine(self.rules, visit.position)
            record = self.records.setdefault(visit.position, FirstVisit(visit, snapshot, parts))
            if record.snapshot is not snapshot:
                self._compare(record, visit, snapshot, parts)
            else:
                self._examine_new(record)
        except Exception as error:
            blamed = self.blamed(error, visit)
            raise blamed from blamed.__cause__
        return snapshot

    def blamed(self, error: Exception, visit: Visit) -> Exception:
        """The error to raise for what went wrong at a visit, which becomes the `culprit`."""
        self.culprit = visit
        line = [*self._prefix, *visit.labels()]
        if isinstance(error, Mutation):
            # The state no longer reads as it did there.
            return RulesError(f"{error} This happened {line_text(line)}.")
        return blame(error, visit.position.state, line)

    def _examine_new(self, record: FirstVisit) -> None:
        visit, snapshot, parts = record
        # Solvers take a state to be the same whoever is to move, so it is compared across seats too.
        first = self._first_records.setdefault(visit.position.state, record)
        if first is not record and parts != first.anatomy:
            reseated = Position(visit.position.state, first.visit.position.seat)
            self._compare(first, visit, ask(self.rules, reseated), parts)
        if self._also:
            self._also(visit.position, snapshot)
        if not len(self.records) % 500:
            report_progress("Checking positions", len(self.records))

    def _compare(self, record: FirstVisit, visit: Visit, snapshot: Snapshot, parts: Hashable) -> None:
        # Equal sets may list their members in different orders, so the order of moves is not compared.
        found = difference(record.snapshot, snapshot, in_order=False)
        if found and parts == record.anatomy:
            raise inconsistency(*found)
        if found and not is_renamed(record.snapshot, snapshot):
            known, where = record.visit.position.state, line_text([*self._prefix, *record.visit.labels()])
            alike = "have the same `key`" if is_kept(known) else "are equal"
            raise Fault(
                f"Two states {alike}, yet have different futures. At {brief(known)}, {where}, {found[0]} "
                f"{found[1]}; at the other it {found[2]}. {self._cure(known, visit.position.state)}"
            )

    def _cure(self, first: AnyState, second: AnyState) -> str:
        game = self.rules.game
        if sharing(first) != sharing(second):
            return "One holds the same list, dict or set in two places, where the other has two. Copy it."
        if len({anatomy(each, game, sets_in_order=False) for each in (first, second)}) == 1:
            what = "a set or a dict" if self.rules.seam else "a set"
            return f"They differ only in the order of {what}. Sort it first, so that no rule turns on that."
        fields = differing_fields(first, second, game)
        cure = "Let `key` hold" if is_kept(first) else "Let equality compare"
        return f"{cure} all that the future depends on" + (
            f": they differ in {' and '.join(fields)}." if fields else "."
        )

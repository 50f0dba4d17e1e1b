"""Whether `canonical` keeps the game, by Moore's partition refinement.

A state and its representative must offer the same prospects, move for move, however far one looks. Mostly
their moves lead to the same representatives, which settles it. The other pairs are only suspects, because a
`canonical` that misses some symmetries is still sound.
"""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from functools import cache

from gamesolve.errors import LimitError
from gamesolve.rules.blame import Fault, blaming, brief, plugin_exception
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.movers import other_game
from gamesolve.rules.checks.snapshot import Snapshot, glance, prospects, standing_text
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.plays import Visit
from gamesolve.rules.protocol import Position

_ROUNDS_PER_POSITION = 100
_LEAST_ROUNDS = 8


class Symmetry:
    """Its methods raise a `RulesError` for a state that differs from its representative."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._rules = walk, walk.rules
        self._representative = cache(walk.rules.representative)
        self._snapshots: dict[Position, Snapshot] = {}
        self._added: set[Position] = set()
        self._suspects: list[Visit] = []

    def is_moved(self, position: Position) -> bool:
        """Whether another state stands for this one."""
        with blaming(position.state):
            return self._representative(position) != position

    def add(self, visit: Visit, snapshot: Snapshot) -> None:
        """Compare a position with its representative, one move deep."""
        if self._rules.canonical and visit.position not in self._added:
            self._added.add(visit.position)
            self._snapshots[visit.position] = snapshot
            if snapshot.whole and self.is_moved(visit.position) and self._is_suspect(visit):
                self._suspects.append(visit)

    def settle(self, positions: int) -> list[Visit]:
        """Follow the suspects through so many more positions. Return those still in doubt, nearest first."""
        if not (suspects := sorted(self._suspects, key=lambda visit: visit.depth)):
            return []
        self._look_further(suspects, Budget(positions))
        work = max(positions * _ROUNDS_PER_POSITION, len(self._snapshots) * _LEAST_ROUNDS)
        apart, alike = _refine(self._snapshots, list(map(self._pair, suspects)), work)
        for visit in suspects:
            if (moves := apart.get(self._pair(visit))) is not None:
                here, there = map(self._snapshots.__getitem__, self._pair(visit))
                raise self._blamed(
                    visit,
                    f"what can happen within {moves} move{'s' * (moves > 1)} differs"
                    if moves
                    else f"here play {standing_text(here)}, and there it {standing_text(there)}",
                )
        self._suspects = [visit for visit in suspects if self._pair(visit) not in alike]
        return self._suspects

    def compare_values(self, value_of: Callable[[Position], Hashable]) -> None:
        """Settle the suspects by what a solver found their moves to be worth, where that is not None."""
        for visit in self._suspects:
            pair = [self._snapshots[each] for each in self._pair(visit)]
            values = {
                step.following: value_of(step.following) for each in pair for step in each.steps.values()
            }
            if None not in values.values() and len({prospects(each, values.get) for each in pair}) > 1:
                raise self._blamed(visit, "their moves are not worth the same")

    def _pair(self, visit: Visit) -> tuple[Position, Position]:
        return visit.position, self._representative(visit.position)

    def _blamed(self, visit: Visit, how: str) -> Exception:
        return self._walk.blamed(other_game(self._pair(visit)[1].state, how), visit)

    def _is_suspect(self, visit: Visit) -> bool:
        representative = self._pair(visit)[1]
        try:
            if representative not in self._snapshots:
                self._snapshots[representative] = glance(self._rules, representative)
            one, other = (
                prospects(self._snapshots[each], self._representative) for each in self._pair(visit)
            )
        except LimitError:
            return False
        except Exception as error:
            cause = str(error) if isinstance(error, Fault) else f"They raised {plugin_exception(error)}."
            fault = Fault(
                f"`canonical` gives {brief(representative.state)}, on which the rules fail. {cause}"
            )
            raise self._walk.blamed(fault, visit) from error
        return one != other

    def _look_further(self, suspects: list[Visit], budget: Budget) -> None:
        # The deepest suspects have the smallest futures, and so are the likeliest to be settled.
        snapshots, met = self._snapshots, set[Position]()
        for visit in reversed(suspects):
            queue = deque(self._pair(visit))
            while queue and budget:
                if (position := queue.popleft()) in met:
                    continue
                met.add(position)
                if position not in snapshots:
                    try:
                        snapshots[position] = glance(self._rules, position)
                    except Exception:
                        continue  # it stays unknown, and its suspect in doubt
                    budget.spend(snapshots[position])
                queue.extend(step.following for step in snapshots[position].steps.values())


def _refine(
    snapshots: Mapping[Position, Snapshot], pairs: list[tuple[Position, Position]], work: int
) -> tuple[dict[tuple[Position, Position], int], set[tuple[Position, Position]]]:
    """The pairs that differ, with the number of moves that it takes to show; and the pairs proved alike."""
    # After n rounds, two positions share a class if nothing within n moves tells them apart.
    # A position drops out once that would take a look at one that has no snapshot.
    classes = _numbered({position: (each.mover, each.payoffs) for position, each in snapshots.items()})
    apart: dict[tuple[Position, Position], int] = {}
    rounds = 0
    while work > 0:
        known = [pair for pair in pairs if pair[0] in classes and pair[1] in classes]
        apart |= {
            pair: rounds for pair in known if pair not in apart and classes[pair[0]] != classes[pair[1]]
        }
        if pairs[0] in apart or not known:
            break
        finer = _numbered(
            {
                position: prospects(snapshot, classes.__getitem__)
                for position in classes
                if (snapshot := snapshots[position]).whole
                and all(step.following in classes for step in snapshot.steps.values())
            }
        )
        if finer == classes:
            return apart, set(known) - set(apart)
        classes, rounds, work = finer, rounds + 1, work - len(classes)
    return apart, set()


def _numbered(descriptions: Mapping[Position, Hashable]) -> dict[Position, int]:
    numbers: dict[Hashable, int] = {}
    return {position: numbers.setdefault(each, len(numbers)) for position, each in descriptions.items()}

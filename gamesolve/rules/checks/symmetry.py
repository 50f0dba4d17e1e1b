"""Whether `canonical` keeps the game, by Moore's partition refinement.

A state and its representative must offer the same prospects, move for move, however far one looks. Mostly
their moves lead to the same representatives, which settles it. The other pairs are only suspects, because a
`canonical` that misses some symmetries is still sound.
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from gamesolve.errors import LimitError
from gamesolve.rules.blame import Fault, brief, plugin_exception
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.movers import other_game
from gamesolve.rules.checks.snapshot import Snapshot, ask, standing_text
from gamesolve.rules.checks.walk import FirstVisit, Walk
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, SIMULTANEOUS_NODE

_ROUNDS_PER_POSITION = 100
_LEAST_ROUNDS = 8


def check_symmetry(walk: Walk, positions: int) -> list[FirstVisit]:
    """Raise for the nearest state that differs from its representative. Return those still in doubt."""
    if not walk.rules.canonical:
        return []
    snapshots = {position: record.snapshot for position, record in walk.records.items()}
    by_depth = sorted(walk.records.values(), key=lambda record: record.visit.depth)
    suspects = [record for record in by_depth if _is_suspect(walk, record, snapshots)]
    if not suspects:
        return []
    _look_further(walk, suspects, snapshots, Budget(positions))
    work = max(positions * _ROUNDS_PER_POSITION, len(snapshots) * _LEAST_ROUNDS)
    apart, alike = _refine(snapshots, [_pair(record) for record in suspects], work)
    for record in suspects:
        if (moves := apart.get(_pair(record))) is not None:
            raise walk.blamed(_fault(record, snapshots[_pair(record)[1]], moves), record.visit)
    return [record for record in suspects if _pair(record) not in alike]


def _pair(record: FirstVisit) -> tuple[Position, Position]:
    position = record.visit.position
    return position, Position(record.snapshot.representative, position.seat)


def _is_suspect(walk: Walk, record: FirstVisit, snapshots: dict[Position, Snapshot]) -> bool:
    position, representative = _pair(record)
    if representative == position or not record.snapshot.whole:
        return False
    try:
        if representative not in snapshots:
            snapshots[representative] = ask(walk.rules, representative)
        one, other = (_prospects(snapshots[each], walk.rules.representative) for each in _pair(record))
    except LimitError:
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, Fault) else f"They raised {plugin_exception(error)}."
        fault = Fault(f"`canonical` gives {brief(representative.state)}, on which the rules fail. {cause}")
        raise walk.blamed(fault, record.visit) from error
    return one != other


def _look_further(
    walk: Walk, suspects: list[FirstVisit], snapshots: dict[Position, Snapshot], budget: Budget
) -> None:
    # The deepest suspects have the smallest futures, and so are the likeliest to be settled.
    met: set[Position] = set()
    for record in reversed(suspects):
        queue = deque(_pair(record))
        while queue and budget:
            if (position := queue.popleft()) in met:
                continue
            met.add(position)
            if position not in snapshots:
                try:
                    snapshots[position] = ask(walk.rules, position)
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
    classes = _numbered(
        {position: (snapshot.mover, snapshot.payoffs) for position, snapshot in snapshots.items()}
    )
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
                position: _prospects(snapshot, classes.__getitem__)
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


def _prospects(snapshot: Snapshot, class_of: Callable[[Position], Hashable]) -> Hashable:
    """What a position offers, whatever its moves are called and in whatever order they come."""
    ends = [(step, (step.reward, class_of(step.following))) for step in snapshot.steps.values()]
    offered: Hashable
    if snapshot.mover == CHANCE_NODE:
        chances: dict[Hashable, Any] = {}
        for step, end in ends:
            chances[end] = chances.get(end, 0) + step.probability
        offered = frozenset(chances.items())
    elif snapshot.mover == SIMULTANEOUS_NODE:
        lines: dict[tuple[int, Any], Counter[Hashable]] = {}
        for step, end in ends:
            for seat_and_move in enumerate(step.move):
                lines.setdefault(seat_and_move, Counter())[end] += 1
        offered = frozenset((seat, frozenset(line.items())) for (seat, _), line in lines.items())
    else:
        offered = frozenset(end for _, end in ends)
    return snapshot.mover, snapshot.payoffs, offered


def _fault(record: FirstVisit, other: Snapshot, moves: int) -> Fault:
    how = (
        f"what can happen within {moves} move{'s' * (moves > 1)} differs"
        if moves
        else f"here play {standing_text(record.snapshot)}, and there it {standing_text(other)}"
    )
    return other_game(record.snapshot.representative, how)

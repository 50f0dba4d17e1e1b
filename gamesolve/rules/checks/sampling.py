"""Seeded lines of play, which go deeper than a breadth-first walk can, and ask in another order."""

from collections import deque
from collections.abc import Sequence
from random import Random

from gamesolve.errors import RulesError
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.plays import Visit

_SHORTEST_ALLOWANCE = 100
# Repeating one move reaches corners, such as a full column, that a fair choice seldom does.
_CHANCES_OF_REPEATING = (0, 0, 0.5, 0.95)


def sample_lines(walk: Walk, positions: int, seed: int) -> int:
    """Examine random lines of play until the positions are spent, and count the lines."""
    random, budget, lines = Random(seed), Budget(positions), 0
    try:
        while budget:
            lines += 1
            # Every second line may run twice as long, every fourth four times, and so on.
            _sample_line(walk, random, budget, _SHORTEST_ALLOWANCE * (lines & -lines))
    except RulesError as error:
        shortest = _shortened(walk, error, Budget(positions))
        raise shortest from shortest.__cause__
    return lines


def _sample_line(walk: Walk, random: Random, budget: Budget, longest: int) -> None:
    visit, repeating = walk.root, random.choice(_CHANCES_OF_REPEATING)
    while budget and visit.depth <= longest and not visit.is_overgrown(walk.growth):
        snapshot = walk.examine(visit)
        budget.spend(snapshot)
        if not snapshot.steps:
            return
        repeats = visit.label in snapshot.steps and random.random() < repeating
        label = visit.label if repeats else random.choice(list(snapshot.steps))
        # Played afresh, so that whatever `play` leaves on `self` is there when the next position is asked.
        visit = visit.after(snapshot.steps[label].move, label)


def _shortened(walk: Walk, error: RulesError, budget: Budget) -> RulesError:
    """The fault on the shortest line that known moves give, and then with runs of moves left out."""
    line = walk.culprit.labels()

    def attempt(labels: Sequence[str]) -> bool:
        nonlocal error, line
        try:
            _replay(walk, labels, budget)
        except RulesError as found:
            error, line = found, walk.culprit.labels()
            return True
        return False

    if (known := _nearest(walk, walk.culprit)).depth < len(line):
        attempt(known.labels())
    run = len(line) // 2
    while run and budget:
        start = 0
        while start + run <= len(line) and budget:
            if not attempt(line[:start] + line[start + run :]):
                start += run if run > 2 else 1
        run //= 2
    return error


def _nearest(walk: Walk, goal: Visit) -> Visit:
    queue, met = deque([walk.root]), {walk.root.position}
    while queue:
        visit = queue.popleft()
        if visit.position == goal.position:
            return visit
        if record := walk.records.get(visit.position):
            for following in record.snapshot.visits_after(visit):
                if following.position not in met:
                    met.add(following.position)
                    queue.append(following)
    return goal


def _replay(walk: Walk, labels: Sequence[str], budget: Budget) -> None:
    visit = walk.root
    for label in labels:
        snapshot = walk.examine(visit)
        budget.spend(snapshot)
        if label not in snapshot.steps:
            return
        visit = snapshot.steps[label].visit_after(visit, label)
    walk.examine(visit)

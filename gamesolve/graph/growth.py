"""Refusing a game whose states themselves keep growing, long before they fill the memory.

Exploring goes breadth first, so it would take very long to meet a large state. When the newest state is the
largest so far, a depth-first probe goes on from it for as long as the states go on growing. A game is refused
only if the probe really reaches a state that is past the limit.
"""

from collections import deque
from collections.abc import Iterator
from random import Random

from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.state_size import MOST_GROWTH, GrowthLimit, StateSize

_WORTH_PROBING = 2000
"""In states. A smaller graph is probed only once its states have grown by `_SUSPICIOUS_GROWTH`."""
_SUSPICIOUS_GROWTH = 64
_PATIENCE = 200
"""How many moves a probe goes on without meeting a larger state."""
_MOVES_TRIED = 8
_POSITIONS_KEPT = 32
_LEAST_GROWTHS = 3
"""One jump in size, as when the first move deals a long deck, is not growth."""
_PARTS_MEASURED_PER_MOVE = 16


class GrowthWatch:
    """Call `check` from time to time while exploring: at least whenever the number of edges has doubled."""

    def __init__(self, rules: Rulebook, root: Position, max_states: int | None) -> None:
        self._rules, self._root = rules, root
        self._limit = GrowthLimit(root.state, max(MOST_GROWTH, max_states or 0))
        self._largest = self._limit.first
        self._suspicious = StateSize(*(2 * each + _SUSPICIOUS_GROWTH for each in self._largest))
        self._next_probe = _WORTH_PROBING

    def check(self, newest: Position, states: int) -> None:
        """Raise a `LimitError` if play from the newest of so many states leads to ever larger ones."""
        size = self._limit.measure(newest.state)
        if size.exceeds(self._suspicious) or (states >= self._next_probe and size.exceeds(self._largest)):
            self._largest = _joined(self._largest, size)
            self._suspicious = _joined(self._suspicious, StateSize(*(4 * each for each in size)))
            self._next_probe = max(_WORTH_PROBING, 4 * states)
            self._probe(newest, size)

    def _probe(self, position: Position, largest: StateSize) -> None:
        growths, gap, next_measured, last_growth = 0, 1, 0, 0
        for moves, state in enumerate(self._depth_first(position)):
            if moves < next_measured:
                continue
            size = self._limit.measure(state)
            if size.exceeds(largest):
                growths, last_growth = growths + 1, moves
                if growths >= _LEAST_GROWTHS:
                    self._limit.check(size)
            elif moves > last_growth + _PATIENCE:
                return
            # Measuring costs as much as the state has parts, but a size that multiplies needs a close watch.
            multiplies = any(4 * now > 5 * before + 4 for now, before in zip(size, largest, strict=True))
            gap = 1 if multiplies else min(2 * gap, size.parts // _PARTS_MEASURED_PER_MOVE + 1)
            largest, next_measured = _joined(largest, size), moves + gap

    def _depth_first(self, position: Position) -> Iterator[AnyState]:
        """The states of a random play, which takes a few moves back whenever it ends."""
        random = Random(0)
        # The root is there in case all play from the position soon ends.
        path = deque([self._children(each, random) for each in (self._root, position)], _POSITIONS_KEPT)
        while path:
            if (child := next(path[-1], None)) is None:
                path.pop()
            else:
                yield child.state
                path.append(self._children(child, random))

    def _children(self, position: Position, random: Random) -> Iterator[Position]:
        # Nothing is hashed here, as that costs as much as the state is large.
        rules = self._rules
        try:
            moves = rules.stage(*position).moves
            for place in random.sample(range(len(moves)), min(len(moves), _MOVES_TRIED)):
                state = rules.following(position.state, moves[place])
                yield rules.representative(Position(state, rules.next_seat(position.seat)))
        except Exception:
            return  # The explorer reports a fault when it gets there, with the shortest line.


def _joined(one: StateSize, other: StateSize) -> StateSize:
    return StateSize(*map(max, one, other))

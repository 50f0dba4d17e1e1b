"""A key forgets the order in which a state's sets and dicts were filled. This tests that the rules do too.

Machine code runs the state that a key decodes to. There a set's members come in the order of their bits, and
a dict's keys in the order that the shape lists them. Play may have reached an equal state in another order.

So each row that Python replays is also tried in other orders. Probes see to it that those rows include every
branch of the rules, ties in `min`, `max` and sorting, and the making of a dict whose order its key loses.
"""

from collections.abc import Hashable, Iterable
from contextlib import suppress

from gamesolve.compiler.refusal import Cause, NotCompilable
from gamesolve.compiler.shapes import Changing, Shape, Subset, all_shapes
from gamesolve.rules.blame import Fault
from gamesolve.rules.checks.snapshot import glance, prospects
from gamesolve.rules.mutable.anatomy import key_orders, reordered
from gamesolve.rules.mutable.frozen import MAPPINGS, frozen_parts
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook


class OrderTest:
    """Threads share it."""

    def __init__(self, rules: Rulebook, shape: Shape) -> None:
        self._rules, self._shape = rules, shape
        self._has_dicts = any(isinstance(each, Changing) and each.keys for each in all_shapes(shape))
        self._has_sets = any(isinstance(each, Subset) for each in all_shapes(shape))
        self._allowed = key_orders(rules.start().state) if self._has_dicts else frozenset()
        """Rules may rely on the order of a dict that has the keys that it had at the start."""
        self._lost: frozenset[Hashable] = frozenset()
        """Those of the allowed orders that some key has given in place of the true one."""

    def note(self, states: Iterable[AnyState]) -> bool:
        """Look at states as play gave them. True if an order that was trusted must now be tested."""
        lost = set()
        for state in states if self._has_dicts and self._allowed - self._lost else ():
            if (code := self._shape.encode(state)) is not None:
                true, keyed = _orders(state), _orders(self._shape.decode(code))
                lost |= {order for place, order in keyed.items() if order != true.get(place)}
        news = lost & self._allowed - self._lost
        self._lost |= news
        return bool(news)

    def check(self, position: Position) -> None:
        """Raises `Fault` if the rules may not rely on the order, and `NotCompilable` if keys lose it."""
        if not (self._has_dicts or self._has_sets):
            return
        if not self._depends(self._rules, position, self._allowed - self._lost):
            return
        # A policy that a seat is fixed to is no part of the rules, and may choose as it likes.
        if self._depends(self._rules.variant(), position, self._allowed):
            raise Fault(
                "Two states are equal, yet have different futures. They differ only in the order of a set "
                "or a dict. Sort it first, so that no rule turns on that."
            )
        what = "play depends on the order of a dict or a set in the state, which machine code does not keep"
        raise NotCompilable(Cause(what, "Sort it first."))

    @staticmethod
    def _depends(rules: Rulebook, position: Position, trusted: frozenset[Hashable]) -> bool:
        """The members are reversed. Those of a dict or a set that can change are also moved round by one."""
        twins = [reordered(position.state, trusted, turn) for turn in range(2 if rules.seam else 1)]
        if not (twins := [twin for twin in twins if twin is not position.state]):
            return False
        expected = _offer(rules, position)
        return any(_offer(rules, position._replace(state=twin)) != expected for twin in twins)


def _offer(rules: Rulebook, position: Position) -> Hashable:
    """None if the rules fail."""
    with suppress(Exception):
        return prospects(glance(rules, position), lambda following: following)
    return None


def _orders(state: AnyState) -> dict[Hashable, Hashable]:
    """The keys of each dict, in order, by its place in the state."""
    dicts = [(place, part) for place, part in frozen_parts(state) if part[0] in MAPPINGS]
    return {place: tuple([key for key, _ in part[1].order]) for place, part in dicts}

"""Order, sum and negation of canonical forms, and the canonical form of any options.

All are memoised. Callers outside this folder go through `calculate`, which bounds the stack and the memory.
"""

from collections.abc import Callable, Collection
from contextvars import ContextVar
from operator import attrgetter
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.solvers.conway.forms import (
    ZERO,
    Arguments,
    Cut,
    Form,
    Result,
    deeply,
    drafted,
    interned,
    number,
    simple,
    simplest_between,
)

MOST_COMPARISONS: Final = 3_750_000
"""Of values whose stops do not decide. One calculation may always make two thirds of these."""

_LOW, _HIGH, _CUTS = attrgetter("low"), attrgetter("high"), attrgetter("low", "high")
_orders: dict[tuple[Form, Form], bool] = {}
_sums: dict[tuple[Form, Form], Form] = {}
_negatives: dict[Form, Form] = {}
_numbers: dict[tuple[Cut | None, Cut | None], Form] = {}
_simplified: dict[tuple[frozenset[Form], frozenset[Form]], Form] = {}
_ceiling: ContextVar[int | None] = ContextVar("ceiling_on_work", default=None)


class _TooMuchWork(LimitError):
    pass


def calculate(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Run one calculation on forms. What earlier ones remembered is dropped first, if it has grown large."""
    if len(_orders) + len(_sums) + len(_simplified) + len(_negatives) > MOST_COMPARISONS // 3:
        for table in (_orders, _sums, _negatives, _numbers, _simplified):
            table.clear()
    return deeply(function, *arguments)


def at_most(one: Form, other: Form) -> bool:
    """Whether `one <= other`: Left, moving first in `one - other`, loses."""
    if one is other or one.high < other.low:
        return True
    if one.low > other.low or one.high > other.high:
        return False
    # The cuts settle every comparison with a number, and these two have the same number if both are simple.
    if one.simple and other.simple:
        lead, star = other.simple.ups - one.simple.ups, one.simple.star ^ other.simple.star
        return lead > 1 or (lead == 1 and star != 1)
    answer = _orders.get((one, other))
    if answer is None:
        answer = _orders[one, other] = _left_cannot_win(one, other)
    return answer


def _left_cannot_win(one: Form, other: Form) -> bool:
    for option in one.left:
        if at_most(other, option):
            return False
    for option in other.right:  # noqa: SIM110 (a generator would use the C stack)
        if at_most(option, one):
            return False
    return True


def negative(form: Form) -> Form:
    """The same game with the players' roles exchanged."""
    if (found := _negatives.get(form)) is None:
        if form.simple:
            found = simple(-form.simple.number, -form.simple.ups, form.simple.star)
        else:
            found = interned([negative(each) for each in form.right], [negative(each) for each in form.left])
        _negatives[form], _negatives[found] = found, form
    return found


def add(one: Form, other: Form) -> Form:
    """The sum: a move is a move in either."""
    if id(one) > id(other):
        one, other = other, one
    if (found := _sums.get((one, other))) is None:
        found = _sums[one, other] = _added(other, one) if one.number is not None else _added(one, other)
    return found


def _added(one: Form, other: Form) -> Form:
    if (a := one.simple) and (b := other.simple):
        return simple(a.number + b.number, a.ups + b.ups, a.star ^ b.star)
    if other.number == 0:
        return one
    left, right = [add(each, other) for each in one.left], [add(each, other) for each in one.right]
    if other.number is not None:
        _check_work()
        return interned(left, right)
    left += [add(one, each) for each in other.left]
    right += [add(one, each) for each in other.right]
    return from_options(left, right)


def sum_within(forms: Collection[Form], work: int) -> tuple[Form | None, int]:
    """The sum, or None if it takes more than so many comparisons and sums; and how many it took."""

    def attempt() -> tuple[Form | None, int]:
        total, before = ZERO, _work_done()
        token = _ceiling.set(before + work)
        try:
            # The simplest come first, so that sums that differ in one part share most of their work.
            for form in sorted(forms, key=lambda each: (each.depth, each.high, each.low)):
                total = add(total, form)
        except _TooMuchWork:
            return None, work
        finally:
            _ceiling.reset(token)
        return total, _work_done() - before

    return calculate(attempt)


def multiple(form: Form, times: int) -> Form:
    """So many copies, added by doubling."""
    if times < 0:
        return negative(multiple(form, -times))
    total = ZERO
    for digit in f"{times:b}":
        total = add(total, total)
        if digit == "1":
            total = add(total, form)
    return total


def from_options(left: Collection[Form], right: Collection[Form]) -> Form:
    """The canonical form of {left | right}."""
    above = max(map(_LOW, left)) if left else None
    below = min(map(_HIGH, right)) if right else None
    if above is None or below is None or above < below:
        if (found := _numbers.get((above, below))) is None:
            found = _numbers[above, below] = number(simplest_between(above, below))
        return found
    # What a number separates from the best option is dominated by it. That leaves few to compare in full.
    key = (
        _undominated({option for option in left if option.high >= above or option.low == above}, True),
        _undominated({option for option in right if option.low <= below or option.high == below}, False),
    )
    if (found := _simplified.get(key)) is None:
        _check_work()
        found = _simplified[key] = _without_reversible(*key)
    return found


def _undominated(options: set[Form], for_left: bool) -> frozenset[Form]:
    if len(options) == 1:
        return frozenset(options)
    kept: list[Form] = []
    # With the likeliest winners first, most options fall at their first comparison.
    for option in sorted(options, key=_CUTS, reverse=for_left):
        for rival in kept:
            if at_most(option, rival) if for_left else at_most(rival, option):
                break
        else:
            if for_left:
                kept = [rival for rival in kept if not at_most(rival, option)]
            else:
                kept = [rival for rival in kept if not at_most(option, rival)]
            kept.append(option)
    return frozenset(kept)


def _work_done() -> int:
    return len(_orders) + len(_sums)


def _check_work() -> None:
    if _work_done() > (_ceiling.get() or MOST_COMPARISONS):
        raise _TooMuchWork(
            f"A value takes over {MOST_COMPARISONS * 2 // 3:,} comparisons and sums to work out, which is "
            "the limit."
        )


def _without_reversible(left: frozenset[Form], right: frozenset[Form]) -> Form:
    """The canonical form of a game that is not a number, and whose options are canonical and undominated."""
    game = drafted(left, right)
    return interned(_bypassed(game, True), _bypassed(game, False))


def _bypassed(game: Form, for_left: bool) -> frozenset[Form]:
    """An option with a reply that is no worse for the opponent gives way to the options of that reply.

    The options of a number can be left out here, since in a game that is no number others dominate them.
    """
    options = game.left if for_left else game.right
    kept, pending, met = set(), list(options), set(options)
    while pending:
        option = pending.pop()
        for reply in option.right if for_left else option.left:
            if at_most(reply, game) if for_left else at_most(game, reply):
                fresh = (reply.left if for_left else reply.right) - met
                pending += fresh
                met |= fresh
                break
        else:
            kept.add(option)
    return options if kept == options else _undominated(kept, for_left)

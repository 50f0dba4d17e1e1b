"""What play can reach, worked out without exploring: whether the target, and at least how many states.

Every answer errs only to the safe side. A target is called out of reach only with a proof, and a size counts
only states that some line of play is sure to meet.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from .rules import AddUpRules

_MOST_MOVES_TRIED = 20_000
_MOST_SUM_BITS = 10**8


@lru_cache(maxsize=8)
def misses_the_target(game: AddUpRules) -> bool:
    """Whether it is proved that no line of play says the target."""
    if game.is_forbidden(game.last_total) and game.reach:
        return True
    if game.multiplies:
        return _no_line_says_the_target(game)
    simple = not (game.bars_steps or game.forbidden or game.rationed or game.partizan)
    if not game.reach or (simple and not game.opening and 1 in game.offered(0)[:1]):
        return False
    offers = [game.offered(0), game.offered(1), game.steps_at(game.start()) if game.opening else ()]
    if sum(map(len, offers)) > _MOST_MOVES_TRIED:
        return False
    steps = sorted({step for offer in offers for step in offer if step <= game.reach})
    if game.rationed and (game.supply or 0) * sum(steps) < game.reach:
        return True
    if not _may_add_up(steps, game.reach):
        return True
    # The opening may put every later total in the wrong class of remainders.
    unit = gcd(*(step for offer in offers[:2] for step in offer if step <= game.reach))
    if game.opening and unit and all((game.reach - first) % unit for first in offers[2]):
        return True
    return (not simple or game.opening is not None) and _no_line_says_the_target(game)


def _may_add_up(steps: Sequence[int], total: int) -> bool:
    """False only if no sum of the steps, each used at will, is the total."""
    if not steps or total % gcd(*steps):
        return False
    # By Schur's bound, every multiple of the greatest common divisor from here on is a sum.
    if total >= steps[0] * steps[-1] or total * len(steps) > _MOST_SUM_BITS:
        return True
    sums, wanted = 1, (2 << total) - 1  # bit n is set once n is known to be a sum
    for step in steps:
        while step <= total:
            sums, step = (sums | sums << step) & wanted, 2 * step
    return bool(sums >> total)


def _no_line_says_the_target(game: AddUpRules) -> bool:
    """A depth-first search, which gives up on a large game."""
    pending, met, moves_left = [game.start()], set(), _MOST_MOVES_TRIED
    while pending:
        state = pending.pop()
        steps = game.steps_at(state) if game.total(state) < game.last_total else ()
        if game.total(state) == game.last_total or (moves_left := moves_left - len(steps)) < 0:
            return False
        following = [child for step in steps if (child := game.added(state, step)) not in met]
        met.update(following)
        pending += following
    return True


def size_at_least(game: AddUpRules, state: int, any_fixed: bool) -> tuple[int, int]:
    """Lower bounds on the states and the moves that can follow a state."""
    # Only steps that add are counted. The others lead to more states, unless a policy prefers them.
    if game.multiplies and any_fixed:
        return 1, 0
    if game.opening and game.total(state) == game.first_total:
        if not (openings := game.steps_at(state)) or (any_fixed and game.rationed):
            return 1, 0
        state = game.added(state, openings[-1 if any_fixed else 0])
    distance, offers = game.last_total - game.total(state), (game.offered(0), game.offered(1))
    barred = game.no_repeat + game.no_complement + _most_forbidden(game)
    if distance <= 0 or min(map(len, offers)) <= barred:
        return 1, 0
    stock = game.stock(state)
    if any_fixed or barred or game.partizan:
        # Only one line is sure: that of the least steps, or with a policy perhaps that of the greatest.
        length = distance // max(steps[-1 if any_fixed else barred] for steps in offers)
        length = min([length, *stock.values()])
        return length + 1, length
    steps = offers[0]
    if game.rationed:
        states = 1
        for step in steps:
            used = min(stock[step], distance // step)
            states, distance = states * (used + 1), distance - used * step
        return states, states - 1
    # From any total in the nearer half, every step of up to half the distance is legal.
    short_steps = bisect_right(steps, distance // 2)
    return _sums_at_least(steps, distance), _sums_at_least(steps, distance // 2) * short_steps


def _most_forbidden(game: AddUpRules) -> int:
    """How many steps forbidden totals may bar at once."""
    totals = sorted(game.forbidden)
    spread = max((steps[-1] - steps[0] for steps in map(game.offered, (0, 1)) if steps), default=0)
    return max(
        (bisect_right(totals, total + spread) - place for place, total in enumerate(totals)), default=0
    )


def _sums_at_least(steps: Sequence[int], most: int) -> int:
    """For the two least steps a and b, the sums i a + j b all differ while j is below a / gcd(a, b)."""
    least, second = steps[0], steps[1 if len(steps) > 1 else 0]
    uses = min(least // gcd(least, second), most // second + 1)
    return max((uses * most - second * uses * (uses - 1) // 2) // least, 1)

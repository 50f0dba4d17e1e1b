"""Who wins at each distance, by Golomb's sieve: a lost distance marks as won every one a step farther.

Distances are taken in order, so each has had all its marks when its turn comes, and is lost if it has none.

With finite steps a verdict depends only on the window of distances within one step below it. So once a
window has occurred twice, all that followed it must repeat for ever, which proves a period.
"""

from array import array
from collections.abc import Callable
from functools import lru_cache
from itertools import chain

from attrs import frozen

from gamesolve.toolkit import Ints, Kernel, Repeat, filled, find_repeat, report_progress

from .rules import FARTHEST_UNASKED, AddUpRules
from .steps import runs_of

FARTHEST = 100_000_000
FARTHEST_WITH_NO_REPEAT = 20_000_000
MOST_MARKS = 3_000_000_000

# A verdict is _LOST, _WON, a step s for "lost only if s was just played", or _WON - s for "won only then".
_LOST, _WON = 0, -1
_OUT_OF_REACH = 2**30
_PASSING = range(_OUT_OF_REACH, _OUT_OF_REACH + 2)
"""Stands for steps that pass the target from the start. There are two, so that one is never barred."""


@frozen
class DistanceTable:
    """`width` entries for each of the first distances, and how they repeat, if that is proved."""

    entries: Ints
    width: int
    repeat: Repeat | None

    @classmethod
    def grown(
        cls, fill: Callable[[int], Ints | None], width: int, window: int | None, farthest: int
    ) -> "DistanceTable":
        """Fill ever more distances, until a window repeats, `farthest` is in, or `fill` gives up."""
        table = cls(filled("b", 0), width, None)
        size = farthest + 1 if window is None else max(4 * window, 256)
        while len(table) <= farthest and not table.repeat:
            if (entries := fill(min(size, farthest + 1))) is None:
                break
            table = cls(entries, width, find_repeat(entries, window, width) if window else None)
            report_progress("Looking for a period", len(table), farthest + 1)
            size *= 2 if size < 100_000 else 4
        return table

    def __len__(self) -> int:
        return len(self.entries) // self.width

    def covers(self, distance: int) -> bool:
        """Whether the entries at a distance are known."""
        return self.repeat is not None or distance < len(self)

    def entry(self, distance: int, column: int) -> int:
        """One entry at a distance that is covered."""
        return int(
            self.entries[(self.repeat.fold(distance) if self.repeat else distance) * self.width + column]
        )


def sieved(game: AddUpRules, *, for_period: bool = False) -> DistanceTable:
    """Verdicts, with a column for each seat that has its own steps.

    They go as far as the game needs or the limits allow; `for_period` goes on past a near target.
    """
    sets = game.step_sets[: 1 + game.partizan]
    runs = tuple(
        steps.runs if steps.finite else runs_of(game.offered(seat)) for seat, steps in enumerate(sets)
    )
    if not all(steps.finite for steps in sets):
        return _table(game, runs, None, game.reach)
    farthest = max(game.reach, FARTHEST_UNASKED) if for_period else game.reach
    largest = max(own[-1][-1] for own in runs)
    near = [tuple(run for run in own if run[0] <= game.reach) for own in runs]
    if tuple(near) == runs:
        return _table(game, runs, largest, farthest)
    if largest < farthest:
        table = _table(game, runs, largest, farthest)
        if table.repeat or not game.has_needless_steps:
            return table
    # A step that passes the target from the start acts alike at every distance, so it widens no window.
    window = max((own[-1][-1] for own in near if own), default=1)
    runs = tuple(own if own == whole else (*own, _PASSING) for own, whole in zip(near, runs, strict=True))
    return _table(game, runs, window, farthest)


def is_lost(verdict: int, last: int) -> bool:
    """Whether the mover loses, `last` being the step that they may not repeat, or 0."""
    return verdict in (_LOST, last) or (verdict < _WON and verdict != _WON - last)


def _table(
    game: AddUpRules, runs: tuple[tuple[range, ...], ...], window: int | None, farthest: int
) -> DistanceTable:
    """The sieve within its limits. It is empty if the target is past them and no period could be proved."""
    limit = FARTHEST_WITH_NO_REPEAT if game.no_repeat else FARTHEST
    if (window or limit) >= limit and game.reach > limit:
        return DistanceTable(filled("b", 0), len(runs), None)
    if window is None or window >= min(farthest, limit):
        window, farthest = None, game.reach
    return _grown_table(runs, game.misere, game.overshoot, game.no_repeat, window, min(farthest, limit))


@lru_cache(maxsize=3)
def _grown_table(
    runs: tuple[tuple[range, ...], ...],
    misere: bool,
    overshoot: str,
    no_repeat: bool,
    window: int | None,
    farthest: int,
) -> DistanceTable:
    seats = len(runs)
    lows, highs = (
        array("i", [min(run[end], _OUT_OF_REACH) for own in runs for run in own]) for end in (0, -1)
    )
    first_run = array("i", [0, len(runs[0]), len(lows)])
    bounds = array("i", [min(bound, _OUT_OF_REACH) for own in runs for bound in _bounds(own, overshoot)])

    def fill(size: int) -> Ints | None:
        verdicts = filled("i" if no_repeat else "b", size * seats)
        recent = filled("i", 2 * seats, -_OUT_OF_REACH)
        sieve = _sieve.sized(size * (3 * seats + len(lows) // 4))
        done = sieve(lows, highs, first_run, bounds, misere, no_repeat, MOST_MARKS, recent, verdicts)
        return verdicts if done else None

    return DistanceTable.grown(fill, seats, window, farthest)


def _bounds(runs: tuple[range, ...], overshoot: str) -> tuple[int, int, int, int, int]:
    """What the sieve must know of one seat's steps near the target."""
    from_least = chain(*runs[:2], [_OUT_OF_REACH] * 2)
    from_greatest = chain(*map(reversed, runs[:-3:-1] if overshoot == "wins" else ()), [0, 0])
    least, next_least = next(from_least), next(from_least)
    one_legal, two_legal = least, next_least
    if overshoot != "illegal":
        one_legal, two_legal = 0, 0 if len(runs) > 1 or runs[0][-1] > least else _OUT_OF_REACH
    return least, one_legal, two_legal, next(from_greatest), next(from_greatest)


@Kernel
def _sieve(
    lows: Ints,
    highs: Ints,
    first_run: Ints,
    bounds: Ints,
    misere: bool,
    no_repeat: bool,
    marks_left: int,
    recent: Ints,
    verdicts: Ints,
) -> bool:
    """Until its turn comes, a cell holds its winning steps so far: _LOST for none, the one, or _WON."""
    seats = len(recent) // 2
    size = len(verdicts) // seats
    settled_from = max(bounds)
    for cell in range(len(verdicts)):
        verdict = verdicts[cell]
        if verdict == _WON:
            continue
        distance, seat = divmod(cell, seats)
        if distance <= settled_from:
            own = bounds[5 * seat :]
            least, one_legal, two_legal, greatest, next_greatest = own[0], own[1], own[2], own[3], own[4]
            if distance == 0 or distance < one_legal:
                verdict = _WON if misere else _LOST
            elif distance < greatest:
                verdict = greatest if no_repeat and verdict == _LOST and distance >= next_greatest else _WON
            if misere and no_repeat and distance < two_legal and verdict != _WON:
                verdict = _WON - least if verdict == _LOST else _WON
            verdicts[cell] = verdict
            if verdict == _WON:
                continue
        other = (seat + 1) % seats
        # Within a run of steps, the last lost distance has marked most of the way, or the last two have.
        fresh = distance - recent[2 * seat + no_repeat]
        room, here = size - 1 - distance, distance * seats + other
        for run in range(first_run[other], first_run[other + 1]):
            low, high = lows[run], highs[run]
            if low > room:
                break
            marks_left -= 1
            if low == high and not no_repeat:
                verdicts[here + low * seats] = _WON
                continue
            low, high = max(low, high + 1 - fresh), min(high, room)
            if verdict > 0:
                low, high = max(low, verdict), min(high, verdict)
            for step in range(low, high + 1):
                marked = here + step * seats
                if not no_repeat:
                    verdicts[marked] = _WON
                elif step != _WON - verdict:
                    verdicts[marked] = step if verdicts[marked] == _LOST else _WON
                marks_left -= 1
        if verdict == _LOST:
            recent[2 * seat + 1], recent[2 * seat] = recent[2 * seat], distance
        if marks_left < 0:
            return False
    return True

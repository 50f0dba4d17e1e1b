"""Who wins and in how many moves (Smith's remoteness), for every distance in turn, with no graph.

This is backward induction on the distance left. When a distance is reached, every nearer one already holds
its best score, and its best without the step that gets that. So one look gives its score with any step
barred.
"""

from array import array
from bisect import bisect_right

from gamesolve.toolkit import Ints, Kernel, filled

from .rules import AddUpRules

FARTHEST = 2_000_000
MOST_MOVES = 300_000_000
"""Past this `plies` is None, and the best moves are in the order of their steps."""

# A score is _SURE - plies for a win and plies - _SURE for a loss, so that the mover wants the greatest.
_SURE = 2**30
_NO_MOVE = -_SURE - 1


class Remoteness:
    """Each distance keeps its best score, the step that gets it, and the best without that step."""

    def __init__(self, game: AddUpRules) -> None:
        self._seats, self._no_repeat = 1 + game.partizan, game.no_repeat
        self._tables = [filled("i", (game.reach + 1) * self._seats) for _ in range(3)]
        ending = _SURE if game.misere else -_SURE
        passing = {"illegal": _NO_MOVE, "wins": _SURE - 1, "loses": 1 - _SURE}[game.overshoot]
        _score.sized(2 * _moves(game))(
            _useful(game, 0), _useful(game, 1), self._seats, game.no_repeat, ending, passing, *self._tables
        )

    @staticmethod
    def affordable(game: AddUpRules) -> bool:
        """Whether the table is within its limits of size and work."""
        return game.reach <= FARTHEST and _moves(game) <= MOST_MOVES

    def verdict(self, distance: int, seat: int, last: int) -> tuple[bool, int]:
        """Whether the mover wins, and in how many moves."""
        best, best_step, runner_up = (table[distance * self._seats + seat] for table in self._tables)
        score = runner_up if self._no_repeat and best_step == last else best
        return score > 0, _SURE - abs(score)


def _useful(game: AddUpRules, seat: int) -> Ints:
    """A seat's steps. One that passes the target from the start stands for all that do."""
    steps = game.offered(seat)
    return array("i", [min(step, game.reach + 1) for step in steps[: bisect_right(steps, game.reach) + 1]])


def _moves(game: AddUpRules) -> int:
    return sum(game.reach * min(len(game.offered(seat)), game.reach + 1) for seat in range(1 + game.partizan))


@Kernel
def _score(
    first: Ints,
    second: Ints,
    seats: int,
    no_repeat: bool,
    ending: int,
    passing: int,
    best: Ints,
    best_step: Ints,
    runner_up: Ints,
) -> None:
    for cell in range(len(best)):
        distance, seat = divmod(cell, seats)
        top, top_step, next_best, passes = _NO_MOVE, -1, _NO_MOVE, 0
        for step in second if seat else first:
            if step <= distance:
                following = (distance - step) * seats + (seat + 1) % seats
                barred = no_repeat and best_step[following] == step
                theirs = runner_up[following] if barred else best[following]
                score = 1 - theirs if theirs > 0 else -1 - theirs
            elif distance == 0 or passes == 2:
                break
            else:
                score, passes = passing, passes + 1
            if score > top:
                top, top_step, next_best = score, step, top
            elif score > next_best:
                next_best = score
        best[cell] = ending if top == _NO_MOVE else top
        runner_up[cell] = ending if next_best == _NO_MOVE else next_best
        best_step[cell] = top_step

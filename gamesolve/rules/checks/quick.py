"""The checks that cost next to nothing, and so run before every solve."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from typing import Any

from gamesolve.errors import LimitError
from gamesolve.rules.blame import blaming
from gamesolve.rules.checks.examination import examine_start
from gamesolve.rules.checks.movers import check_random_plays
from gamesolve.rules.checks.spelling import check_spelling
from gamesolve.rules.checks.symmetry import check_symmetry
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook

_WIDEST = 100
_positions: ContextVar[int] = ContextVar("quickly_checked_positions", default=24)


@contextmanager
def start_only() -> Iterator[None]:
    """Check just the first position, in a long run of solves of one game whose first few were checked."""
    token = _positions.set(1)
    try:
        yield
    finally:
        _positions.reset(token)


def quick_check(game: AnyGame, line: Line) -> None:
    """Raise a `RulesError` for a misspelt rule, or for a fault in the first few positions after a line.

    `canonical` is also tried on a few random plays.
    """
    check_spelling(game, rules_only=True)
    walk = Walk(_NarrowRulebook(game), line.position, line.labels or ())
    with suppress(_TooWide):
        walk.breadth_first(_positions.get())
        check_symmetry(walk, 0)
    if _positions.get() > 1:
        check_random_plays(walk.rules, line)
    with blaming(line.position.state):
        examine_start(walk.rules)


class _TooWide(LimitError):
    pass


class _NarrowRulebook(Rulebook):
    """Gives up at a state with many moves, without listing them all."""

    def _moves(self, state: Any) -> Sequence[Any]:
        written = self.game.moves(state)
        if not isinstance(written, Iterable):
            return super()._moves(state)
        moves = written if type(written) is JointMoves else tuple(islice(written, _WIDEST + 1))
        if len(moves) > _WIDEST:
            raise _TooWide
        return moves

"""The checks that cost next to nothing, and so run before every solve."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from typing import Any

from gamesolve.errors import LimitError
from gamesolve.rules.blame import blaming
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.census import may_hide
from gamesolve.rules.checks.examination import examine_start
from gamesolve.rules.checks.merges import Merges
from gamesolve.rules.checks.spelling import check_spelling
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.lines import Line
from gamesolve.rules.plays import random_plays
from gamesolve.rules.protocol import AnyGame, AnyMove, AnyState
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import is_bundled

_WIDEST = 100
_PLAYS, _LONGEST_PLAY, _POSITIONS_ON_PLAYS, _MOVES_EACH, _MOST_SECONDS = 4, 100, 100, 3, 0.1
_positions: ContextVar[int] = ContextVar("quickly_checked_positions", default=24)


@contextmanager
def start_only() -> Iterator[None]:
    """Check just the first position, in a long run of solves of one game whose first few were checked."""
    token = _positions.set(1)
    try:
        yield
    finally:
        _positions.reset(token)


def is_one_of_many() -> bool:
    """Whether this solve is within `start_only`."""
    return _positions.get() == 1


def quick_check(game: AnyGame, line: Line) -> None:
    """Raise a `RulesError` for a misspelt rule, or for a fault in the first few positions after a line.

    The merging of states is also tried on a few random plays, so that most faults show before a long solve.
    """
    check_spelling(game, rules_only=True)
    walk = Walk(_NarrowRulebook(game), line.position, line.labels or ())
    # What a dead end pays makes no difference here, and finding out takes a survey.
    walk.rules.findings.has_gain = walk.rules.findings.was_surveyed_for_gains = True
    with suppress(_TooWide):
        walk.breadth_first(_positions.get())
    states = [position.state for position in (line.position, *walk.records)]
    if not is_one_of_many() and not is_bundled(game) and (walk.rules.canonical or may_hide(states)):
        merges, plays = Merges(walk), random_plays(walk.rules, line.position, _LONGEST_PLAY)
        budget = Budget(_POSITIONS_ON_PLAYS, _MOVES_EACH, _MOST_SECONDS)
        merges.breadth_first(Budget(_positions.get()))
        merges.sample(islice(plays, _PLAYS), budget)
        merges.symmetry.settle(0)
    with blaming(line.position.state):
        examine_start(walk.rules)


class _TooWide(LimitError):
    pass


class _NarrowRulebook(Rulebook):
    """Gives up at a state with many moves, without listing them all."""

    def _moves(self, state: AnyState) -> Sequence[AnyMove] | dict[Any, Any]:
        written = self.offered(state)
        if not isinstance(written, Iterable):
            return super()._moves(state)
        is_kept = type(written) is JointMoves or isinstance(written, Mapping)
        moves: Any = written if is_kept else tuple(islice(written, _WIDEST + 1))
        if len(moves) > _WIDEST:
            raise _TooWide
        return self._listed(state, moves, "moves")

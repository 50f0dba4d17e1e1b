"""The hook `moves_at_least`, by which a puzzle guides the search for its shortest solution."""

from collections.abc import Callable
from numbers import Real
from typing import Any, Final

from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.rulebook import Rulebook

LARGEST_BOUND: Final = 1 << 22
"""Any larger bound is read as this one, which is beyond the longest line that is searched."""


def bound_hook(rules: Rulebook) -> Callable[[Any], Any] | None:
    """The hook, in a game where it has a meaning: one for a lone player, without rewards."""
    return rules.hook("moves_at_least") if rules.players == 1 and not rules.reward else None


def read_bound(written: object) -> int:
    """What the hook returned, rounded up to a whole number of moves."""
    if type(written) is not int and (not isinstance(written, Real) or written != written):
        raise Fault(f"`moves_at_least` returned {brief(written)}. Return a number of moves, or 0.")
    bound: Any = max(0, min(written, LARGEST_BOUND))
    return int(-(-bound // 1))

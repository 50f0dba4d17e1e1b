"""What a dead end pays in a game of costs, where the question is the cheapest way to finish."""

from typing import Final

from gamesolve.rules.numbers import Exact, Payoffs


class _Stuck(tuple[Exact, ...]):
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    __hash__ = tuple.__hash__

    def __reduce__(self) -> str:
        return "STUCK"


STUCK: Final[Payoffs] = _Stuck((0,))
"""It adds nothing to the total, but is worse than any finish. It equals only itself, to stay apart."""

"""What a result must remember of its game in order to show itself, without keeping the solution alive."""

from typing import Final, Self

from attrs import frozen

from gamesolve.results.records import Figure, Figures
from gamesolve.results.seats import name_of_seat
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Verdict, verdict_of
from gamesolve.rules.blame import blaming

MOST_SEATS_NAMED: Final = 12


@frozen(kw_only=True)
class Context:
    """The names of the seats, or of the first few, and whatever figures were solved."""

    players: int
    names: tuple[str, ...]
    verdict: Verdict
    exact: bool = False
    expected_moves: Figure | None = None
    first_equilibrium: Figures | None = None
    """Its payoffs, in a tree that has no single value, where play follows it."""


class WithContext:
    """The context is no field, so a record's fields stay its public figures. A copy may lack it."""

    _context: Context | None = None

    def _in_context(self, context: Context) -> Self:
        object.__setattr__(self, "_context", context)
        return self


def context_of(solution: Solution) -> Context:
    seats = range(min(solution.players, MOST_SEATS_NAMED))
    with blaming(solution.state):
        names = tuple(name_of_seat(solution.rules, solution.players, seat) for seat in seats)
    equilibria = solution.value is None and solution.information_sets and solution.equilibria
    return Context(
        players=solution.players,
        names=names,
        verdict=verdict_of(solution),
        exact=solution.exact,
        expected_moves=solution.expected_moves,
        first_equilibrium=equilibria[0].value if equilibria else None,
    )

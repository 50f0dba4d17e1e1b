"""A strategy that can be followed where the steps run out, as in 31 with cards.

It is the ladder of the same game with no supply, and the few lines of play in which that fails. Every reply
is tried against it, and each of its moves is held against the solution.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from gamesolve import Solution
from gamesolve.toolkit import columns

from .rules import AddUpRules

MOST_EXCEPTIONS = 12
MOST_POSITIONS = 2_000

Line = tuple[int, ...]
"""The totals of a line of play. In an exception, the last is the one to say."""


class _TooManyError(Exception):
    pass


def supply_strategy(game: AddUpRules, solution: Solution, rungs: Sequence[int], ladder: str) -> Iterator[str]:
    """`rungs` are the totals that win with no supply, and `ladder` is how they are written."""
    exceptions = _fewest_exceptions(game, solution, frozenset(rungs))
    if exceptions is None:
        yield (
            f"With no limit on the steps the ladder would be {ladder}, but that fails in too many lines to "
            "list. `gamesolve play` gives hints for each position."
        )
        return
    verb = "leave" if game.count_down else "say"
    passing = f", or pass {game.unit.text(game.spoken(game.last_total))}" * (game.overshoot == "wins")
    who = ("first", "second")[solution.winner or 0]
    rule = f"The {who} player has a simple way to win, if not always the quickest: "
    rule += f"{verb} the nearest of {ladder} that you can{passing}"
    if not exceptions:
        yield f"{rule}. The steps that this needs never run out."
        return
    yield f"{rule}, except in these cases."

    def said(totals: Line) -> str:
        return ", ".join(game.unit.text(game.spoken(total)) for total in totals)

    start = "from here" if solution.history else "at the start"
    rows = [[said(line[:-1]) or f"({start})", said(line[-1:])] for line in exceptions]
    yield columns([["if play has gone", verb], *rows])


def _fewest_exceptions(game: AddUpRules, solution: Solution, rungs: frozenset[int]) -> list[Line] | None:
    """The fastest win need not be the simplest, so each winning first move is tried."""
    found = []
    for first in (
        (solution.best_moves or ())[:MOST_EXCEPTIONS] if solution.to_move == solution.winner else [None]
    ):
        with suppress(_TooManyError, RecursionError):
            found.append(_Walk(game, solution, rungs, first).exceptions(solution))
    return min(found, key=len, default=None)


class _Walk:
    def __init__(self, game: AddUpRules, root: Solution, rungs: frozenset[int], first: object) -> None:
        self._game, self._root, self._rungs, self._first = game, root, rungs, first
        self._known: dict[tuple[int, int | None], list[Line]] = {}

    def exceptions(self, here: Solution) -> list[Line]:
        """The lines from here in which the winner must leave the ladder."""
        key = here.state, here.seat
        if key not in self._known:
            lines = [] if here.finished else list(self._lines(here))
            if len(lines) > MOST_EXCEPTIONS or len(self._known) > MOST_POSITIONS:
                raise _TooManyError
            self._known[key] = lines
        return self._known[key]

    def _lines(self, here: Solution) -> Iterator[Line]:
        game, best = self._game, here.best_moves or ()
        moves: Sequence[Any] = game.moves(here.state)
        if here.to_move == self._root.winner:
            by_rule = [move for move in moves if self._is_aim(game.total(game.play(here.state, move)))][:1]
            best = (self._first,) if here is self._root else best
            moves = by_rule if by_rule and by_rule[0] in best else best[:1]
            if moves is not by_rule and len(game.moves(here.state)) > 1:
                yield (game.total(game.play(here.state, moves[0])),)
        for move in moves:
            following = here.after(move)
            yield from ((game.total(following.state), *line) for line in self.exceptions(following))

    def _is_aim(self, total: int) -> bool:
        return total in self._rungs or (total > self._game.last_total and self._game.overshoot == "wins")

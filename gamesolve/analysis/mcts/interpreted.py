"""A walk through a game by its plain rules."""

from bisect import bisect

from gamesolve.analysis.mcts.uct import Floats
from gamesolve.analysis.playouts import running_totals
from gamesolve.errors import UnsupportedError
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE, Rulebook


def refused(reason: str) -> UnsupportedError:
    return UnsupportedError(f"The policy mcts cannot play this game, as {reason}.")


def check_mover(mover: int) -> None:
    if mover == SIMULTANEOUS_NODE:
        raise refused("it has simultaneous moves, where a search of one line at a time would be outguessed")


def row_of(points: Payoffs) -> list[float]:
    """An ending or a reward as a row of totals."""
    return [*map(float, points), float(points is STUCK)]


class PlainWalk:
    """A `Walk`."""

    def __init__(self, rules: Rulebook, root: Position) -> None:
        self._rules, self._root, self.position = rules, root, root

    def look(self) -> tuple[int, int]:
        self._stage = stage = self._rules.stage(*self.position)
        check_mover(stage.mover)
        return stage.mover, len(stage.moves)

    def chance_place(self, drawn: float) -> int:
        return bisect(running_totals(self._stage.probabilities or ()), drawn)

    def step(self, place: int, totals: Floats, weight: float) -> float:
        rules, position, move = self._rules, self.position, self._stage.moves[place]
        if rules.reward:
            _add(totals, weight, rules.scored_by(position.state, move, self._stage.mover))
        self.position = rules.play(position, move)
        return float(rules.discount_on(position, move, self.position))

    def add_ending(self, totals: Floats, weight: float) -> None:
        _add(totals, weight, self._stage.payoffs or ())

    def restart(self) -> None:
        self.position = self._root


def _add(totals: Floats, weight: float, points: Payoffs) -> None:
    for column, each in enumerate(row_of(points)):
        totals[column] += weight * each

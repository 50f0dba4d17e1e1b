"""Hypothesis strategies for small random games."""

from collections.abc import Callable
from fractions import Fraction
from importlib.util import find_spec
from itertools import product
from typing import TYPE_CHECKING, Any

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.rules.protocol import (
    CHANCE,
    LAST_MOVER_LOSES,
    LAST_MOVER_WINS,
    SIMULTANEOUS,
    TIE,
    AnyMove,
    Turn,
)
from gamesolve.testing.table_game import TableGame, TableRow

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_MOVE_NAMES = "abcdefghijklmnopqrstuvwxyz"
# Few, so that equal payoffs and degenerate matrices are common; simplest first, so that examples shrink well.
_POINTS = (0, 1, -1, 2, -2, 3, -3, Fraction(1, 2))
_WEIGHTS = (1, 2, 3, 5, 0)


def random_games(
    *,
    players: int = 2,
    choices: bool = True,
    chance: bool = False,
    simultaneous: bool = False,
    cycles: bool = False,
    rewards: bool = False,
    zero_sum: bool = True,
    discount: int | Fraction = 1,
    max_states: int = 8,
    max_moves: int = 3,
) -> "SearchStrategy[TableGame]":
    """Sound games with up to these features. Each switch allows a feature, and none forces it.

    `choices` allows states where one seat moves, and dead ends. `zero_sum` binds only a game of two seats.
    """
    if not find_spec("hypothesis"):
        raise InputError("random_games needs Hypothesis. Run: pip install hypothesis")
    if not (choices or chance or simultaneous):
        raise InputError("Nobody could move. Allow at least one of choices, chance and simultaneous.")
    if players < 1 or max_states < 2 or not 1 <= max_moves <= len(_MOVE_NAMES):
        raise InputError(
            f"players must be at least 1, max_states at least 2, and max_moves from 1 to {len(_MOVE_NAMES)}."
        )
    from hypothesis import strategies

    turns: list[Turn] = [*range(players * choices)]
    turns += [CHANCE] * chance * players + [SIMULTANEOUS] * simultaneous * players

    @strategies.composite
    def games(draw: strategies.DrawFn) -> TableGame:
        def pick(*among: Any) -> Any:
            return draw(strategies.sampled_from(among))

        size = draw(strategies.integers(2, max_states))
        rotating = not chance and not simultaneous and pick(True, False)
        writer = _RowWriter(
            pick, players, [] if rotating else turns, cycles, rewards, zero_sum and players == 2, max_moves
        )
        return TableGame(writer.rows(size), players, discount)

    return games()


@frozen
class _RowWriter:
    pick: Callable[..., Any]
    players: int
    turns: list[Turn]
    """Empty if seats rotate."""
    cycles: bool
    rewards: bool
    zero_sum: bool
    max_moves: int

    def rows(self, size: int) -> tuple[TableRow, ...]:
        """Rows are numbered as they are first reached, so none is out of reach."""
        named_endings = not self.turns and self.pick(True, False)
        endings = self.pick(*range(1, max(2, size // 2 + 1)))
        rows: list[TableRow] = []
        reached = 1
        while len(rows) < reached:
            state = len(rows)
            if state >= size - endings or (0 < state < reached - 1 and self.pick(False, False, False, True)):
                rows.append(self._last_row(named_endings))
                continue
            turn = self.pick(*self.turns) if self.turns else None
            targets = {}
            for move in self._moves(turn):
                known = range(0 if self.cycles else state + 1, reached)
                if reached < size and (reached == state + 1 or self.pick(True, False)):
                    targets[move], reached = reached, reached + 1
                else:
                    targets[move] = self.pick(*reversed(known))
            rows.append(
                TableRow(
                    turn=turn,
                    moves=targets,
                    probabilities=self._probabilities(list(targets)) if turn is CHANCE else {},
                    rewards={move: self._reward(turn) for move in targets} if self.rewards else {},
                )
            )
        return tuple(rows)

    def _last_row(self, named_endings: bool) -> TableRow:
        seats = [turn for turn in self.turns if isinstance(turn, int)]
        if (seats or not self.turns) and self.pick(False, False, False, True):
            return TableRow(turn=self.pick(*seats) if seats else None)
        if named_endings:
            return TableRow(outcome=self.pick(LAST_MOVER_WINS, LAST_MOVER_LOSES, TIE))
        return TableRow(outcome=self._payoffs())

    def _moves(self, turn: Turn | None) -> list[Any]:
        def own() -> str:
            return _MOVE_NAMES[: self.pick(*range(1, self.max_moves + 1), self.max_moves)]

        return list(product(*(own() for _ in range(self.players))) if turn is SIMULTANEOUS else own())

    def _probabilities(self, moves: list[AnyMove]) -> dict[Any, Fraction]:
        weights = [self.pick(*filter(None, _WEIGHTS)), *(self.pick(*_WEIGHTS) for _ in moves[1:])]
        return {move: Fraction(weight, sum(weights)) for move, weight in zip(moves, weights, strict=True)}

    def _reward(self, turn: Turn | None) -> Any:
        if self.zero_sum or turn in (CHANCE, SIMULTANEOUS) or self.pick(False, True):
            return self._payoffs()
        return self.pick(*_POINTS)

    def _payoffs(self) -> tuple[Any, ...]:
        if self.zero_sum:
            points = self.pick(*_POINTS)
            return points, -points
        return tuple(self.pick(*_POINTS) for _ in range(self.players))

"""A game that is written out as a table, a row for each state."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from attrs import Factory, fields, frozen

from gamesolve.rules.protocol import AnyMove, Outcome, Turn


@frozen(kw_only=True, repr=False)
class TableRow:
    """One state. With no outcome and no moves it is a dead end."""

    turn: Turn | None = None
    """None where seats rotate, and at a finished state."""
    outcome: Outcome = None
    moves: Mapping[Any, int] = Factory(dict)
    """Each move, and the number of the row that it leads to."""
    probabilities: Mapping[Any, Fraction] = Factory(dict)
    """By move. If empty, all are equally likely."""
    rewards: Mapping[Any, Any] = Factory(dict)
    """By move. A move that is left out scores nothing."""

    def __repr__(self) -> str:
        given = {each.name: getattr(self, each.name) for each in fields(TableRow)}
        shown = (f"{name}={_source(value)}" for name, value in given.items() if value not in (None, {}))
        return f"TableRow({', '.join(shown)})"


@frozen(eq=False)
class TableGame:
    """Its states are the numbers of its rows, and it starts at 0. Its `repr` can be pasted into a test."""

    rows: tuple[TableRow, ...]
    players: int = 2
    discount: int | Fraction = 1

    def start(self) -> int:
        """The first row."""
        return 0

    def moves(self, state: int) -> list[Any]:
        """The moves of a row."""
        return list(self.rows[state].moves)

    def play(self, state: int, move: AnyMove) -> int:
        """The row that a move leads to."""
        return self.rows[state].moves[move]

    def outcome(self, state: int) -> Outcome:
        """A row's outcome; None while play goes on."""
        return self.rows[state].outcome

    # Merely having these methods changes what a game means, so each is there only if a row needs it.
    @property
    def turn(self) -> Callable[[int], Turn | None] | None:
        """The method `turn`; None if seats rotate."""
        if all(row.turn is None for row in self.rows):
            return None
        return lambda state: self.rows[state].turn

    @property
    def probability(self) -> Callable[[int, Any], Fraction] | None:
        """The method `probability`; None if chance is always uniform."""
        if not any(row.probabilities for row in self.rows):
            return None
        return lambda state, move: self.rows[state].probabilities.get(
            move, Fraction(1, len(self.rows[state].moves))
        )

    @property
    def reward(self) -> Callable[[int, Any], Any] | None:
        """The method `reward`; None if no move scores."""
        if not any(row.rewards for row in self.rows):
            return None
        return lambda state, move: self.rows[state].rewards.get(move, 0)


def _source(value: object) -> str:
    return value.upper() if isinstance(value, str) else repr(value)

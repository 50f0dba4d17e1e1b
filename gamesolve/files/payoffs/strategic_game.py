"""The rules of any game that is given as a table of payoffs."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from operator import neg
from sys import float_info
from typing import Final

from attrs import evolve, field, frozen

from gamesolve.errors import InputError
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.numbers import Exact
from gamesolve.rules.payoff_table import PayoffTable, numbered
from gamesolve.rules.protocol import SIMULTANEOUS, Game, Outcome, Turn
from gamesolve.solvers.protocol import Solver

Labels = tuple[str, ...]

SYMMETRIC_HELP: Final = "A square table has the row player's payoffs, and its transpose has the other's."


@frozen(eq=False, slots=False)
class StrategicGame(Game[Labels, Labels]):
    """Each seat names one of its moves, all at once. The state is () before, and the moves after."""

    table: PayoffTable = field(init=False, repr=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "table", self.read_table())
        object.__setattr__(self, "players", len(self.table.shape))

    def read_table(self) -> PayoffTable:
        """The payoffs. It is called once, when the game is made."""
        raise NotImplementedError

    def start(self) -> Labels:
        """Nothing is chosen."""
        return ()

    def turn(self, chosen: Labels) -> Turn:
        """All choose at once."""
        return SIMULTANEOUS

    def moves(self, chosen: Labels) -> JointMoves:
        """Every choice of a label for each seat."""
        return JointMoves(*self.table.labels)

    def play(self, chosen: Labels, moves: Labels) -> Labels:
        """The chosen labels."""
        return moves

    def outcome(self, chosen: Labels) -> Outcome:
        """The payoffs in the chosen cell."""
        if not chosen:
            return None
        try:
            moves = [places[label] for places, label in zip(self._places, chosen, strict=True)]
        except (KeyError, ValueError, TypeError):
            raise InputError(f"{chosen!r} is not a cell of the table. Give a label for each seat.") from None
        payoffs = self.table.payoffs(self.table.cell(moves))
        return payoffs if self.table.exact else tuple(map(_as_written, payoffs))

    def show(self, chosen: Labels) -> str:
        """The chosen labels, as text."""
        return ", ".join(chosen) or "all choose"

    def seat_name(self, seat: int) -> str:
        """The name that the table gives, or else the seat's part."""
        if self.table.names:
            return self.table.names[seat]
        return ("the row player", "the column player")[seat] if self.players == 2 else f"player {seat + 1}"

    def notes(self, solution: object) -> Sequence[str]:
        """What the reader took for granted."""
        return self.table.notes

    def shortcuts(self) -> list[Solver]:
        """A solver that reads the table itself."""
        from gamesolve.solvers.one_shot.from_table import TableMinimax

        return [TableMinimax(self.table)]

    @cached_property
    def _places(self) -> list[dict[str, int]]:
        return [{label: place for place, label in enumerate(own)} for own in self.table.labels]


def size_of(table: PayoffTable) -> str:
    return " by ".join(f"{count:,}" for count in table.shape)


def with_column_payoffs(first: PayoffTable, second: PayoffTable) -> PayoffTable:
    """One game from each player's payoffs, whose cells come in the same order."""
    if len(first.wholes) > 1 or len(second.wholes) > 1:
        raise InputError(
            "With a table for each player, a cell is one number. Give either pairs or two matrices."
        )
    wholes = (
        [each * second.denominator for each in first.wholes[0]],
        [each * first.denominator for each in second.wholes[0]],
    )
    denominator = first.denominator * second.denominator
    return evolve(first, wholes=wholes, denominator=denominator, exact=first.exact and second.exact)


def for_both(table: PayoffTable, *, symmetric: bool) -> PayoffTable:
    """Where only the row player's payoffs are given, the game is symmetric or else zero-sum."""
    if not symmetric:
        is_whole = len(table.wholes) == len(table.shape)
        return table if is_whole else evolve(table, wholes=(table.wholes[0], list(map(neg, table.wholes[0]))))
    if len(table.wholes) > 1 or len(table.shape) != 2:
        raise InputError("--symmetric is for a table of one player's payoffs, but here each has their own.")
    (rows, columns), (own,), count = table.labels, table.wholes, table.shape[0]
    if len(columns) != count:
        raise InputError(f"--symmetric needs a square table, but this one is {size_of(table)}.")
    if set(rows) == set(columns):  # perhaps in another order
        places = list(map(columns.index, rows))
        own, columns = [own[row * count + place] for row in range(count) for place in places], rows
    elif numbered(count) in (rows, columns):
        rows = columns = columns if rows == numbered(count) else rows
    theirs = [payoff for column in range(count) for payoff in own[column::count]]
    return evolve(table, labels=(rows, columns), wholes=(own, theirs))


def _as_written(payoff: Exact) -> float | Fraction:
    """A float stays a float, so that whatever solver reads it knows it for inexact."""
    return (
        float(payoff) if -float_info.max <= payoff <= float_info.max and float(payoff) == payoff else payoff
    )

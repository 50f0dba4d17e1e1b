"""Games in which Left and Right have different moves."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from gamesolve.rules.protocol import Game, Move, State, Turn

LEFT: Final = 0
RIGHT: Final = 1
SIDES: Final = ("Left", "Right")


class Partizan(Game[State, Move]):
    """A game for Left (seat 0, who starts) and Right, who alternate. Whoever cannot move loses.

    Write `start`, `moves_for` and `play`. A state does not say whose turn it is, since its value depends on
    the moves of both. Two more methods are optional, and save work: `parts(state)` splits a state into states
    that are played side by side, and `negative(state)` exchanges the roles of the players.
    """

    __slots__ = ()

    misere: bool = False
    """Whoever cannot move wins. Such a game is solved, but has no value."""

    @abstractmethod
    def moves_for(self, state: State, seat: int, /) -> Iterable[Move]:
        """The moves that Left (0) or Right (1) would have, were it their turn."""

    def moves(self, state: State, /) -> Iterable[Move]:
        """Never called: a state alone does not say whose moves are meant."""
        raise NotImplementedError("Left and Right have different moves. Call moves_for(state, seat).")

    if TYPE_CHECKING:
        # A type checker takes the default of `Game`, which only raises, for an abstract method.
        def turn(self, state: State, /) -> Turn:
            return LEFT

    def seat_name(self, seat: int, /) -> str:
        """Left or Right."""
        return SIDES[seat]

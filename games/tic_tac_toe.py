"""Tic-tac-toe."""

from attrs import field, frozen

from gamesolve import LAST_MOVER_WINS, TIE, Game, Outcome

from .fields import switch

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_QUARTER_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)


@frozen
class TicTacToe(Game[str, int]):
    """Three in a row on a 3x3 board. X moves first.

    The squares are 1 to 9, row by row from the top left.
    """

    symmetry: bool = field(
        default=False, converter=switch, metadata={"help": "Count turned and mirrored boards as one."}
    )

    def start(self) -> str:
        """The empty board: nine dots, row by row."""
        return "." * 9

    def moves(self, board: str) -> list[int]:
        """The empty squares."""
        return [square for square, mark in enumerate(board, 1) if mark == "."]

    def play(self, board: str, square: int) -> str:
        """The board with the mover's mark on a square. X goes first."""
        return board[: square - 1] + ("X" if board.count(".") % 2 else "O") + board[square:]

    def outcome(self, board: str) -> Outcome:
        """Three in a row wins, and a full board is a tie."""
        if any(board[a] == board[b] == board[c] != "." for a, b, c in _LINES):
            return LAST_MOVER_WINS
        return None if "." in board else TIE

    def canonical(self, board: str) -> str:
        """With `symmetry`, one of the board's eight images stands for all."""
        if not self.symmetry:
            return board
        images = []
        for _ in range(4):
            board = "".join([board[square] for square in _QUARTER_TURN])
            images += [board, board[6:] + board[3:6] + board[:3]]
        return max(images)

    def show(self, board: str) -> str:
        """The board in three rows."""
        return "\n".join(" ".join(board[row : row + 3]) for row in (0, 3, 6))

    def squares_to_click(self, board: str, square: int) -> list[tuple[int, int]]:
        """Where `show` puts a square."""
        row, column = divmod(square - 1, 3)
        return [(row, 2 * column)]

"""Connect Four, on a bitboard."""

from collections.abc import Callable
from functools import cached_property

from attrs import field, frozen

from gamesolve import LAST_MOVER_WINS, TIE, Game, InputError, Outcome

_LONGEST_SIDE = 20


@frozen
class ConnectFour(Game[int, int]):
    """Drop stones into the columns, counted from 0, and get four in a row. X moves first."""

    # A state gives each column height + 1 bits, from the bottom up: 1 for a stone of the first player, 0 for
    # one of the second, then a 1 that marks the first free square. Above them all is the number of stones.

    width: int = field(default=5, metadata={"help": "The number of columns."})
    height: int = field(default=4, metadata={"help": "The number of rows."})
    symmetry: bool = field(default=False, metadata={"help": "Count mirror images as one."})

    def __attrs_post_init__(self) -> None:
        for name, size in (("width", self.width), ("height", self.height)):
            if not 1 <= size <= _LONGEST_SIDE:
                raise InputError(f"The {name} is {size}, but it must be from 1 to {_LONGEST_SIDE}.")

    @property
    def compiled(self) -> bool | None:  # type: ignore[override]
        """Whether a board fits 64 bits. One of under 16 squares is solved sooner than it is compiled."""
        fits = ((self.width * self.height + 1) << self.board_bits) <= 2**63
        return fits if self.width * self.height >= 16 else None

    @cached_property
    def board_bits(self) -> int:
        return self.width * (self.height + 1)

    @cached_property
    def bottom(self) -> int:
        return sum(1 << (column * (self.height + 1)) for column in range(self.width))

    @cached_property
    def slides(self) -> tuple[tuple[int, int], ...]:
        """Distances that double, each with the squares that a bit can slide down to in its own column."""
        distances = [1 << power for power in range(self.height.bit_length())]
        return tuple((far, self.bottom * ((1 << (self.height + 1 - far)) - 1)) for far in distances)

    def start(self) -> int:
        return self.bottom

    def moves(self, board: int) -> list[int]:
        tops = board >> self.height
        return [column for column in range(self.width) if not (tops >> (column * (self.height + 1))) & 1]

    def play(self, board: int, column: int) -> int:
        base = column * (self.height + 1)
        free = ((board >> base) & ((2 << self.height) - 1)).bit_length() - 1
        first_player_moves = 1 - ((board >> self.board_bits) & 1)
        return board + (1 << (base + free + first_player_moves)) + (1 << self.board_bits)

    def outcome(self, board: int) -> Outcome:
        stones, height = board >> self.board_bits, self.height
        taken = (board >> 1) & self.slides[0][1]
        for distance, squares in self.slides:
            taken |= (taken >> distance) & squares
        last_movers = taken & board if stones & 1 else taken & ~board
        for step in (1, height, height + 1, height + 2):
            pairs = last_movers & (last_movers >> step)
            if pairs & (pairs >> (2 * step)):
                return LAST_MOVER_WINS
        return TIE if stones == self.width * height else None

    def tier(self, board: int) -> int:
        return board >> self.board_bits

    @property
    def canonical(self) -> Callable[[int], int] | None:  # type: ignore[override]
        """None spares a call for every move."""
        return self.least_mirror_image if self.symmetry else None

    def least_mirror_image(self, board: int) -> int:
        stride, mirrored = self.height + 1, board >> self.board_bits
        for column in range(self.width):
            mirrored = (mirrored << stride) | ((board >> (column * stride)) & ((1 << stride) - 1))
        return min(board, mirrored)

    def show(self, board: int) -> str:
        stride = self.height + 1
        columns = [(board >> (column * stride)) % (1 << stride) for column in range(self.width)]
        return "\n".join(
            " ".join("OX"[(bits >> row) & 1] if bits >> (row + 1) else "." for bits in columns)
            for row in reversed(range(self.height))
        )

    def squares_to_click(self, board: int, column: int) -> list[tuple[range, int]]:
        """The whole column, as one square."""
        return [(range(self.height), 2 * column)]

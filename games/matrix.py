"""Any game of one simultaneous move, from its payoffs."""

from typing import Any

from attrs import field, frozen

from gamesolve.files.matrices import matrix_table
from gamesolve.files.strategic_game import StrategicGame
from gamesolve.rules.payoff_table import PayoffTable

_EXAMPLE = "2 -1; -1 1"


@frozen(eq=False, slots=False)
class Matrix(StrategicGame):
    """One player picks a row while the other picks a column.

    A cell is the row player's payoff in a zero-sum game, or a pair such as (3, 0).
    From Python, the payoffs may also be lists or numpy arrays.
    """

    payoffs: Any = field(
        default=_EXAMPLE, metadata={"parse": str, "help": "Cells parted by spaces, and rows by semicolons."}
    )
    column_payoffs: Any = field(
        default=None, metadata={"parse": str, "help": "The column player's own payoffs, laid out alike."}
    )
    rows: tuple[str, ...] = field(default=(), metadata={"help": "Labels for the rows, such as Up,Down."})
    columns: tuple[str, ...] = field(default=(), metadata={"help": "Labels for the columns."})

    def read_table(self) -> PayoffTable:
        if self.payoffs is _EXAMPLE and self.column_payoffs is not None:
            raise ValueError("--column-payoffs needs --payoffs too, for the row player.")
        return matrix_table(self.payoffs, self.column_payoffs, self.rows, self.columns)

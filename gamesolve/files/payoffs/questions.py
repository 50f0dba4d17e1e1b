"""The two ways in which a file fails to give one game: no reading fits it, or several do."""

from collections.abc import Sequence
from typing import Final

from gamesolve.errors import InputError

_WHEN: Final = {
    ("layout", "table"): "if it is all one table",
    ("layout", "sized"): "if the first line gives the size of one table",
    ("layout", "blocks"): "if there is a table for each player, both with the row player's moves as rows",
    ("layout", "lines"): "if each line gives the players' moves and then their payoffs",
    ("layout", "columns"): "if each move has two columns, the row player's payoff first",
    ("layout", "rows"): "if each move has two rows, the row player's payoffs first",
    ("labels", "both"): "if the rows and the columns are moves with labels",
    ("labels", "rows"): "if only the rows have labels",
    ("labels", "columns"): "if only the columns have labels",
    ("labels", "none"): "if every cell is a payoff",
    ("comma", "pair"): "for a pair of payoffs",
    ("comma", "decimal"): "if commas mark decimals",
    ("comma", "thousands"): "for one number, in which commas only group thousands",
    ("comma", "cells"): "if commas part the cells",
    ("percent", "all"): "if it is a percentage too",
    ("percent", "marked"): "if it is not",
    ("blank", "VALUE"): "to fill every empty cell",
}


class Misfit(InputError):
    """Where a reader stopped, and why. If the file `declared` that layout, no other may be tried."""

    def __init__(self, message: str, row: int = 0, *, declared: bool = False) -> None:
        super().__init__(message)
        self.row, self.declared = row, declared


class Question(InputError):
    """A doubt, and the values of options of which any one settles it."""

    def __init__(self, doubt: str, answers: Sequence[tuple[str, str]] = ()) -> None:
        advice = "; or ".join(f"--{name} {value} {_WHEN[name, value]}" for name, value in answers)
        super().__init__(f"{doubt} Add {advice}." if advice else doubt)
        self.doubt, self.answers = doubt, answers

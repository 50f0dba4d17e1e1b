"""Liar's dice, with one die each."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import field, frozen

from gamesolve import CHANCE, Game, InputError, Outcome, Turn

LIAR = -1


class Table(NamedTuple):
    """Earlier bids are left out, as the players remember them anyway."""

    dice: tuple[int, ...] = ()
    bid: int = -1
    """The last one, counted from 0 in rising order."""
    mover: int = 0
    called: bool = False


@frozen
class LiarsDice(Game[Table, int]):
    """Each player rolls a die in secret. They then bid ever higher, until one calls the other a liar.

    The bid 2x3 claims that both dice show 3. The highest face is wild. The bidder wins if the claim is true.
    """

    faces: int = field(default=4, metadata={"help": "How many faces a die has."})

    def __attrs_post_init__(self) -> None:
        if self.faces < 1:
            raise InputError(f"--faces is {self.faces}, but a die needs at least 1.")

    def start(self) -> Table:
        return Table()

    def turn(self, table: Table) -> Turn:
        return CHANCE if len(table.dice) < 2 else table.mover

    def moves(self, table: Table) -> Sequence[int]:
        if len(table.dice) < 2:
            return range(1, self.faces + 1)
        return [*range(table.bid + 1, 2 * self.faces), *[LIAR] * (table.bid >= 0)]

    def play(self, table: Table, move: int) -> Table:
        if len(table.dice) < 2:
            return Table((*table.dice, move))
        return table._replace(called=True) if move == LIAR else Table(table.dice, move, 1 - table.mover)

    def observe(self, table: Table, seat: int) -> str:
        return f"holding {table.dice[seat]}" + f", facing {self.label(table, table.bid)}" * (table.bid >= 0)

    def outcome(self, table: Table) -> Outcome:
        if not table.called:
            return None
        count, face = divmod(table.bid, self.faces)
        true = sum(die in (face + 1, self.faces) for die in table.dice) > count
        return (1, -1) if true == (table.mover == 1) else (-1, 1)

    def label(self, table: Table, move: int) -> str:
        if len(table.dice) < 2:
            return str(move)
        return "liar" if move == LIAR else f"{move // self.faces + 1}x{move % self.faces + 1}"

    def show(self, table: Table) -> str:
        dice = [f"player {number} holds {die}" for number, die in enumerate(table.dice, 1)]
        bid = f"bid {self.label(table, table.bid)}" + ", called a lie" * table.called
        return "\n".join(dice + [bid] * (table.bid >= 0))

    def describe(self, table: Table, move: int) -> str:
        return (
            f"player {len(table.dice) + 1} rolls {move}" if len(table.dice) < 2 else self.label(table, move)
        )

"""A row of coins: `reward` keeps the score, so the state need not."""

from attrs import frozen

from gamesolve import Game

Row = tuple[int, ...]


@frozen
class CoinRow(Game[Row, str]):
    """Take a coin from either end of the row in turn, and keep it."""

    coins: Row = (8, 15, 3, 7)

    def start(self) -> Row:
        return self.coins

    def moves(self, row: Row) -> list[str]:
        return ["left", "right"][: len(row)]

    def play(self, row: Row, end: str) -> Row:
        return row[1:] if end == "left" else row[:-1]

    def reward(self, row: Row, end: str) -> int:
        return row[0] if end == "left" else row[-1]

    def describe(self, row: Row, end: str) -> str:
        return f"take the {self.reward(row, end)} on the {end}"

    def show(self, row: Row) -> str:
        return " ".join(map(str, row)) or "no coins"

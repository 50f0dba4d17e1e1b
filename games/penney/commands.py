"""`gamesolve penney`."""

import click

from gamesolve.toolkit import TableOutput, table_options

from .beats import beats
from .coin import Coin
from .match_ups import match_up_table
from .options import coin_options


@click.group(commands=[beats])
def penney() -> None:
    """Compare all the patterns of one length in Penney's game."""


@penney.command()
@coin_options
@table_options
def table(coin: Coin, length: int, output: TableOutput) -> None:
    """Print the chance that each pattern comes before each other."""
    chances = match_up_table(coin, length)
    rows = [["", *chances], *([pattern, *row.values()] for pattern, row in chances.items())]
    data = {"length": length, "coin": coin.chances_by_name, "patterns": list(chances), "table": chances}
    output.write(
        rows, data, caption=" ".join([*coin.said_back(), "The chance that the row comes before the column."])
    )

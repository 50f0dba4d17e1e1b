"""`gamesolve penney`."""

from collections.abc import Callable
from functools import wraps

import click

from gamesolve.toolkit import TableOutput, table_options

from .beats import write_beats
from .coin import ALPHABET_HELP, SYMBOLIC_BIAS_HELP, WEIGHTS_HELP, Coin, make_coin
from .match_ups import match_up_table


def coin_options(callback: Callable[..., None]) -> Callable[..., None]:
    """Add --length and the coin's options. The callback gets `length`, and `coin`, a `Coin`."""

    @click.option(
        "--length", type=int, default=3, show_default=True, metavar="N", help="The letters in a pattern."
    )
    @click.option("--bias", metavar="VALUE", help=SYMBOLIC_BIAS_HELP)
    @click.option("--alphabet", metavar="VALUE", default="HT", show_default=True, help=ALPHABET_HELP)
    @click.option("--weights", metavar="VALUE", help=WEIGHTS_HELP)
    @wraps(callback)
    def with_coin(bias: str | None, alphabet: str, weights: str | None, **given: object) -> None:
        callback(coin=make_coin(bias, alphabet, weights), **given)

    return with_coin


@click.group()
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


@penney.command()
@coin_options
@click.option("-o", "--output", metavar="FILE", required=True, help="A .svg, .png, .pdf, .tex or .dot file.")
@click.option("--no-answers", is_flag=True, help="Draw a worksheet: the patterns, with no arrows.")
def beats(coin: Coin, length: int, output: str, no_answers: bool) -> None:
    """Draw which pattern beats which: the best reply to each, with the odds."""
    write_beats(output, coin, length, answers=not no_answers)

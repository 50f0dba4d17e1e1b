"""The options that the `gamesolve penney` commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from .coin import ALPHABET_HELP, SYMBOLIC_BIAS_HELP, WEIGHTS_HELP, make_coin

Callback = Callable[..., Any]


def coin_options(callback: Callback) -> Callback:
    """Add --length and the coin's options. The callback gets `length`, and `coin`, a `Coin`."""

    @click.option(
        "--length", type=int, default=3, show_default=True, metavar="N", help="The letters in a pattern."
    )
    @click.option("--bias", metavar="VALUE", help=SYMBOLIC_BIAS_HELP)
    @click.option("--alphabet", metavar="VALUE", default="HT", show_default=True, help=ALPHABET_HELP)
    @click.option("--weights", metavar="VALUE", help=WEIGHTS_HELP)
    @wraps(callback)
    def with_coin(bias: str | None, alphabet: str, weights: str | None, **given: Any) -> Any:
        return callback(coin=make_coin(bias, alphabet, weights), **given)

    return with_coin

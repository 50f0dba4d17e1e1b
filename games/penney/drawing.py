"""`gamesolve penney beats`, from Python."""

import os
from typing import Any

from .coin import make_coin


def draw_beats(
    output: str | os.PathLike[str],
    *,
    length: int = 3,
    bias: Any = None,
    alphabet: str = "HT",
    weights: Any = None,
    answers: bool = True,
) -> None:
    """Write the picture of which pattern beats which. `answers=False` makes it a worksheet."""
    # The command's module loads click, which a race should not wait for.
    from .beats import write_beats

    write_beats(output, make_coin(bias, alphabet, weights), length, answers=answers)

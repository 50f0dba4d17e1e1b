"""Penney's game for patterns that are already chosen."""

import re
from collections import Counter
from functools import cached_property
from typing import Any

from attrs import field, frozen

from gamesolve import CHANCE, TIE, Game, InputError, Outcome, Solution, Solver, Turn

from .coin import (
    ALPHABET_HELP,
    SYMBOLIC_BIAS_HELP,
    WEIGHTS_HELP,
    Coin,
    make_coin,
    read_alphabet,
    read_bias,
    read_pattern,
    read_weights,
    short,
)
from .tosses import advance


def read_patterns(written: Any) -> tuple[str, ...]:
    pieces = re.split(r"\s*,\s*|\s+", written.strip()) if isinstance(written, str) else written
    return tuple(map(read_pattern, pieces))


@frozen
class Penney(Game[str, str]):
    """Penney's game: a coin is tossed until one of the players' patterns appears.

    Whoever finishes first gets +1, alone or not, and the others -1; if all finish together it is a tie.
    With one pattern, the answer is how long it takes to appear.
    """

    patterns: tuple[str, ...] = field(
        default=("HTH", "HHT"), converter=read_patterns, metadata={"help": "One pattern for each player."}
    )
    bias: Any = field(default=None, converter=read_bias, metadata={"help": SYMBOLIC_BIAS_HELP})
    alphabet: str = field(default="HT", converter=read_alphabet, metadata={"help": ALPHABET_HELP})
    weights: tuple[Any, ...] | None = field(
        default=None, converter=read_weights, metadata={"help": WEIGHTS_HELP}
    )

    def __attrs_post_init__(self) -> None:
        if not self.patterns:
            raise InputError("There are no patterns. Give at least one, as in HTH,HHT.")
        for pattern, count in Counter(self.patterns).items():
            self.coin.check(pattern)
            if count > 1:
                raise InputError(f"The pattern {short(pattern)} is given twice. Give each player their own.")

    @cached_property
    def coin(self) -> Coin:
        return make_coin(self.bias, self.alphabet, self.weights)

    @cached_property
    def _sorted_patterns(self) -> list[str]:
        return sorted(self.patterns)

    @property
    def players(self) -> int:  # type: ignore[override]
        return len(self.patterns)

    def start(self) -> str:
        return ""

    def turn(self, run: str) -> Turn:
        return CHANCE

    def moves(self, run: str) -> tuple[str, ...]:
        return tuple(self.alphabet)

    def probability(self, run: str, letter: str) -> Any:
        return self.coin.chances[letter]

    def play(self, run: str, letter: str) -> str:
        return advance(run, letter, self._sorted_patterns)

    def outcome(self, run: str) -> Outcome:
        if not run.endswith(self.patterns):
            return None
        payoffs = tuple([1 if run.endswith(pattern) else -1 for pattern in self.patterns])
        return TIE if len(payoffs) > 1 and -1 not in payoffs else payoffs

    def show(self, run: str) -> str:
        return run or "start"

    def seat_name(self, seat: int) -> str:
        pattern = short(self.patterns[seat])
        return pattern if self.players == 1 else f"player {seat + 1} ({pattern})"

    def shortcuts(self) -> list[Solver]:
        from .shortcuts import RaceByConway

        return [RaceByConway()]

    def notes(self, solution: Solution) -> list[str]:
        from .explanations import hopeless_patterns

        return hopeless_patterns(self.coin, self.patterns)

    def details(self, solution: Solution) -> dict[str, Any]:
        from .explanations import leading_numbers

        return {"leading_numbers": leading_numbers(self.coin, self.patterns)}

    def explain(self, solution: Solution) -> list[str]:
        from .explanations import explain_race

        return [] if solution.state else explain_race(self.coin, self.patterns)

    def plots(self) -> dict[str, Any]:
        from .plots import race_plots

        return race_plots(self.coin, self.patterns)

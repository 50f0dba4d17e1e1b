"""Penney's game for patterns that are already chosen."""

from collections import Counter
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen

from gamesolve import CHANCE, TIE, Game, InputError, Outcome, Solution, Solver, Turn

from .coin import (
    ALPHABET_HELP,
    SYMBOLIC_BIAS_HELP,
    WEIGHTS_HELP,
    Coin,
    make_coin,
    read_alphabet,
    read_bias,
    read_weights,
    upgrade_alphabet,
)
from .tosses import advance


def _as_given(written: Any) -> Any:
    """Patterns can be read only once the faces are known."""
    return written


@frozen
class Penney(Game[str, str]):
    """Penney's game: a coin is tossed until one of the players' patterns appears.

    Whoever finishes first gets +1, alone or not, and the others -1; if all finish together it is a tie.
    With one pattern, the answer is how long it takes to appear.
    """

    patterns: tuple[str, ...] = field(
        default=("HTH", "HHT"),
        converter=_as_given,
        metadata={"help": "One pattern for each player, such as HTH,HHT or '7 7,12'."},
    )
    bias: Any = field(default=None, converter=read_bias, metadata={"help": SYMBOLIC_BIAS_HELP})
    alphabet: str = field(
        default="HT", converter=read_alphabet, metadata={"help": ALPHABET_HELP, "upgrade": upgrade_alphabet}
    )
    weights: tuple[Any, ...] | None = field(
        default=None, converter=read_weights, metadata={"help": WEIGHTS_HELP}
    )

    def __attrs_post_init__(self) -> None:
        faces = self.coin.faces
        patterns = faces.read_patterns(self.patterns)
        if not patterns:
            raise InputError("There are no patterns. Give at least one, as in HTH,HHT.")
        for pattern, count in Counter(patterns).items():
            if count > 1:
                raise InputError(
                    f"The pattern {faces.short(pattern)} is given twice. Give each player their own."
                )
        object.__setattr__(self, "patterns", tuple(map(faces.written, patterns)))

    @cached_property
    def coin(self) -> Coin:
        """The faces and their chances."""
        return make_coin(self.bias, self.alphabet, self.weights)

    @cached_property
    def lettered_patterns(self) -> tuple[str, ...]:
        """The patterns as states spell them, with one character for each toss."""
        return self.coin.faces.read_patterns(self.patterns)

    @cached_property
    def _sorted_patterns(self) -> list[str]:
        return sorted(self.lettered_patterns)

    @property
    def players(self) -> int:  # type: ignore[override]
        """One for each pattern."""
        return len(self.lettered_patterns)

    def start(self) -> str:
        """The empty run. A run is the longest ending of the tosses that begins some pattern."""
        return ""

    def turn(self, run: str) -> Turn:
        """Chance makes every move."""
        return CHANCE

    def moves(self, run: str) -> tuple[str, ...]:
        """The faces."""
        return self.coin.faces.names

    def probability(self, run: str, letter: str) -> Any:
        """The chance of a face, given by its name."""
        return self.coin.chances[self.coin.faces.letter_of[letter]]

    def play(self, run: str, letter: str) -> str:
        """The run after one more toss."""
        return advance(run, self.coin.faces.letter_of[letter], self._sorted_patterns)

    def outcome(self, run: str) -> Outcome:
        """The payoffs, once a pattern has appeared."""
        if not run.endswith(self.lettered_patterns):
            return None
        payoffs = tuple([1 if run.endswith(pattern) else -1 for pattern in self.lettered_patterns])
        return TIE if len(payoffs) > 1 and -1 not in payoffs else payoffs

    def show(self, run: str) -> str:
        """The run of tosses."""
        return self.coin.faces.written(run) or "start"

    def seat_name(self, seat: int) -> str:
        """A player, with their pattern."""
        pattern = self.coin.faces.short(self.lettered_patterns[seat])
        return pattern if self.players == 1 else f"player {seat + 1} ({pattern})"

    def shortcuts(self) -> list[Solver]:
        """Conway's numbers, for very long patterns."""
        from .shortcuts import RaceByConway

        return [RaceByConway()]

    def notes(self, solution: Solution) -> list[str]:
        """A warning for each pattern that cannot win."""
        from .explanations import hopeless_patterns

        return hopeless_patterns(self.coin, self.lettered_patterns)

    def details(self, solution: Solution) -> dict[str, Any]:
        """Conway's leading numbers."""
        from .explanations import leading_numbers

        return {"leading_numbers": leading_numbers(self.coin, self.lettered_patterns)}

    def explain(self, solution: Solution) -> list[str]:
        """The faces, and the odds from Conway's numbers."""
        from .explanations import explain_race

        return self.coin.said_back() + (
            [] if solution.state else explain_race(self.coin, self.lettered_patterns)
        )

    def plots(self) -> dict[str, Any]:
        """`bias` varies the coin, and `match-ups` shows every pattern against every other."""
        from .plots import race_plots

        return race_plots(
            self.coin, self.lettered_patterns, lambda bias: evolve(self, bias=bias, weights=None)
        )

"""Penney's game with the choice of patterns in it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

from attrs import Factory, field, frozen

from gamesolve import CHANCE, SIMULTANEOUS, TIE, Game, InputError, JointMoves, Outcome, Solution, Solver, Turn

from .coin import (
    ALPHABET_HELP,
    BIAS_HELP,
    WEIGHTS_HELP,
    Coin,
    make_coin,
    read_alphabet,
    read_bias,
    read_pattern,
    read_weights,
)
from .tosses import advance

MOST_SECRET_PATTERNS: Final = 2**8


class Picks(NamedTuple):
    first: str | None = None
    second: str | None = None
    run: str = ""
    """The longest ending of the tosses that begins one of the two patterns."""


def _read_pick(written: Any) -> str | None:
    return None if written is None else read_pattern(written)


@frozen(kw_only=True)
class PenneyPick(Game[Picks, Any]):
    """The whole of Penney's trick: one player picks a pattern, the other picks another, and the coin decides.

    The player whose pattern appears first wins.
    """

    first: str | None = field(
        default=None,
        converter=_read_pick,
        metadata={"help": "The first player's pick, if it is already made."},
    )
    length: int = field(
        default=Factory(lambda game: len(game.first or "HHH"), takes_self=True),
        metadata={"help": "The letters in a pattern. [default: as in --first, or 3]"},
    )
    secret: bool = field(default=False, metadata={"help": "Both pick at once. The same pick is a tie."})
    bias: Any = field(default=None, converter=read_bias, metadata={"help": BIAS_HELP})
    alphabet: str = field(default="HT", converter=read_alphabet, metadata={"help": ALPHABET_HELP})
    weights: tuple[Any, ...] | None = field(
        default=None, converter=read_weights, metadata={"help": WEIGHTS_HELP}
    )

    def __attrs_post_init__(self) -> None:
        from .match_ups import MOST_PAIRED_PATTERNS, MOST_PATTERNS, check_count

        if self.coin.symbolic:
            raise InputError(
                "Which pattern is best depends on the bias, so give it as a number. "
                "`gamesolve penney table --bias p` has the formula for every match-up."
            )
        if self.first is not None:
            self.coin.check(self.first)
            if self.secret:
                raise InputError("With --secret neither pick is known, so leave out --first.")
            if len(self.first) != self.length:
                raise InputError(
                    f"--first has {len(self.first)} letters, but --length is {self.length}. Leave that out."
                )
        if self.secret:
            check_count(self.coin, self.length, MOST_SECRET_PATTERNS, "Picking in secret")
        elif self.first or self.coin.fair:
            check_count(self.coin, self.length, MOST_PATTERNS, "Picking")
        else:
            check_count(
                self.coin, self.length, MOST_PAIRED_PATTERNS, "Without a fair coin or --first, picking"
            )

    @cached_property
    def coin(self) -> Coin:
        return make_coin(self.bias, self.alphabet, self.weights)

    @cached_property
    def patterns(self) -> tuple[str, ...]:
        return tuple(self.coin.patterns(self.length))

    def start(self) -> Picks:
        return Picks(self.first)

    def turn(self, picks: Picks) -> Turn:
        if picks.first is None:
            return SIMULTANEOUS if self.secret else 0
        return 1 if picks.second is None else CHANCE

    def moves(self, picks: Picks) -> Sequence[Any]:
        if picks.first is None:
            return JointMoves(self.patterns, self.patterns) if self.secret else self.patterns
        if picks.second is None:
            place = self.patterns.index(picks.first)
            return self.patterns[:place] + self.patterns[place + 1 :]
        return tuple(self.alphabet)

    def probability(self, picks: Picks, letter: str) -> Any:
        return self.coin.chances[letter]

    def play(self, picks: Picks, move: Any) -> Picks:
        first, second, run = picks
        if first is None:
            return Picks(*move) if self.secret else Picks(move)
        if second is None:
            return Picks(first, move)
        return Picks(first, second, advance(run, move, sorted((first, second))))

    def outcome(self, picks: Picks) -> Outcome:
        if picks.second is None:
            return None
        if picks.first == picks.second:
            return TIE
        return (1, -1) if picks.run == picks.first else (-1, 1) if picks.run == picks.second else None

    def show(self, picks: Picks) -> str:
        if picks.second is None:
            return f"{picks.first} against ?" if picks.first else "no picks yet"
        return f"{picks.first} against {picks.second}" + (f"\nrun: {picks.run}" if picks.run else "")

    def describe(self, picks: Picks, move: Any) -> str:
        return f"pick {move}" if picks.second is None else f"toss {move}"

    def shortcuts(self) -> list[Solver]:
        from .shortcuts import PickByConway, SecretPick

        return [SecretPick()] if self.secret else [PickByConway()]

    def explain(self, solution: Solution) -> list[str]:
        from .explanations import explain_pick

        return explain_pick(self, solution)

    def plots(self) -> dict[str, Any]:
        from .plots import pick_plots

        return pick_plots(self.coin, self.length)

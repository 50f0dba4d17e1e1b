"""Penney's game with the choice of patterns in it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final

from attrs import Factory, field, frozen

from gamesolve import CHANCE, SIMULTANEOUS, TIE, Game, InputError, JointMoves, Outcome, Solution, Solver, Turn

from ..fields import switch
from .coin import (
    ALPHABET_HELP,
    BIAS_HELP,
    WEIGHTS_HELP,
    Coin,
    make_coin,
    read_alphabet,
    read_bias,
    read_weights,
    upgrade_alphabet,
)
from .faces import read_faces
from .match_ups import MOST_PAIRED_PATTERNS, check_count
from .tosses import Picks, advance

MOST_PATTERNS: Final = 2**16
MOST_SECRET_PATTERNS: Final = 2**8


def _first_length(game: "PenneyPick") -> int:
    return 3 if game.first is None else len(read_faces(game.alphabet).read_pattern(game.first))


@frozen(kw_only=True)
class PenneyPick(Game[Picks, Any]):
    """The whole of Penney's trick: one player picks a pattern, the other picks another, and the coin decides.

    The player whose pattern appears first wins.
    """

    first: str | None = field(
        default=None,
        metadata={"help": "The first player's pick, if it is already made."},
    )
    alphabet: str = field(
        default="HT", converter=read_alphabet, metadata={"help": ALPHABET_HELP, "upgrade": upgrade_alphabet}
    )
    length: int = field(
        default=Factory(_first_length, takes_self=True),
        metadata={"help": "The letters in a pattern. [default: as in --first, or 3]"},
    )
    secret: bool = field(
        default=False, converter=switch, metadata={"help": "Both pick at once. The same pick is a tie."}
    )
    bias: Any = field(default=None, converter=read_bias, metadata={"help": BIAS_HELP})
    weights: tuple[Any, ...] | None = field(
        default=None, converter=read_weights, metadata={"help": WEIGHTS_HELP}
    )

    def __attrs_post_init__(self) -> None:
        if self.coin.symbolic:
            raise InputError(
                "Which pattern is best depends on the bias, so give it as a number. "
                "`gamesolve penney table --bias p` has the formula for every match-up."
            )
        if self.first is not None:
            first = self.coin.faces.read_pattern(self.first)
            object.__setattr__(self, "first", self.coin.faces.written(first))
            if self.secret:
                raise InputError("With --secret neither pick is known, so leave out --first.")
            if len(first) != self.length:
                raise InputError(
                    f"--first has {len(first)} letters, but --length is {self.length}. Leave that out."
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
        """The faces and their chances."""
        return make_coin(self.bias, self.alphabet, self.weights)

    @cached_property
    def patterns(self) -> tuple[str, ...]:
        """All that can be picked."""
        return tuple(map(self.coin.faces.written, self.coin.patterns(self.length)))

    def _lettered(self, pick: str) -> str:
        return pick if self.coin.faces.are_letters else self.coin.faces.read_pattern(pick)

    def start(self) -> Picks:
        """No picks, or only the one that `first` gives."""
        return Picks(self.first and self._lettered(self.first))

    def turn(self, picks: Picks) -> Turn:
        """The players pick, in turn or at once; then chance tosses."""
        if picks.first is None:
            return SIMULTANEOUS if self.secret else 0
        return 1 if picks.second is None else CHANCE

    def moves(self, picks: Picks) -> Sequence[Any]:
        """The patterns that may be picked, or the faces."""
        if picks.first is None:
            return JointMoves(self.patterns, self.patterns) if self.secret else self.patterns
        if picks.second is None:
            place = self.patterns.index(self.coin.faces.written(picks.first))
            return self.patterns[:place] + self.patterns[place + 1 :]
        return self.coin.faces.names

    def probability(self, picks: Picks, letter: str) -> Any:
        """The chance of a face, given by its name."""
        return self.coin.chances[self.coin.faces.letter_of[letter]]

    def play(self, picks: Picks, move: Any) -> Picks:
        """The state after a pick or a toss."""
        first, second, run = picks
        if first is None:
            return Picks(*map(self._lettered, move if self.secret else [move]))
        if second is None:
            return Picks(first, self._lettered(move))
        return Picks(first, second, advance(run, self.coin.faces.letter_of[move], sorted((first, second))))

    def outcome(self, picks: Picks) -> Outcome:
        """Whoever's pattern has appeared wins. The same secret pick is a tie."""
        if picks.second is None:
            return None
        if picks.first == picks.second:
            return TIE
        return (1, -1) if picks.run == picks.first else (-1, 1) if picks.run == picks.second else None

    def size_at_least(self, picks: Picks, fixed: frozenset[int]) -> tuple[int, int]:
        """A race for each two picks, with a run for each start of one of its patterns."""
        count = len(self.patterns)
        firsts = count if picks.first is None and 0 not in fixed else 1
        seconds = count - 1 if picks.second is None and 1 not in fixed else 1
        # A secret pick may meet itself, which is no race.
        races = firsts * seconds if firsts * seconds >= count else firsts * seconds - 1
        runs = self.length if len(self.coin.possible) == len(self.coin.letters) else 1
        return max(races - self.secret * count, 0) * runs, 0

    def show(self, picks: Picks) -> str:
        """The picks, and the run of tosses."""
        first, second, run = (self.coin.faces.written(each or "") for each in picks)
        if not second:
            return f"{first} against ?" if first else "no picks yet"
        return f"{first} against {second}" + (f"\nrun: {run}" if run else "")

    def describe(self, picks: Picks, move: Any) -> str:
        """A pick or a toss in words."""
        return f"pick {move}" if picks.second is None else f"toss {move}"

    def shortcuts(self) -> list[Solver]:
        """Conway's numbers, where there are many patterns."""
        from .shortcuts import PickByConway, SecretPick

        return [SecretPick()] if self.secret else [PickByConway()]

    def explain(self, solution: Solution) -> list[str]:
        """The best picks or replies, and why."""
        from .explanations import explain_pick

        return self.coin.said_back() + explain_pick(self.coin, solution, secret=self.secret)

    def plots(self) -> dict[str, Any]:
        """`match-ups` shows every pattern against every other."""
        from .plots import pick_plots

        return pick_plots(self.coin, self.length)

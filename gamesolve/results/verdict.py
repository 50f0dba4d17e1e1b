"""What best play comes to, and the words for it. Every view takes them from here."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, Protocol

from attrs import frozen

from gamesolve.results.records import Figure, Figures
from gamesolve.results.scoring import PayoffKind, scoring_of
from gamesolve.results.table import Table


class Result(Enum):
    """What is sure to happen. Each has its words: of a move or a player, of "you", as a thing, and alone."""

    WIN = "wins", "win", "a win", "win"
    LOSS = "loses", "lose", "a loss", "loss"
    TIE = "ties", "tie", "a tie", "tie"
    ENDLESS = "never ends", "never end", "an endless draw", "endless"
    SOLVED = "solves it", "solve it", "a solution", "solved"
    UNSOLVED = "does not solve it", "do not solve it", "no solution", "not solved"

    def __init__(self, verb: str, your_verb: str, noun: str, label: str) -> None:
        self.verb, self.your_verb, self.noun, self.label = verb, your_verb, noun, label


class Odds(NamedTuple):
    """Each seat's chance of the result that tells the seats apart."""

    result: Result
    chances: Figures


class Solved(Protocol):
    """A solution, or a point of a sweep."""

    @property
    def value(self) -> Figures | None: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def win_probability(self) -> Figures | None: ...
    @property
    def loss_probability(self) -> Figures | None: ...
    @property
    def tie_probability(self) -> Figure | None: ...
    @property
    def endless_probability(self) -> Figure | None: ...


@frozen(kw_only=True)
class Verdict:
    """The figures of a `Solution`, less those that its kind of payoffs gives no meaning to.

    A solution says who ends on top in any game. Here, where payoffs are utilities, nobody wins, loses or
    ties; and a lone player never ties.
    """

    kind: PayoffKind
    value: Figures | None
    endless: Figure | None
    winner: int | None = None
    wins: Figures | None = None
    losses: Figures | None = None
    tie: Figure | None = None

    @classmethod
    def of(cls, solved: Solved, kind: PayoffKind) -> "Verdict":
        value, endless = solved.value, solved.endless_probability
        if kind is PayoffKind.UTILITIES:
            return cls(kind=kind, value=value, endless=endless)
        return cls(
            kind=kind,
            value=value,
            endless=endless,
            winner=solved.winner,
            wins=solved.win_probability,
            losses=solved.loss_probability,
            tie=None if value and len(value) == 1 else solved.tie_probability,
        )

    @property
    def has_winners(self) -> bool:
        """Whether it is apt, in this game, to speak of winning or of solving."""
        return self.kind is not PayoffKind.UTILITIES

    @property
    def is_puzzle(self) -> bool:
        return self.kind is PayoffKind.PUZZLE

    @property
    def success(self) -> Result:
        """What `wins` holds the chances of."""
        return Result.SOLVED if self.is_puzzle else Result.WIN

    @property
    def loser(self) -> int | None:
        """The seat that surely ends alone at the bottom."""
        return self.losses.index(1) if self.losses and 1 in self.losses and not self.is_puzzle else None

    @property
    def result(self) -> Result | None:
        """None where luck decides, and where payoffs say all there is to say."""
        if self.winner is not None:
            return self.success
        if self.is_puzzle:
            return Result.UNSOLVED if self.wins == (0,) else None
        if self.loser is not None:
            return Result.LOSS
        if self.tie == 1 and not any(self.losses or ()):
            return Result.TIE
        return Result.ENDLESS if self.endless == 1 else None

    @property
    def seat(self) -> int | None:
        """Whose win or loss `result` is."""
        return {Result.WIN: self.winner, Result.LOSS: self.loser}.get(self.result) if self.result else None

    @property
    def is_draw(self) -> bool:
        """Whether play never ends, and that counts as a draw between rivals."""
        return self.result is Result.ENDLESS and self.has_winners and len(self.value or ()) > 1

    @property
    def shared_top(self) -> Figure | None:
        """The chance of a tie. Where play always singles out a loser, the others' sharing the top is none."""
        return None if sum(self.losses or ()) > 1 - 1e-9 else self.tie

    @property
    def chances_tell_value(self) -> bool:
        """Whether the chances are known, and tell all that the value does."""
        value, wins, losses = self.value, self.wins, self.losses
        if value is None or wins is None or losses is None:
            return False
        if len(value) > 2:
            return all(-1 <= each <= 1 for each in value)
        return all(
            -1e-6 < each - (win - loss) < 1e-6 for each, win, loss in zip(value, wins, losses, strict=True)
        )

    @property
    def value_is_plain(self) -> bool:
        """Whether the value is that of a plain win, loss or tie, and so goes without saying."""
        value = self.value or ()
        return self.has_winners and (set(value) == {-1, 1} or value in ((1,), (-1,)) or not any(value))

    def result_for(self, seat: int) -> Result | None:
        """The result as one seat sees it. None too for a seat that is spared when another loses."""
        if self.seat in (None, seat):
            return self.result
        return Result.LOSS if self.result is Result.WIN else None

    def odds(self, slack: float = 1e-9) -> Odds | None:
        """The chances of winning, or of losing where play singles out a loser. None if all are 0."""
        wins, losses = self.wins or (), self.losses or ()
        one_loser = len(wins) > 2 and sum(losses) > sum(wins) + slack
        odds = Odds(Result.LOSS, losses) if one_loser else Odds(self.success, wins)
        return odds if any(odds.chances) else None

    def phrase(self, name_of: Callable[[int], str]) -> str | None:
        """The result in a few words, such as "P1 wins", "tie" or "solved"."""
        if self.result is None:
            return None
        return self.result.label if self.seat is None else f"{name_of(self.seat)} {self.result.verb}"

    def payoff_word(self, *, finished: bool = True) -> str:
        """What the figures of `value` are called."""
        return "value" if not finished else "payoff" if len(self.value or ()) == 1 else "payoffs"


class _Solution(Solved, Protocol):
    """A `Solution`, which itself needs verdicts to list positions."""

    @property
    def _table(self) -> Table: ...


def verdict_of(solution: _Solution) -> Verdict:
    scoring = scoring_of(solution._table)
    verdict = Verdict.of(solution, scoring.kind)
    if scoring.is_proved:
        return verdict
    return Verdict.of(solution, scoring.kind_at(verdict.value, verdict.chances_tell_value))

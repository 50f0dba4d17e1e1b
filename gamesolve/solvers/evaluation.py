"""What best play comes to from one position."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from attrs import evolve, frozen

from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Exact, Number

Numbers = tuple[Number, ...]
Mixes = tuple[Mapping[int, Number], ...]
"""For each seat, the probability of each of its moves, by the move's place among that seat's moves."""


@frozen(kw_only=True)
class Evaluation:
    """Future payoffs only. None is "does not apply" or "not known". Fields are as in `Solution`."""

    value: Numbers | None
    plies: int | None = None
    certain: bool = False
    """Every play that the strategies allow ends, and pays exactly `value`."""
    winner: int | None = None
    win_probability: Numbers | None = None
    loss_probability: Numbers | None = None
    tie_probability: Number | None = None
    endless_probability: Number | None = None
    expected_moves: Number | None = None
    strategies: Mixes | None = None
    """Where one seat moves, None means its first best move that agrees with `plies`."""
    ranks: Sequence[Sequence[int]] | None = None
    """The best moves, by place, in groups from the top rank down. None leaves that to values and plies."""
    equilibria: tuple[tuple[Mixes, Numbers], ...] | None = None
    """The strategies and the value of each."""
    equilibria_complete: bool | None = None
    grundy: int | None = None
    finish_probability: Number | None = None
    """In a game of costs where play can fail to finish. Where this is 0 there is no value."""
    regret: Numbers | None = None
    """For an equilibrium that was sought in floats, the most that each free seat could gain by leaving it."""

    @classmethod
    def sure(cls, value: Sequence[Number], plies: int | None, **more: Any) -> "Evaluation":
        """Play that surely ends with these payoffs, after `plies` moves if that is known."""
        if value is STUCK:
            return cls.failed(**more)
        top, bottom = standing(value)
        seats = range(len(value))
        return cls(
            value=tuple(value),
            plies=plies,
            certain=True,
            winner=top,
            win_probability=tuple([int(seat == top) for seat in seats]),
            loss_probability=tuple([int(seat == bottom) for seat in seats]),
            tie_probability=int(is_tie(top, bottom, len(value))),
            endless_probability=0,
            expected_moves=plies,
            **more,
        )

    @classmethod
    def endless(cls, value: Sequence[Number], **more: Any) -> "Evaluation":
        """Play that surely never ends."""
        nobody = (0,) * len(value)
        return cls(
            value=tuple(value),
            win_probability=nobody,
            loss_probability=nobody,
            tie_probability=0,
            endless_probability=1,
            **more,
        )

    @classmethod
    def failed(cls, **more: Any) -> "Evaluation":
        """Play in a game of costs that cannot finish."""
        return cls(value=None, finish_probability=0, **more)

    def rotated(self, steps: int) -> "Evaluation":
        """The same, with each seat's figures passed to the seat `steps` further on."""
        if not self.value or not (steps := steps % len(self.value)):
            return self

        def turn(by_seat: Any) -> Any:
            return by_seat and (*by_seat[-steps:], *by_seat[:-steps])

        return evolve(
            self,
            value=turn(self.value),
            winner=None if self.winner is None else (self.winner + steps) % len(self.value),
            win_probability=turn(self.win_probability),
            loss_probability=turn(self.loss_probability),
            strategies=turn(self.strategies),
        )


class Branch(NamedTuple):
    """A move that is played with some chance, what it scores, and what follows."""

    chance: Number
    reward: Sequence[Exact]
    following: Evaluation
    discount: Exact = 1
    """This move's own factor on what follows."""


def standing(payoffs: Sequence[Number]) -> tuple[int | None, int | None]:
    """The seat alone on top, and the seat alone at the bottom. A lone player is measured against 0."""
    if len(payoffs) == 1:
        return (0 if payoffs[0] > 0 else None), (0 if payoffs[0] < 0 else None)
    top, bottom = max(payoffs), min(payoffs)
    return (
        payoffs.index(top) if payoffs.count(top) == 1 else None,
        payoffs.index(bottom) if payoffs.count(bottom) == 1 else None,
    )


def is_tie(top: int | None, bottom: int | None, players: int) -> bool:
    """For the seats that `standing` gives. A lone player who loses has not tied."""
    return top is None and (players > 1 or bottom is None)


def ranked(merits: Mapping[int, Any], played: Collection[int]) -> tuple[tuple[int, ...], ...]:
    """Moves in groups of equal merit, from the highest down. A move that is played heads its group."""
    places = sorted(merits, key=lambda place: (merits[place], place in played, -place), reverse=True)
    return tuple(tuple(rank) for _, rank in groupby(places, merits.__getitem__))


def worth(reward: Sequence[Number], discount: Number, following: Sequence[Number]) -> Numbers:
    """What a move is worth to each seat."""
    if discount == 1 and not any(reward):
        return tuple(following)
    return tuple([now + discount * later for now, later in zip(reward, following, strict=True)])


def blend(branches: Sequence[Branch], discount: Exact, scored: bool, **more: Any) -> Evaluation:
    """The evaluation one move before its branches, whose chances are above 0 and total 1.

    `scored` says that the game has rewards, so that who ends on top is known only where play is certain.
    """
    following = [branch.following for branch in branches]
    values = [worth(reward, discount * own, each.value or ()) for _, reward, each, own in branches]

    def mean(figures: Sequence[Any]) -> Any:
        if None in figures:
            return None
        if figures.count(figures[0]) == len(figures):
            return figures[0]
        if isinstance(figures[0], tuple):
            return tuple(map(mean, zip(*figures, strict=True)))
        return sum(branch.chance * figure for branch, figure in zip(branches, figures, strict=True))

    plies, length = _shared([each.plies for each in following]), mean([e.expected_moves for e in following])
    plies, length = (None if plies is None else plies + 1), (None if length is None else length + 1)
    if all(each.certain for each in following) and _shared(values):
        return evolve(Evaluation.sure(values[0], plies), expected_moves=length, **more)
    standings = {
        name: mean([getattr(each, name) for each in following])
        for name in (() if scored else ("win_probability", "loss_probability", "tie_probability"))
    }
    return Evaluation(
        value=mean(values),
        plies=plies,
        winner=None if scored else _shared([each.winner for each in following]),
        endless_probability=mean([each.endless_probability for each in following]),
        expected_moves=length,
        **standings,
        **more,
    )


def _shared(figures: Sequence[Any]) -> Any:
    return figures[0] if figures.count(figures[0]) == len(figures) else None

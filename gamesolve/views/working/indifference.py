"""The equations behind a mix: a player mixes only among moves that pay the same."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import count
from typing import TypeAlias

from attrs import frozen

from gamesolve.rules.numbers import Number
from gamesolve.views.words import capitalised, joined
from gamesolve.views.working.document import Block, Piece, listed, step
from gamesolve.views.working.maths import Term, less, number, stated, times, total, unknown

_LETTERS = "pqrstuvwxyz"


@frozen(eq=False)
class Mix:
    """The moves that are played at one choice, with an unknown for each chance."""

    owner: str
    """Such as "the first player", or "Sender, at t1,"."""
    chances: Mapping[str, Number]
    letter: str

    def factor(self, label: str) -> Term:
        """Of two moves, the second has what the first leaves."""
        place = list(self.chances).index(label)
        letter, index = self.letter[0], self.letter[1:]
        if len(self.chances) > 2:
            return unknown(letter, self.chances[label], f"{index}{'x' * bool(index)}{place + 1}")
        first = unknown(letter, next(iter(self.chances.values())), index)
        return less(number(1), first) if place else first

    @property
    def unknowns(self) -> list[Term]:
        return [self.factor(label) for label in self.chances][: 1 if len(self.chances) == 2 else None]

    def introduction(self) -> Block:
        moves = listed([f"{label} with chance ", self.factor(label)] for label in self.chances)
        whole: list[Piece] = (
            [", where ", stated(total(self.unknowns), number(1))] if self.unknowns[1:] else []
        )
        return step(f"Let {self.owner} play ", *moves, *whole, ".")


Played: TypeAlias = tuple[tuple[Mix, str], ...]
"""Some moves whose chances are unknowns."""

Payoff: TypeAlias = Mapping[Played, Number]
"""A polynomial: the factor on each product of such chances."""


def letters() -> Iterator[str]:
    yield from _LETTERS
    for lap in count(2):
        yield from (f"{letter}{'abcdefghijklmnopqrstuvwxyz'[lap % 26 - 2]}" for letter in _LETTERS)


def mixes_in(payoffs: Iterable[Payoff]) -> set[Mix]:
    return {mix for payoff in payoffs for played, amount in payoff.items() if amount for mix, _ in played}


def indifference(who: str, by_move: Mapping[str, Payoff], *, is_mixing: bool) -> Iterator[Block]:
    """That some moves pay the same. An equation in one unknown is solved on the spot."""
    payoffs = list(by_move.values())
    sides, mixes = list(map(_term, payoffs)), mixes_in(payoffs)
    gets = "must get" if is_mixing else "is on the point of switching, and so gets"
    lead = f"{capitalised(who)} {gets} the same from {joined(by_move)}"
    if len({side.text for side in sides}) == 1:
        yield step(f"{lead}, and each gives ", sides[0], ".")
        return
    yield step(f"{lead}:")
    yield step(stated(*sides))
    if len(mixes) == 1 and len(unknowns := (mix := mixes.pop()).unknowns) == 1:
        first, *others = (_ends(payoff, mix) for payoff in payoffs)
        for other in others:
            at_one, at_zero = first[0] - other[0], first[1] - other[1]
            if slope := at_one - at_zero:
                sign = 1 if slope > 0 else -1
                tidied = stated(times(number(sign * slope), unknowns[0]), number(-sign * at_zero))
                found = stated(unknowns[0], number(unknowns[0].value))
                yield (
                    step("So ", found, ".") if abs(slope) == 1 else step("So ", tidied, ", and ", found, ".")
                )
                return


def solved(mixes: Iterable[Mix]) -> Block:
    found = listed([stated(each, number(each.value))] for mix in mixes for each in mix.unknowns)
    return step("All this holds with ", *found, ".")


def _term(payoff: Payoff) -> Term:
    return total(
        reduce(times, (mix.factor(label) for mix, label in played), number(amount))
        for played, amount in payoff.items()
        if amount
    )


def _ends(payoff: Payoff, mix: Mix) -> list[Number]:
    """What a payoff in one mix of two moves comes to, if either is played for sure."""
    return [payoff.get((), 0) + payoff.get(((mix, label),), 0) for label in mix.chances]

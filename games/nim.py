"""Nim, and Bouton's theorem for heaps that are too large to explore.

The mover loses just when the nim-sum (the exclusive or) of the heaps is 0: every move from there changes it,
and from any other sum some move makes it 0. Misère play differs only once no heap is above 1.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import accumulate
from math import prod
from operator import xor

from attrs import field, frozen

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, Game, Outcome, Solution, Solver
from gamesolve.toolkit import Answers, Evaluation, Position, Problem, Remarks, is_small, nim_sum_text

from .fields import switch
from .heaps import MOST_RANKED, SOME_BEST_MOVES, Heaps, all_places, moves_of, read_heaps

Take = tuple[int, int]
"""A heap's number, from 1, and how many counters are taken from it."""


@frozen
class Nim(Game[Heaps, Take]):
    """Take any number of counters from one heap. Whoever takes the last one wins.

    The move 2:3 takes 3 counters from the second heap.
    """

    heaps: tuple[int, ...] = field(
        default=(3, 4, 5),
        converter=read_heaps,
        metadata={"help": "The sizes of the heaps.", "parse": read_heaps},
    )
    misere: bool = field(
        default=False, converter=switch, metadata={"help": "Whoever takes the last counter loses."}
    )

    def start(self) -> Heaps:
        """The heaps as given."""
        return self.heaps

    def moves(self, heaps: Heaps) -> Sequence[Take]:
        """Every heap with every number that it holds."""
        return moves_of([(partial(_take, heap), range(1, size + 1)) for heap, size in enumerate(heaps, 1)])

    def play(self, heaps: Heaps, take: Take) -> Heaps:
        """The heaps after a take. An empty heap keeps its place."""
        heap, taken = take
        return (*heaps[: heap - 1], heaps[heap - 1] - taken, *heaps[heap:])

    def outcome(self, heaps: Heaps) -> Outcome:
        """Who has won, once every heap is empty."""
        if any(heaps):
            return None
        return LAST_MOVER_LOSES if self.misere else LAST_MOVER_WINS

    def parts(self, heaps: Heaps) -> list[Heaps]:
        """Each heap is a game of its own."""
        return [(size,) for size in heaps if size]

    def size_at_least(self, heaps: Heaps, fixed: frozenset[int]) -> tuple[int, int]:
        """Every heap can shrink to any size. A fixed seat, though, may empty one at every turn."""
        states = 1 if fixed else prod(size + 1 for size in heaps)
        return states, 0 if fixed else states * sum(heaps) // 2

    def show(self, heaps: Heaps) -> str:
        """The sizes of the heaps."""
        return " ".join(map(str, heaps))

    def label(self, heaps: Heaps, take: Take) -> str:
        """The heap and the number taken, as in 2:3."""
        return f"{take[0]}:{take[1]}"

    def describe(self, heaps: Heaps, take: Take) -> str:
        """A take in words."""
        return f"take {take[1]} from heap {take[0]}"

    def shortcuts(self) -> list[Solver]:
        """Bouton's theorem, for large heaps."""
        return [Bouton()]

    def explain(self, solution: Solution) -> Iterator[str]:
        """The nim-sum, and what it means."""
        heaps = solution.state
        if solution.finished or solution.solver == "sprague-grundy":
            return
        large = sum(size > 1 for size in heaps)
        if not self.misere or large > 1:
            yield nim_sum_text([size for size in heaps if size])
        if self.misere:
            when = "The exception is the end: once" if large > 1 else "As"
            yield f"{when} at most one heap is above 1, whoever leaves an odd number of single counters wins."


def _take(heap: int, taken: int) -> Take:
    return heap, taken


class Bouton:
    """Bouton's theorem, for heaps too large to explore."""

    name = "bouton"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        if problem.fixed_seats:
            return "a seat is fixed"
        return (
            "it is small enough to explore" if problem.settings.solver is None and is_small(problem) else None
        )

    def solve(self, problem: Problem) -> Answers:
        """Answers from the nim-sum of each position."""
        misere = problem.game.misere

        def evaluate(position: Position) -> Evaluation:
            heaps = position.state
            winning = _winning_places(heaps, misere)
            wins = bool(winning) if any(heaps) else misere
            payoff = 1 if wins == (position.seat == 0) else -1
            return Evaluation.sure(
                (payoff, -payoff),
                None if any(heaps) else 0,
                ranks=(winning or all_places(sum(heaps)),),
                grundy=None if misere else reduce(xor, heaps, 0),
            )

        def remark(position: Position) -> Remarks:
            cut_short = sum(position.state) > MOST_RANKED and not _winning_places(position.state, misere)
            return Remarks(notes=[SOME_BEST_MOVES] if cut_short else [])

        return Answers(evaluate=evaluate, remark=remark, seats_alike=True)


def _winning_places(heaps: Heaps, misere: bool) -> tuple[int, ...]:
    """Each heap has at most one size that leaves a lost position: the nim-sum of the others."""
    total, large, places = reduce(xor, heaps, 0), sum(size > 1 for size in heaps), []
    for size, before in zip(heaps, accumulate(heaps, initial=0), strict=False):
        others_small = large == (size > 1)
        left = size ^ total ^ (misere and others_small)
        if left < size:
            places.append(before + size - left - 1)
    return tuple(places)

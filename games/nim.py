"""Nim."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import accumulate
from operator import xor

from attrs import field, frozen

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, Game, Outcome, Solution, Solver
from gamesolve.toolkit import Answers, Evaluation, Position, Problem, Remarks, is_small, nim_sum_text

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
    misere: bool = field(default=False, metadata={"help": "Whoever takes the last counter loses."})

    def start(self) -> Heaps:
        return self.heaps

    def moves(self, heaps: Heaps) -> Sequence[Take]:
        return moves_of([(partial(_take, heap), range(1, size + 1)) for heap, size in enumerate(heaps, 1)])

    def play(self, heaps: Heaps, take: Take) -> Heaps:
        heap, taken = take
        return (*heaps[: heap - 1], heaps[heap - 1] - taken, *heaps[heap:])

    def outcome(self, heaps: Heaps) -> Outcome:
        if any(heaps):
            return None
        return LAST_MOVER_LOSES if self.misere else LAST_MOVER_WINS

    def parts(self, heaps: Heaps) -> list[Heaps]:
        return [(size,) for size in heaps if size]

    def show(self, heaps: Heaps) -> str:
        return " ".join(map(str, heaps))

    def label(self, heaps: Heaps, take: Take) -> str:
        return f"{take[0]}:{take[1]}"

    def describe(self, heaps: Heaps, take: Take) -> str:
        return f"take {take[1]} from heap {take[0]}"

    def shortcuts(self) -> list[Solver]:
        return [Bouton()]

    def explain(self, solution: Solution) -> Iterator[str]:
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
        if problem.fixed_seats:
            return "a seat is fixed"
        return (
            "it is small enough to explore" if problem.settings.solver is None and is_small(problem) else None
        )

    def solve(self, problem: Problem) -> Answers:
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

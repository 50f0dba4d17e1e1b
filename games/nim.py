"""Nim, and Bouton's theorem for heaps that are too large to explore.

The mover loses just when the nim-sum (the exclusive or) of the heaps is 0: every move from there changes it,
and from any other sum some move makes it 0. Misère play differs only once no heap is above 1.
With other steps the same holds of the heaps' Grundy values, but not in misère play.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import accumulate, takewhile
from math import prod
from operator import xor

from attrs import field, frozen

from gamesolve import (
    LAST_MOVER_LOSES,
    LAST_MOVER_WINS,
    Game,
    InputError,
    LimitError,
    Outcome,
    Solution,
    Solver,
)
from gamesolve.toolkit import Answers, Evaluation, Position, Problem, Remarks, is_small, nim_sum_text

from .add_up.steps import FARTHEST_LISTED, Steps, optional_steps, runs_of
from .fields import switch
from .heaps import MOST_RANKED, SOME_BEST_MOVES, Heaps, all_places, moves_of, read_heaps

Take = tuple[int, int]
"""A heap's number, from 1, and how many counters are taken from it."""

_MOST_TABLE_ROWS, _MOST_TABLE_COLUMNS = 12, 64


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
    steps: Steps | None = field(
        default=None,
        kw_only=True,
        converter=optional_steps,
        metadata={
            "help": "How many a move may take, if not any number: 1-3, 1,3,4 or squares.",
            "parse": optional_steps,
        },
    )

    def __attrs_post_init__(self) -> None:
        if self.steps and self.steps.factors:
            raise InputError("A move in Nim takes counters, so no step can multiply.")

    def start(self) -> Heaps:
        """The heaps as given."""
        return self.heaps

    def moves(self, heaps: Heaps) -> Sequence[Take]:
        """Every heap with every number that may be taken from it."""
        if self.steps is not None:
            return moves_of(
                [
                    (partial(_take, heap), run)
                    for heap, size in enumerate(heaps, 1)
                    for run in _takes(self.steps, size)
                ]
            )
        return moves_of([(partial(_take, heap), range(1, size + 1)) for heap, size in enumerate(heaps, 1)])

    def play(self, heaps: Heaps, take: Take) -> Heaps:
        """The heaps after a take. An empty heap keeps its place."""
        heap, taken = take
        return (*heaps[: heap - 1], heaps[heap - 1] - taken, *heaps[heap:])

    def outcome(self, heaps: Heaps) -> Outcome:
        """Who has won, once no heap can be taken from."""
        if any(heaps) if self.steps is None else _takes(self.steps, max(heaps, default=0)):
            return None
        return LAST_MOVER_LOSES if self.misere else LAST_MOVER_WINS

    def parts(self, heaps: Heaps) -> list[Heaps]:
        """Each heap is a game of its own."""
        return [(size,) for size in heaps if size]

    def size_at_least(self, heaps: Heaps, fixed: frozenset[int]) -> tuple[int, int]:
        """Every heap can shrink to any size. A fixed seat, though, may empty one at every turn."""
        if self.steps is not None:
            # Taking the least step again and again leaves each heap at so many sizes.
            runs = () if fixed else _takes(self.steps, max(heaps))
            states = prod(size // runs[0].start + 1 for size in heaps) if runs else 1
            return states, states - 1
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
        """Bouton's theorem, for large heaps; or with other steps, their Grundy values."""
        return [Bouton() if self.steps is None else Subtraction()]

    def explain(self, solution: Solution) -> Iterator[str]:
        """The nim-sum, and what it means."""
        heaps = solution.state
        if solution.finished or "parts" in solution.details:
            return
        if self.steps is not None:
            yield from () if self.misere else _explain_values(self.steps, heaps)
            return
        large = sum(size > 1 for size in heaps)
        if not self.misere or large > 1:
            yield nim_sum_text([size for size in heaps if size])
        if self.misere:
            when = "The exception is the end: once" if large > 1 else "As"
            yield f"{when} at most one heap is above 1, whoever leaves an odd number of single counters wins."
        if not self.misere or large > 1:
            yield from _binary_table(heaps, heaps)


def _take(heap: int, taken: int) -> Take:
    return heap, taken


def _takes(steps: Steps, size: int) -> list[range]:
    """The steps that a heap allows, in runs."""
    reach = max(size, min(1 << size.bit_length(), FARTHEST_LISTED))
    runs = takewhile(lambda run: run.start <= size, steps.runs if steps.finite else _runs_to(steps, reach))
    return [range(run.start, min(run.stop, size + 1)) for run in runs]


@lru_cache(maxsize=64)
def _runs_to(steps: Steps, reach: int) -> tuple[range, ...]:
    return runs_of(steps.listed(reach, beyond=False))


def _grundy_values(steps: Steps, heaps: Heaps, largest: int) -> list[int] | None:
    """Of heaps no larger than `largest`. None if one is beyond what can be valued."""
    values = list(map(_valuer(steps, largest), heaps))
    return None if None in values else [value or 0 for value in values]


@lru_cache(maxsize=4)
def _valuer(steps: Steps, largest: int) -> Callable[[int], int | None]:
    """One heap is a game of add-up, in which its size is the distance left."""
    from .add_up.grundy import GrundyTable
    from .add_up.rules import AddUpRules

    game = AddUpRules(largest, steps)  # type: ignore[abstract]
    if most := game.one_to:
        return lambda size: size % (most + 1)
    return partial(GrundyTable(game).value, last=0)


def _explain_values(steps: Steps, heaps: Heaps) -> Iterator[str]:
    if (values := _grundy_values(steps, heaps, max(heaps))) is None:
        return
    worths = [f"{size} is worth {value}" for size, value in zip(heaps, values, strict=True) if size]
    listed = "; ".join(worths[:_MOST_TABLE_ROWS] + ["..."] * (len(worths) > _MOST_TABLE_ROWS))
    yield f"With these steps each heap plays like a plain Nim heap: {listed}."
    yield nim_sum_text([value for size, value in zip(heaps, values, strict=True) if size])
    yield from _binary_table(heaps, values)


def _binary_table(heaps: Heaps, values: Sequence[int]) -> Iterator[str]:
    """The digits come first and are padded with zeros, so that they line up wherever they are shown."""
    rows = [(value, f"heap {heap}") for heap, value in enumerate(values, 1) if heaps[heap - 1]]
    width = max(values).bit_length()
    if 1 < len(rows) <= _MOST_TABLE_ROWS and 0 < width <= _MOST_TABLE_COLUMNS:
        yield "In binary, the nim-sum has a 1 in each column with an odd number of them:"
        for value, name in (*rows, (reduce(xor, values), "nim-sum")):
            yield f"  {' '.join(f'{value:0{width}b}')}  = {value:<{len(str(2**width - 1))}}  {name}"


def _refusal(problem: Problem) -> str | None:
    if problem.fixed_seats:
        return "a seat is fixed"
    return "it is small enough to explore" if problem.settings.solver is None and is_small(problem) else None


class Subtraction:
    """For Nim with a set of steps, and heaps too large to explore."""

    name = "subtraction"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        if problem.game.misere:
            if problem.settings.solver is None:
                # This refuses a vast game at once. The next solver would first walk down each heap.
                problem.merged_graph  # noqa: B018
            return "misère play is no sum of its heaps"
        return _refusal(problem)

    def solve(self, problem: Problem) -> Answers:
        """Answers from the nim-sum of the heaps' Grundy values."""
        game, largest = problem.game, max(problem.root.state)

        def evaluate(position: Position) -> Evaluation | None:
            heaps = position.state
            if max(heaps) > largest:
                return None
            if (values := _grundy_values(game.steps, heaps, largest)) is None:
                raise LimitError(
                    f"A heap of {max(heaps):,} is past the limit for the steps {game.steps}, whose Grundy "
                    "values are not proved to repeat. Use smaller heaps."
                )
            grundy = reduce(xor, values)
            payoff = 1 if bool(grundy) == (position.seat == 0) else -1
            return Evaluation.sure((payoff, -payoff), 0 if game.outcome(heaps) else None, grundy=grundy)

        return Answers(evaluate=evaluate, seats_alike=True)


class Bouton:
    """Bouton's theorem, for heaps too large to explore."""

    name = "bouton"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        return _refusal(problem)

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

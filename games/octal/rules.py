"""The rules of an octal game, and its solution from the values of single heaps.

By the Sprague-Grundy theorem a position's value is the nim-sum of its heaps' values. The mover loses just
when that is 0, and the winning moves are those that make it 0.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from operator import xor
from typing import Any

from attrs import field, frozen

from gamesolve import Game, InputError, LimitError, Solution, Solver
from gamesolve.toolkit import Answers, Evaluation, Position, Problem, Remarks, is_small, nim_sum_text

from ..heaps import (
    MOST_NAMED,
    MOST_RANKED,
    SOME_BEST_MOVES,
    Block,
    Heaps,
    all_places,
    moves_of,
    read_heaps,
)
from .sequence import LEAVE_ONE, LEAVE_TWO, TAKE_ALL, GrundySequence, grundy_sequence
from .size import states_at_least

Cut = tuple[int, Heaps]
"""The size of a heap, and what is left of it: no heap, one or two."""

MOST_DIGITS = 64
LARGEST_SEARCHED = 1_000_000
MOST_SPLITS_UNASKED = 600_000_000
"""In the search for a period. It is enough for 0.16, whose period is 149,459, and for 0.56."""
MOST_SPLITS = 30_000_000_000
"""In valuing a heap when no period is known. `--search-to` replaces both limits."""
LARGEST_VALUED = 100_000_000

_VALUES_SHOWN, _VALUES_GIVEN = 20, 100
_MOST_LEFT_TO_RANK = 50_000
_SMALL_HEAP = 10_000


def _read_code(given: str) -> str:
    found = re.fullmatch(r"([04]?)[.·]([0-7]*)", str(given).strip())
    if not found or not any(found.groups()):
        raise InputError(
            f"{given!r} is not an octal code. Write 0. or 4. and then digits from 0 to 7, like 0.77."
        )
    if len(found[2]) > MOST_DIGITS:
        raise LimitError(f"The code has over {MOST_DIGITS} digits, which is the limit.")
    return f"{found[1] or 0}.{found[2].rstrip('0') or 0}"


@frozen
class Octal(Game[Heaps, Cut]):
    """Take counters from a heap and perhaps split it, as an octal code allows. Whoever moves last wins.

    Digit k after the point is for taking k counters. It adds 1 if they may be a whole heap, 2 if they may
    leave one heap, and 4 if they may leave two. 0.77 is Kayles. The move 7:2+4 leaves 2 and 4 of a heap of 7.
    """

    code: str = field(default="0.77", converter=_read_code, metadata={"help": "The octal code."})
    heaps: tuple[int, ...] = field(
        default=(10,), converter=read_heaps, metadata={"help": "The sizes of the heaps.", "parse": read_heaps}
    )
    search_to: int | None = field(
        default=None, metadata={"help": "Look for a period up to this heap, however long that takes."}
    )

    @search_to.validator
    def _is_in_range(self, _field: Any, largest: int | None) -> None:
        if largest is not None and not 1 <= largest <= LARGEST_VALUED:
            raise InputError(f"--search-to is {largest}, but it must be from 1 to {LARGEST_VALUED:,}.")

    def start(self) -> Heaps:
        """The heaps that are not empty, in rising order."""
        return tuple(sorted(filter(None, self.heaps)))

    def moves(self, heaps: Heaps) -> Sequence[Cut]:
        """Every cut that the code allows, once for heaps of equal size."""
        return moves_of(_blocks(_digits(self), heaps))

    def play(self, heaps: Heaps, cut: Cut) -> Heaps:
        """The heaps after a cut, in rising order."""
        place = heaps.index(cut[0])
        return tuple(sorted(heaps[:place] + cut[1] + heaps[place + 1 :]))

    def parts(self, heaps: Heaps) -> list[Heaps]:
        """Each heap is a game of its own."""
        return [(size,) for size in heaps]

    def size_at_least(self, heaps: Heaps, fixed: frozenset[int]) -> tuple[int, int]:
        """The states that one kind of move reaches by itself."""
        states = 1 if fixed else states_at_least(_digits(self), heaps)
        return states, states - 1

    def show(self, heaps: Heaps) -> str:
        """The sizes of the heaps."""
        return " ".join(map(str, heaps)) or "0"

    def label(self, heaps: Heaps, cut: Cut) -> str:
        """The heap and what is left of it, as in 7:2+4."""
        return f"{cut[0]}:{'+'.join(map(str, cut[1])) or 0}"

    def describe(self, heaps: Heaps, cut: Cut) -> str:
        """A cut in words."""
        size, left = cut
        if not left:
            return f"take the heap of {size}"
        pieces, taken = " and ".join(map(str, left)), size - sum(left)
        return f"take {taken} from {size}, leaving {pieces}" if taken else f"split {size} into {pieces}"

    def shortcuts(self) -> list[Solver]:
        """The values of single heaps, for large positions."""
        return [GuySmith()]

    def details(self, solution: Solution) -> Mapping[str, Any]:
        """The first Grundy values, and their period if one is proved."""
        sequence = _searched(self)
        repeat = sequence.repeat
        return {
            "period": repeat.period if repeat else None,
            "preperiod": repeat.preperiod if repeat else None,
            "searched_to": len(sequence.values) - 1,
            "sequence": _first_values(sequence, _VALUES_GIVEN),
        }

    def explain(self, solution: Solution) -> Iterator[str]:
        """The Grundy values, their period, and the nim-sum."""
        sequence, heaps = _searched(self), solution.state
        first_values = " ".join(map(str, _first_values(sequence, _VALUES_SHOWN)))
        yield f"Heaps from 0 have the Grundy values {first_values} ..."
        if sequence.repeat:
            yield (
                f"From heap {sequence.repeat.preperiod:,} on they have period {sequence.repeat.period:,}, "
                "which the Guy-Smith theorem proves."
            )
        else:
            yield f"No period is proved up to heap {len(sequence.values) - 1:,}; --search-to looks farther."
        if not solution.finished and "parts" not in solution.details:
            values = _covering(self, heaps)
            yield nim_sum_text([values[size] for size in heaps])


class GuySmith:
    """The nim-sum of the heaps' Grundy values, which come from the proved period if there is one."""

    name = "guy-smith"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        if problem.fixed_seats:
            return "a seat is fixed"
        small = (
            problem.settings.solver is None and sum(problem.root.state) <= _SMALL_HEAP and is_small(problem)
        )
        return "it is small enough to explore" if small else None

    def solve(self, problem: Problem) -> Answers:
        """Answers from the nim-sum of each position."""
        game, digits = problem.game, _digits(problem.game)
        values = _covering(game, problem.root.state)

        def move_count(heaps: Heaps) -> int:
            return sum(len(numbers) for _, numbers in _blocks(digits, heaps))

        def evaluate(position: Position) -> Evaluation | None:
            heaps = position.state
            if not values.covers(max(heaps, default=0)):
                return None
            count, grundy, ranks = move_count(heaps), _nim_sum(values, heaps), None
            if count > _MOST_LEFT_TO_RANK or position == problem.root:
                ranks = (_winning_places(digits, values, heaps, count) if grundy else all_places(count),)
            payoff = 1 if bool(grundy) == (position.seat == 0) else -1
            return Evaluation.sure((payoff, -payoff), None if count else 0, ranks=ranks, grundy=grundy)

        def remark(position: Position) -> Remarks:
            return Remarks(notes=[SOME_BEST_MOVES] if move_count(position.state) > MOST_RANKED else [])

        game.moves(problem.root.state)  # refuses heaps whose moves cannot be numbered
        return Answers(evaluate=evaluate, remark=remark, seats_alike=True)


def _digits(game: Octal) -> tuple[int, ...]:
    return tuple(map(int, game.code[0] + game.code[2:].rstrip("0")))


def _blocks(digits: tuple[int, ...], heaps: Heaps) -> list[Block[Cut]]:
    """A block's number is the size of the smaller piece, or 0 where the heap is not split."""
    blocks: list[Block[Cut]] = []
    for size in dict.fromkeys(heaps):
        for taken, digit in enumerate(digits[: size + 1]):
            rest = size - taken
            first = 0 if digit & (LEAVE_ONE if rest else TAKE_ALL) else 1
            blocks.append(
                (partial(_cut, size, rest), range(first, rest // 2 + 1 if digit & LEAVE_TWO else 1))
            )
    return blocks


def _cut(size: int, rest: int, piece: int) -> Cut:
    return size, (piece, rest - piece) if piece else (rest,) if rest else ()


def _nim_sum(values: GrundySequence, heaps: Heaps) -> int:
    return reduce(xor, map(values.__getitem__, heaps), 0)


def _winning_places(
    digits: tuple[int, ...], values: GrundySequence, heaps: Heaps, count: int
) -> tuple[int, ...]:
    total, places, before = _nim_sum(values, heaps), [], 0
    for make, pieces in _blocks(digits, heaps):
        # A split whose smaller piece is past the first period has the value of an earlier split.
        tried = pieces[: sum(values.repeat) + 1] if count > MOST_RANKED and values.repeat else pieces
        for place, (size, left) in enumerate(map(make, tried), before):
            if _nim_sum(values, left) == total ^ values[size]:
                places.append(place)
                if count > MOST_RANKED and len(places) == MOST_NAMED:
                    return tuple(places)
        before += len(pieces)
    return tuple(places)


def _searched(game: Octal) -> GrundySequence:
    """The search for a period. It goes on to the largest heap, unless that may take too long."""
    digits, largest = _digits(game), max(game.heaps)
    if game.search_to:
        return grundy_sequence(digits, game.search_to)
    sequence = grundy_sequence(digits, LARGEST_SEARCHED, MOST_SPLITS_UNASKED)
    if sequence.covers(largest) or largest > LARGEST_VALUED:
        return sequence
    foreseen = sequence.splits * (largest / len(sequence.values)) ** 2
    return grundy_sequence(digits, largest, MOST_SPLITS) if foreseen <= MOST_SPLITS else sequence


def _covering(game: Octal, heaps: Heaps) -> GrundySequence:
    """Values for all these heaps. Small heaps need not wait for the search for a period."""
    largest = max(heaps, default=0)
    sequence = grundy_sequence(_digits(game), largest) if largest <= _SMALL_HEAP else _searched(game)
    if not sequence.covers(largest):
        raise LimitError(
            f"No period of {game.code} is proved up to heap {len(sequence.values) - 1:,}, where the search "
            f"stops, so a heap of {largest:,} has no known value. Raise --search-to, or use smaller heaps."
        )
    return sequence


def _first_values(sequence: GrundySequence, count: int) -> list[int]:
    return [sequence[heap] for heap in range(count) if sequence.covers(heap)]

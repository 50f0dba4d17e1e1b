"""Signs that a table's columns, or its rows, are really two for each move: one for each player's payoffs.

None of them is certain, so each leads to a question. The two of a move are either neighbours, or at the same
place in the first and the second half.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product, takewhile

from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.grid import LayoutName, counts, question, values
from gamesolve.files.payoffs.layout import Layout

_Payoff = Callable[[int, int], Fraction | None]
"""One player's payoff, given the move along the doubled side and the move along the other."""

_AROUND_A_MOVE = " _-:.,/()[]"


def ask_if_doubled(layout: Layout, kind: LayoutName) -> None:
    """Raise a question if the `kind`, "columns" or "rows", show such a sign."""
    labels = layout.columns if kind == "columns" else layout.rows
    if len(labels) < 4 or len(labels) % 2:
        return
    count, place = len(labels) // 2, layout.body.place(0, 0)
    pairings: dict[LayoutName, tuple[range, range]] = {
        kind: (range(0, 2 * count, 2), range(1, 2 * count, 2)),
        "blocks": (range(count), range(count, 2 * count)),
    }
    if counts(labels):
        signs = {name: _sign_in_numbers(layout, kind, *places) for name, places in pairings.items()}
        if found := {name: sign for name, sign in signs.items() if sign}:
            sign = f"taken two to a move, the {kind} make {next(iter(found.values()))}"
            raise question(place, sign, *found)
        return
    named = [
        name
        for name, places in pairings.items()
        if shared_moves(*([labels[each] for each in own] for own in places))
    ]
    if named:
        raise question(place, f"the labels of the {kind} come in twos", *named)


def shared_moves(firsts: Sequence[str], seconds: Sequence[str]) -> list[str]:
    """The moves in labels such as L1, R1 and L2, R2, or Ann L, Ann R and Bo L, Bo R. Else none."""
    if any(map(is_payoff, (*firsts, *seconds))):
        return []
    for step in (1, -1):
        twos = [(first[::step], second[::step]) for first, second in zip(firsts, seconds, strict=True)]
        stems = [_common_start(*two) for two in twos]
        rests = {(a[len(stem) :], b[len(stem) :]) for stem, (a, b) in zip(stems, twos, strict=True)}
        moves = [stem[::step].strip(_AROUND_A_MOVE) for stem in stems]
        if len(rests) > 1 or not all(moves) or len(set(moves)) < len(moves):
            continue
        (players,) = rests
        # Bid 10, Bid 15, Bid 20, Bid 25 are amounts; CC, CD, DC, DD are the plans of one who moves second.
        splits_a_number = stems[0][-1].isdigit() and players[0][:1].isdigit()
        if not splits_a_number and {each[::step] for each in players} != set(moves):
            return moves
    return []


def _common_start(first: str, second: str) -> str:
    return "".join(a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))


def _sign_in_numbers(layout: Layout, kind: LayoutName, firsts: range, seconds: range) -> str | None:
    """What well-known kind of game the numbers make when shared out so. Chance seldom makes one."""
    cells, count = layout.body.rows, len(firsts)
    others = len(layout.rows if kind == "columns" else layout.columns)
    # A square is the shape of ordinary tables, and many of those have such patterns of their own.
    if not 1 < others < 2 * count:
        return None

    def payoffs_in(places: range) -> _Payoff:
        def payoff(move: int, other: int) -> Fraction | None:
            text = cells[other][places[move]] if kind == "columns" else cells[places[move]][other]
            return next(iter(values([text])), None)

        return payoff

    first, second = payoffs_in(firsts), payoffs_in(seconds)

    def always(holds: Callable[[int, int], bool]) -> bool:
        return all(first(*cell) is not None and holds(*cell) for cell in every_cell())

    def every_cell() -> Iterator[tuple[int, int]]:
        return product(range(count), range(others))

    def total(move: int, other: int) -> Fraction:
        return (first(move, other) or Fraction(0)) + (second(move, other) or 0)

    if always(lambda move, other: first(move, other) == first(0, 0)):
        return None
    if always(lambda move, other: total(move, other) == total(0, 0)):
        return "a game whose two payoffs always have the same total"
    if always(lambda move, other: first(move, other) == second(move, other)):
        return "a game that pays both players alike"
    # In the battle of the sexes, the players change places only if their moves do too.
    if count == others and (
        always(lambda move, other: first(move, other) == second(other, move))
        or always(lambda move, other: first(move, other) == second(count - 1 - other, count - 1 - move))
    ):
        return "a symmetric game"
    return None

"""What is marked on a table: best replies, equilibria and mixes."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from operator import truediv
from string import ascii_uppercase
from typing import Final, NamedTuple

from attrs import Factory, frozen

from gamesolve.results.records import Equilibrium, Strategies
from gamesolve.results.solution import Solution
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.solvers.nash.elimination import dominations, elimination_rounds
from gamesolve.solvers.one_shot.game import OneShot
from gamesolve.views.diagram.payoff_table.figures import payoff_figure
from gamesolve.views.diagram.payoff_table.payoffs import CellKind, TableContents
from gamesolve.views.headline import headline
from gamesolve.views.words import capitalised, equilibria_text, shares_text

MOST_MIXES: Final = 6


@frozen
class Markings:
    """With no arguments, those of a worksheet."""

    replies: frozenset[tuple[int, int]] = frozenset()
    """A cell and a seat, where that seat's move is a best reply to the others'."""
    marked: frozenset[int] = frozenset()
    meaning: str = ""
    """Of a marked cell."""
    mixes: Mapping[str, Strategies] = Factory(dict)
    """By their names."""
    headline: str = ""
    remarks: Sequence[str] = ()
    struck_in: Sequence[Mapping[str, int]] = ()
    """For each seat, the round of elimination in which each of its dominated moves goes."""


class _Found(NamedTuple):
    equilibria: Sequence[Equilibrium]
    complete: bool | None
    """Whether they are all the extreme ones. None where the game has a value, and one is enough."""


def answers_of(solution: Solution, payoffs: TableContents, equilibrium: int | None) -> Markings:
    """Only the `equilibrium` of that number, counted from 1, is marked if there is one."""
    table = PayoffTable.of(payoffs.labels, list(zip(*(cell or () for cell in payoffs.cells), strict=True)))
    is_values, fixed = payoffs.kind is CellKind.VALUES, solution.fixed_policies
    free = [seat for seat in range(solution.players) if seat not in fixed]
    error = (solution.error or 0) if is_values else 0
    replies = frozenset((cell, seat) for seat in free for cell in _best_replies(table, seat, error))
    found = _of_table(table) if payoffs.kind is CellKind.TREE else _of_solution(solution)
    count = len(found.equilibria)
    if equilibrium:
        found = found._replace(equilibria=found.equilibria[equilibrium - 1 : equilibrium])
    mixed = [each for each in found.equilibria if any(len(mix) > 1 for mix in each.strategies)]
    if fixed or is_values or equilibrium:
        # Where play can return, a move that keeps the value may put the payoff off for ever. So only what
        # the solver plays is marked, and not every cell of mutual best replies.
        marked = {_cell_of(table, each) for each in found.equilibria if each not in mixed}
    else:
        marked = {cell for cell in range(table.cells) if all((cell, seat) in replies for seat in free)}
    names = [f"mix {letter}" for letter in ascii_uppercase[:MOST_MIXES]] if len(mixed) > 1 else ["mix"]
    mixes = dict(zip(names, mixed, strict=False))
    remarks = [*_on_mixes(solution, mixes, len(mixed), found)]
    if error:
        remarks.append(f"The values may be out by {error:.1g}, and those that differ by less count as equal.")
    if payoffs.kind is CellKind.TREE and found.complete is not None:
        remarks.append("An equilibrium of the table need not be subgame-perfect.")
    struck_in = [] if fixed or is_values else _rounds_of_dominance(table)
    if any(struck_in):
        remarks.append(
            "A move that is struck out is strictly dominated, once those of the earlier rounds have gone."
        )
    if equilibrium and count > 1:
        pays = ", ".join(map(payoff_figure, found.equilibria[0].value))
        said = f"Equilibrium {equilibrium} of {count:,} is shown: it pays {pays}."
    else:
        said = _headline(solution, payoffs, found, len(marked), len(mixed))
    return Markings(
        replies,
        frozenset(marked),
        "best play" if fixed or is_values else "a pure Nash equilibrium",
        {name: each.strategies for name, each in mixes.items()},
        said,
        remarks,
        struck_in,
    )


def _rounds_of_dominance(table: PayoffTable) -> list[dict[str, int]]:
    rounds: list[dict[str, int]] = [{} for _ in table.shape]
    for number, (before, struck, _) in enumerate(elimination_rounds(table, dominations(table)), 1):
        for own, labels, moves in zip(rounds, before.labels, struck, strict=True):
            own |= {labels[each.move]: number for each in moves}
    return rounds


def _best_replies(table: PayoffTable, seat: int, error: float) -> Iterator[int]:
    own, stride, count = table.wholes[seat], table.strides[seat], table.shape[seat]
    for cell, moves in enumerate(product(*map(range, table.shape))):
        first = cell - moves[seat] * stride
        best = max(own[first : first + count * stride : stride])
        if best - own[cell] <= 2 * Fraction(error) * max(table.denominator, abs(best)):
            yield cell


def _cell_of(table: PayoffTable, pure: Equilibrium) -> int:
    return table.cell(own.index(label) for own, (label,) in zip(table.labels, pure.strategies, strict=True))


def _of_solution(solution: Solution) -> _Found:
    if solution.equilibria is not None:
        return _Found(solution.equilibria, bool(solution.equilibria_complete))
    strategies, value = solution.strategies, solution.value
    return _Found([Equilibrium(strategies=strategies, value=value)] if strategies and value else [], None)


def _of_table(table: PayoffTable) -> _Found:
    """A tree's solution mixes at each information set, but a table's margins mix whole strategies."""
    game = OneShot(table, {}, "uniform")
    ratio = truediv if game.error else Fraction
    equilibria = []
    for mixes, value in game.equilibria.found if game.equilibria else filter(None, [game.best_play]):
        strategies = tuple(
            {labels[move]: ratio(weight, sum(mix.values())) for move, weight in mix.items()}
            for labels, mix in zip(table.labels, mixes, strict=True)
        )
        equilibria.append(Equilibrium(strategies=strategies, value=value))
    return _Found(equilibria, game.equilibria.complete if game.equilibria else None)


def _headline(solution: Solution, payoffs: TableContents, found: _Found, pure: int, mixed: int) -> str:
    if found.complete is None and payoffs.kind is CellKind.TREE:
        return f"The game is worth {shares_text(solution, found.equilibria[0].value)}."
    if found.complete is None or payoffs.kind is CellKind.VALUES or solution.fixed_policies:
        return headline(solution, advice=False)
    counts = f"There {'are' if pure > 1 else 'is'} {equilibria_text(pure, 'pure')}"
    if not found.complete:
        return f"{counts}{f', and at least {mixed:,} mixed' if mixed else '; there may be mixed ones'}."
    if _has_continuum(found):
        return f"{counts}, and infinitely many mixed."
    return f"{counts}, and {mixed or 'none'} mixed."


def _has_continuum(found: _Found) -> bool:
    """Between two players, equilibria that agree on one strategy are joined by a line of others."""
    by_seat = list(zip(*(each.strategies for each in found.equilibria), strict=True))
    return len(by_seat) == 2 and any(own.count(mix) > 1 for own in by_seat for mix in own)


def _on_mixes(
    solution: Solution, mixes: Mapping[str, Equilibrium], mixed: int, found: _Found
) -> Iterator[str]:
    is_fixed = bool(solution.fixed_policies)
    if found.complete is None:
        if mixes:
            yield f"The margins give each move's probability in best play{' or by the policy' * is_fixed}."
        return
    if mixes:
        yield "The margins give each move's probability in a mixed equilibrium."
    for name, each in mixes.items():
        yield f"{'It' if mixed == 1 else capitalised(name)} pays {', '.join(map(payoff_figure, each.value))}."
    if mixed > len(mixes):
        yield f"There is no room for the other {mixed - len(mixes):,}."
    if _has_continuum(found):
        yield "Only the extreme equilibria are shown; each other one lies between some of them."

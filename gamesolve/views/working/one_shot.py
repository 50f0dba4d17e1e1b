"""One simultaneous move: rounds of dominance, best replies, and the equations behind each mix."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Final

from gamesolve.results.one_shot_table import one_shot_table
from gamesolve.results.positions import line_to, table_of
from gamesolve.results.records import Strategies
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Number
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.solvers.nash.dominance import Domination
from gamesolve.solvers.nash.elimination import dominations, elimination_rounds
from gamesolve.views.words import joined, player_name
from gamesolve.views.working.document import Block, Piece, Tabular, Title, listed, paragraph, step
from gamesolve.views.working.indifference import Mix, Payoff, Played, indifference, letters, solved
from gamesolve.views.working.maths import (
    NoWorking,
    Term,
    evaluated,
    exceeds,
    extreme,
    is_equal,
    number,
    times,
    total,
)

MOST_MOVES: Final = 12
MOST_CELLS: Final = 150
_MOST_MIXED, _LAST_ROUNDS = 6, 3


def one_shot_steps(solution: Solution) -> Iterator[Block]:
    shape = list(map(len, solution.options or ()))
    if max(shape) > MOST_MOVES or prod(shape) > MOST_CELLS:
        yield from _last_rounds(solution)
        return
    table = one_shot_table(table_of(solution).free_rules, line_to(solution))
    if table is None:
        raise NoWorking("The game is not one table, once the fixed players are free to leave their policies.")
    seats = 1 if table.total == 0 else solution.players
    yield paragraph(_caption(solution, table))
    yield payoff_grid(table, seats)
    if solution.fixed_policies:
        yield Title("Best replies")
    else:
        yield from _pure_play(solution, table, seats)
    found = [each.strategies for each in solution.equilibria or ()] or [solution.strategies or ()]
    worked = [
        (count, mixes)
        for count, mixes in enumerate(found, 1)
        if solution.fixed_policies or any(len(mix) > 1 for mix in mixes)
    ]
    for count, mixes in worked[:_MOST_MIXED]:
        if len(found) > 1 or not solution.fixed_policies:
            yield Title(f"Equilibrium {count}" if len(found) > 1 else "The mixed strategies")
        yield from profile_steps(solution, table, mixes)
    if len(worked) > _MOST_MIXED:
        yield paragraph(f"Only {_MOST_MIXED} equilibria are worked. The others go the same way.")


def payoff_grid(table: PayoffTable, seats: int) -> Tabular:
    """The last seat's moves are the columns, and a cell has the payoffs of the first few seats."""
    *others, last = table.labels

    def cell(place: int) -> str:
        figures = tuple(_figure(table, own[place]) for own in table.wholes[:seats])
        return number(figures if seats > 1 else figures[0]).text

    rows = (
        [", ".join(labels), *(cell(row * len(last) + column) for column in range(len(last)))]
        for row, labels in enumerate(product(*others))
    )
    return Tabular([["", *last], *rows])


def profile_steps(solution: Solution, table: PayoffTable, chances: Strategies) -> Iterator[Block]:
    """Why nobody leaves some strategies: the equations that fix each mix, and then what every move pays."""
    names, supply = [player_name(solution, seat) for seat in range(solution.players)], letters()
    free = [seat for seat in range(solution.players) if seat not in solution.fixed_policies]
    mixes = {s: Mix(names[s], chances[s], next(supply)) for s in free if len(chances[s]) > 1 and free[1:]}
    yield from (mix.introduction() for mix in mixes.values())
    worths = [
        {label: _expectation(table, chances, seat, label) for label in labels}
        for seat, labels in enumerate(table.labels)
    ]
    for seat in free:
        most = max(each.value for each in worths[seat].values())
        best = [label for label, each in worths[seat].items() if is_equal(each.value, most)]
        if best[1:] and mixes.keys() - {seat}:
            payoffs = {each: _payoff(table, chances, mixes, seat, each) for each in best}
            yield from indifference(names[seat], payoffs, is_mixing=len(best) == len(chances[seat]))
    if mixes:
        yield solved(mixes.values())
    for seat in (each for each in free or range(solution.players) if len(table.labels[each]) > 1):
        gains = listed([f"{label} gives ", each] for label, each in worths[seat].items())
        ending = f". So no move does better than {joined(chances[seat], 'or')}." if free else "."
        yield step(f"For {names[seat]}, ", *gains, ending)


def _cells(
    table: PayoffTable, chances: Strategies, seat: int, label: str
) -> Iterator[tuple[Sequence[str], Number]]:
    """Each cell that a move can lead to, as every seat's move and the mover's payoff."""
    for labels in product(*([label] if other == seat else mix for other, mix in enumerate(chances))):
        cell = table.cell(own.index(each) for own, each in zip(table.labels, labels, strict=True))
        yield labels, _figure(table, table.wholes[seat][cell])


def _payoff(
    table: PayoffTable, chances: Strategies, mixes: Mapping[int, Mix], seat: int, label: str
) -> Payoff:
    payoff: dict[Played, Number] = {}
    for labels, amount in _cells(table, chances, seat, label):
        others = [(other, each) for other, each in enumerate(labels) if other != seat]
        played = tuple((mixes[other], each) for other, each in others if other in mixes)
        known = prod(chances[other][each] for other, each in others if other not in mixes)
        payoff[played] = payoff.get(played, 0) + known * amount
    return payoff


def _expectation(table: PayoffTable, chances: Strategies, seat: int, label: str) -> Term:
    terms = (
        times(number(prod(chances[s][each] for s, each in enumerate(labels) if s != seat)), number(amount))
        for labels, amount in _cells(table, chances, seat, label)
    )
    return evaluated(total(terms))


def _figure(table: PayoffTable, whole: int) -> Fraction | float:
    return Fraction(whole, table.denominator) if table.exact else whole / table.denominator


def _caption(solution: Solution, table: PayoffTable) -> str:
    *others, last = names = [player_name(solution, seat) for seat in range(solution.players)]
    paid = f"what {names[0]} gets and {last} loses" if table.total == 0 else f"the payoffs to {joined(names)}"
    signs = f" So for {last}, every figure changes its sign." * (table.total == 0)
    return (
        f"The columns are the moves of {last}, and each cell has {paid}.{signs}" if others else "The payoffs:"
    )


def _pure_play(solution: Solution, table: PayoffTable, seats: int) -> Iterator[Block]:
    yield Title("Dominance")
    count, left = 0, table
    for count, (before, struck, left) in enumerate(elimination_rounds(table, dominations(table)), 1):
        yield paragraph(f"Round {count}.")
        for seat, own in enumerate(struck):
            yield from (_struck_out(solution, before, seat, each) for each in own)
        yield step("That leaves:")
        yield payoff_grid(left, seats)
    if left.cells == 1:
        yield paragraph(
            f"Only ({', '.join(own[0] for own in left.labels)}) is left, so it is the one equilibrium."
        )
    else:
        yield paragraph(f"No {'further ' * bool(count)}move is strictly dominated.")
        yield from _best_replies(solution, left)


def _struck_out(solution: Solution, table: PayoffTable, seat: int, found: Domination) -> Block:
    labels, rows = table.labels[seat], table.rows(seat)
    comparisons = []
    for column, worse in enumerate(rows[found.move]):
        better = total(times(number(p), number(_figure(table, rows[m][column]))) for m, p in found.by.items())
        comparisons.append([exceeds(evaluated(better), number(_figure(table, worse)))])
    by: list[Piece] = [labels[next(iter(found.by))]]
    if len(found.by) > 1:
        by = ["the mix of ", *listed([number(p), f" of {labels[move]}"] for move, p in found.by.items())]
    lead = f"For {player_name(solution, seat)}, {labels[found.move]} is strictly dominated by "
    return step(lead, *by, ", since ", *listed(comparisons), ".")


def _best_replies(solution: Solution, table: PayoffTable) -> Iterator[Block]:
    """They show the pure equilibria, or that there is none."""
    yield Title("Best replies")
    yield paragraph("A pure equilibrium is a cell in which each move is a best reply to the rest.")
    stable = set(product(*table.labels))
    for seat, labels in enumerate(table.labels):
        others = product(*table.labels[:seat], *table.labels[seat + 1 :])
        for against, column in zip(others, zip(*table.rows(seat), strict=True), strict=True):
            best = [label for label, each in zip(labels, column, strict=True) if each == max(column)]
            stable -= {(*against[:seat], label, *against[seat:]) for label in labels if label not in best}
            most = evaluated(extreme([number(_figure(table, each)) for each in column]))
            lead = f"Against {', '.join(against) or 'nobody'}, {player_name(solution, seat)} can get "
            yield from [step(lead, most, f", by {joined(best, 'or')}.")] * (len(labels) > 1)
    cells = joined(f"({', '.join(cell)})" for cell in product(*table.labels) if cell in stable)
    found = f"the pure equilibria are {cells}" if len(stable) > 1 else f"the one pure equilibrium is {cells}"
    yield paragraph(f"So {found if stable else 'there is no pure equilibrium'}.")


def _last_rounds(solution: Solution) -> Iterator[Block]:
    rounds = list(enumerate(solution.details.get("eliminated") or (), 1))[-_LAST_ROUNDS:]
    yield paragraph(
        f"The whole working is given for up to {MOST_MOVES} moves a player and {MOST_CELLS} cells, and this "
        f"table is larger.{' Here are its last rounds of dominance.' * bool(rounds)}"
    )
    for count, by_seat in rounds:
        for seat, struck in enumerate(by_seat):
            if moves := joined(f"{each['move']} (by {joined(each['by'])})" for each in struck):
                yield step(f"Round {count}. Strictly dominated, for {player_name(solution, seat)}: {moves}.")

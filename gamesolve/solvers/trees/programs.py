"""Two sides, exactly, by the linear program of Koller, Megiddo and von Stengel.

It maximises, over one side's plans, what the other's best reply leaves it. The prices are the other's plan.
HiGHS guesses the basis of any but a small program, and `simplex` proves or mends the guess in fractions.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, compress, count

from gamesolve.crossovers import MOST_SEQUENCES_WITHOUT_FLOATS
from gamesolve.solvers.linear.effort import Effort, EffortSpent
from gamesolve.solvers.trees.factors import Sparse
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, to_float
from gamesolve.solvers.trees.sequence_form import SequenceForm, Side
from gamesolve.solvers.trees.simplex import Infeasible, LinearProgram, feasible_point, optimum

_EFFORT = 600_000_000

Matrix = dict[tuple[int, ...], Rational]


def optimal_strategies(form: SequenceForm) -> list[Behaviour]:
    """Of each side's optimal strategies, one that does best against an opponent who moves at random.

    So it punishes mistakes as far as it can without risk. Raises `EffortSpent` if pivoting takes too long.
    """
    first, second = form.sides
    payoffs = {key: entry for key, entry in form.normalised(0)[0].items() if entry}
    program = _maximin(first, second, payoffs)
    found = optimum(program, _guess(program, form), Effort(_EFFORT))
    plans = found.point[: first.size], found.prices[: second.size]
    # The sequences that are no best reply to the other side's plan.
    worse = found.gains[: first.size], found.point[program.width :][: second.size]
    turned: Matrix = {(other, own): -entry for (own, other), entry in payoffs.items()}
    strategies = []
    for place in (0, 1):
        matrix = turned if place else payoffs
        own, other, plan = form.sides[place], form.sides[1 - place], plans[place]
        program = _maximin(own, other, matrix) if place else program
        # By complementary slackness, these bounds leave just the optimal strategies.
        sharpest = _confined(program, worse[place], plans[1 - place], _against_random(matrix, other))
        guess, effort = _guess(sharpest, form), Effort(_EFFORT // 10)
        with suppress(EffortSpent):
            plan = feasible_point(sharpest, guess, effort) if guess else optimum(sharpest, None, effort).point
        strategies.append(own.behaviour(plan))
    return strategies


def on_supports(form: SequenceForm, played: Sequence[Sequence[bool]]) -> list[Behaviour] | None:
    """An equilibrium of any two sides that plays just these of their sequences, if there is one."""
    strategies = []
    for place, own in enumerate(form.sides):
        # A plan to which everything that the other side plays is a best reply.
        entries = form.normalised(1 - place)[0].items()
        losses = {(key[::-1] if place else key): -entry for key, entry in entries if entry}
        program = _maximin(own, form.sides[1 - place], losses)
        program = _confined(program, [not each for each in played[place]], played[1 - place], costs={})
        if not (basis := _float_basis(program)):
            return None
        try:
            strategies.append(own.behaviour(feasible_point(program, basis, Effort(_EFFORT // 30))))
        except (EffortSpent, Infeasible):
            return None
    return strategies


def _confined(
    maximin: LinearProgram, unplayed: Sequence[object], best_replies: Sequence[object], costs: Sparse
) -> LinearProgram:
    """The plans that leave out the marked sequences, and to which the other's marked ones are best."""
    zero = {*compress(count(), unplayed), *compress(count(maximin.width), best_replies)}
    return maximin._replace(costs=costs, zero=maximin.zero | zero)


def _guess(program: LinearProgram, form: SequenceForm) -> list[int] | None:
    return None if form.size <= MOST_SEQUENCES_WITHOUT_FLOATS else _float_basis(program)


def _float_basis(program: LinearProgram) -> list[int] | None:
    """An optimal basis by HiGHS, if it finds one."""
    import numpy as np

    from gamesolve.solvers.linear.highs import FloatProgram, final_basis

    width, columns = program.width, program.columns[: program.width]
    costs, totals = np.zeros(width), np.zeros(program.height)
    scale = max(map(abs, program.costs.values()), default=0) or 1
    costs[list(program.costs)] = [to_float(cost / scale) for cost in program.costs.values()]
    totals[list(program.totals)] = list(map(to_float, program.totals.values()))
    lows, highs = np.zeros(len(program.columns)), np.full(len(program.columns), np.inf)
    lows[list(program.free)], highs[list(program.zero)] = -np.inf, 0
    in_floats = FloatProgram(
        costs=costs,
        variable_bounds=(lows[:width], highs[:width]),
        row_bounds=(totals - highs[width:], totals),
        first_entry=[0, *accumulate(map(len, columns[:-1]))],
        rows=[row for column in columns for row in column],
        entries=np.array([to_float(entry) for column in columns for entry in column.values()]),
    )
    basis = final_basis(in_floats, small_matrix_value=1e-12, simplex_iteration_limit=50 * len(lows))
    return basis.basic if basis.is_optimal else None


def _maximin(own: Side, other: Side, payoffs: Matrix) -> LinearProgram:
    """The variables are a plan, then the least that it gets in all, and from each of the other's sets.

    There is a row for each of the other's sequences, and then the rows that make the plan a plan.
    """
    columns: list[dict[int, Rational]] = [{} for _ in range(own.size)]
    for (sequence, reply), entry in payoffs.items():
        columns[sequence][reply] = -entry
    columns[0][other.size] = ONE
    for row, (parent, first, stop, _) in enumerate(own.decisions, other.size + 1):
        columns[parent][row] = -ONE
        for sequence in range(first, stop):
            columns[sequence][row] = ONE
    columns.append({0: ONE})
    columns += [dict.fromkeys(range(d.first, d.stop), ONE) | {d.parent: -ONE} for d in other.decisions]
    width, height = len(columns), other.size + 1 + len(own.decisions)
    return LinearProgram(
        columns=[*columns, *({row: ONE} for row in range(height))],
        height=height,
        totals={other.size: ONE},
        costs={own.size: ONE},
        free=set(range(own.size, width)),
        zero=set(range(width + other.size, width + height)),
    )


def _against_random(payoffs: Matrix, other: Side) -> Sparse:
    plan, earned = other.plan(other.uniform()), dict[int, Rational]()
    for (sequence, reply), entry in payoffs.items():
        earned[sequence] = earned.get(sequence, ZERO) + entry * plan[reply]
    return earned

"""A chain whose probabilities are formulas, solved by state elimination over rational functions."""

from fractions import Fraction
from math import inf
from typing import Any, Final

from gamesolve.errors import InputError, LimitError, RulesError
from gamesolve.rules.rational_functions import RationalFunction, formula_text
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.linear.equations import TooCostly, Totals
from gamesolve.solvers.linear.state_elimination import StateElimination
from gamesolve.solvers.markov.absorbing import AbsorbingChain, Figures
from gamesolve.solvers.protocol import Problem

_MOST_WORK: Final = 20_000_000
"""Enough for a few hundred states with many interlocking cycles. `--exact` lifts it."""


def symbolic_answers(problem: Problem, absorbing: AbsorbingChain) -> Answers:
    """Answers that have no numbers. The formulas are in their details."""
    if problem.settings.exact is False:
        raise InputError("Formulas cannot be worked out in floats. Leave out --float, or give numbers.")
    chain = absorbing.graph
    most_work = inf if problem.settings.exact else _MOST_WORK
    try:
        solved = [Totals(_InFormulas(each, most_work).totals) for each in absorbing.equations()]
    except TooCostly:
        raise LimitError(
            f"The formulas for this chain of {len(chain):,} states grow past the limit. "
            "Give numbers for the symbols, try a smaller game, or insist with --exact."
        ) from None
    except ZeroDivisionError:
        raise RulesError(
            "No values of the symbols make every probability positive. Correct `probability`."
        ) from None
    formulas = [
        chance for each in chain.distribution_table for chance in each if not isinstance(chance, Fraction)
    ]
    symbols = sorted(frozenset().union(*(formula.free_symbols for formula in formulas)))
    scored = problem.rules.reward is not None

    def evaluate(node: int) -> Evaluation:
        if absorbing.reachability.plies(node) == 0:
            return Evaluation.sure(chain.payoffs(node), 0)
        return Evaluation(value=None, plies=absorbing.reachability.plies(node), winner=absorbing.winner(node))

    def remark(node: int) -> Remarks:
        notes = [
            f"The formulas hold for any {', '.join(symbols)} with which every move has a chance above 0."
        ]
        if problem.line.labels and (scored or chain.discount != 1):
            notes.append("The formulas for the value count only what is still to come.")
        return Remarks(notes=notes, details=_details(absorbing.figures(node, solved), symbols, scored))

    return Answers.from_graph(problem, problem.graph, evaluate, remark=remark)


def _details(figures: Figures, symbols: list[str], scored: bool) -> dict[str, Any]:
    """With rewards, who ends on top hangs on the score, so the leading formulas are those of the value."""
    leading, length = "value" if scored else "win_probability", figures.expected_moves
    return {
        "symbols": symbols,
        "formulas": list(map(formula_text, getattr(figures, leading))),
        "formulas_of": leading,
        "value_formulas": list(map(formula_text, figures.value)),
        "tie_formula": None if scored else formula_text(figures.tie_probability),
        "endless_formula": formula_text(figures.endless_probability),
        "expected_moves_formula": None if length is None else formula_text(length),
    }


class _InFormulas(StateElimination):
    def number(self, exact: Any) -> Any:
        return Fraction(exact) if isinstance(exact, int) else exact

    def price(self, number: Any) -> float:
        size = number.size if isinstance(number, RationalFunction) else 0
        return 10 + 2 * size + size**2 / 80

"""What views and analyses may know of a solved tree. Its `Solution` has `information_sets`."""

from collections.abc import Sequence

from gamesolve.graph.trees.tree import InformationSet
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.results.tree_choices import TreeChoices
from gamesolve.solvers.trees.equilibria import SolvedTree
from gamesolve.solvers.trees.rationals import Rational, fraction


def tree_of(solution: Solution) -> tuple[SolvedTree, int]:
    """The solved tree, and the node that the solution speaks of."""
    choices = solution._choices
    assert isinstance(choices, TreeChoices)
    return choices.solved, choices.node


def figures_of(solution: Solution, numbers: Sequence[Rational]) -> list[Figure]:
    """The solver's numbers, as exact as the solution is."""
    return [fraction(each) if solution.exact else float(fraction(each)) for each in numbers]


def mix_at(solution: Solution, own: InformationSet, equilibrium: int = 0) -> dict[str, Figure]:
    """The moves that are played at a set, with their probabilities."""
    chances = tree_of(solution)[0].equilibria[equilibrium].behaviours[own.seat][own.span]
    return {label: p for label, p in zip(own.labels, figures_of(solution, chances), strict=True) if p}


def worths_at(solution: Solution, own: InformationSet) -> list[Figure]:
    """The total that a seat can expect after each of its moves at a set, in the first equilibrium."""
    outlook = tree_of(solution)[0].outlooks[0]
    return figures_of(solution, [outlook.expected(own, at).means[own.seat] for at in range(len(own.labels))])


def finish_chances_at(solution: Solution, own: InformationSet) -> list[Figure]:
    """In a game of costs, the chance of finishing after each of those moves. In any other game, 1."""
    outlook = tree_of(solution)[0].outlooks[0]
    return figures_of(solution, [1 - outlook.expected(own, at).stuck for at in range(len(own.labels))])

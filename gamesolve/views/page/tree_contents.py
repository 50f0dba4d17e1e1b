"""A solved tree as the data that its page's script reads."""

from fractions import Fraction
from typing import Any, Final

from gamesolve.graph.trees.names import sight
from gamesolve.graph.trees.tree import InformationSet
from gamesolve.progress import report_progress
from gamesolve.results.positions import line_to
from gamesolve.results.solution import Solution
from gamesolve.results.tree_positions import figures_of, tree_of, worths_at
from gamesolve.rules.numbers import Payoffs, number_text
from gamesolve.views.diagram.annotations import short_figure
from gamesolve.views.page.size import too_large
from gamesolve.views.terminal import printable
from gamesolve.views.words import seat_name

MOST_PAGE_NODES: Final = 60_000


def tree_contents(solution: Solution) -> dict[str, Any]:
    """A node names its information set by number, and all that a player is shown comes from that set."""
    solved, root = tree_of(solution)
    tree, line = solved.tree, line_to(solution)
    if len(tree) > MOST_PAGE_NODES:
        raise too_large(f"{MOST_PAGE_NODES:,} nodes of a game tree")
    numbers = {own: number for number, own in enumerate(own for sets in tree.sets for own in sets)}
    nodes, sets = [], []
    for fork, own, children in zip(tree.forks, tree.set_at, tree.children, strict=True):
        node: dict[str, Any] = {"to": children} if children else {"payoffs": _exact(fork.payoffs)}
        if own:
            node["set"] = numbers[own]
        elif children:
            node["moves"] = [
                {"label": printable(label), "chance": float(chance)}
                for label, chance in zip(fork.labels, fork.chances, strict=True)
            ]
        if fork.rewards:
            node["points"] = list(map(_exact, fork.rewards))
        nodes.append(node if fork.ends_move else node | {"partial": True})
    for own in numbers:
        sets.append(_set(solution, own))
        report_progress("Writing the page", len(sets), len(numbers))
    return {
        "seats": [printable(seat_name(solution, seat)) for seat in range(solution.players)],
        "fixed": list(solution.fixed_policies),
        "open": tree.hides_nothing,
        "scored": _exact(line.scored),
        "weight": number_text(line.weight),
        "discount": number_text(tree.rules.discount),
        "root": root,
        "nodes": nodes,
        "sets": sets,
    }


def _set(solution: Solution, own: InformationSet) -> dict[str, Any]:
    solved, _ = tree_of(solution)
    chances = figures_of(solution, solved.equilibria[0].behaviours[own.seat][own.span])
    worths = worths_at(solution, own)
    least = Fraction(max(worths)) - Fraction((solution.error or 0) ** 0.5)
    return {
        "seat": own.seat,
        "sight": printable(sight(solved.tree, own)).strip("\n"),
        "moves": [
            {
                "label": printable(label),
                "chance": float(chance),
                "odds": short_figure(chance, 9),
                "value": short_figure(worth, 9),
                "best": worth >= least,
            }
            for label, chance, worth in zip(own.labels, chances, worths, strict=True)
        ],
    }


def _exact(payoffs: Payoffs) -> list[str]:
    return list(map(number_text, payoffs))

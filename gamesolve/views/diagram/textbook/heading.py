"""The title of a textbook's tree, its answer, and the key to its marks."""

from collections.abc import Iterator, Sequence

from gamesolve.results.positions import tree_node
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import is_unsolved
from gamesolve.views.diagram.captions import circumstances, on_discount
from gamesolve.views.diagram.legend import glyph, stroke
from gamesolve.views.diagram.markup import INK
from gamesolve.views.diagram.textbook.figure import BranchKind, DotKind, TreeFigure
from gamesolve.views.diagram.textbook.unrolling import UnrolledTree
from gamesolve.views.diagram.tikz import Entry, Heading
from gamesolve.views.headline import headline
from gamesolve.views.tree_text import kind_text
from gamesolve.views.words import joined, seat_name, short_figure

_MOST_NAMED = 6


def heading_of(
    solution: Solution,
    tree: UnrolledTree,
    figure: TreeFigure,
    names: Sequence[str],
    title: str,
    equilibrium: int,
) -> Heading:
    answer = (
        [] if is_unsolved(solution) else [headline(solution, advice=False), *_which(solution, equilibrium)]
    )
    return Heading(
        title,
        "\n".join([*circumstances(solution), *answer]),
        [list(_legend(solution, figure))],
        [*_on_the_rules(solution, tree, names), *(_on_the_answer(solution, tree, figure) if answer else ())],
    )


def _legend(solution: Solution, figure: TreeFigure) -> Iterator[Entry]:
    branches = {branch.kind for branch in figure.branches}
    if any(dot.kind is DotKind.CHANCE for dot in figure.dots):
        yield glyph("○"), "chance moves"
    if figure.layout.links:
        yield stroke(INK, 1, dashed=True), "the mover cannot tell these apart"
    if BranchKind.PLAYED in branches:
        is_plain = solution.players == 1 or solution.fixed_policies
        best = "best play" if figure.layout.margin else "played in equilibrium"
        yield stroke(INK, 3), "played" if is_plain else best
    if BranchKind.AS_GOOD in branches:
        yield stroke(INK, 1, double=True), "just as good for the mover"


def _on_the_rules(solution: Solution, tree: UnrolledTree, names: Sequence[str]) -> Iterator[str]:
    if any(vertex.payoffs for vertex in tree.vertices):
        if solution.players > _MOST_NAMED:
            yield "Payoffs are listed by seat."
        elif solution.players > 1:
            full = [seat_name(solution, seat) for seat in range(solution.players)]
            listed = (
                own if short in own else f"{own} ({short})" for own, short in zip(full, names, strict=True)
            )
            yield f"Payoffs are to {joined(listed)}, in that order."
        if tree.rules.reward or tree.rules.discount != 1:
            yield "Each is the total for its line of play."
    yield from on_discount(solution)
    if any(vertex.fork.chosen for vertex in tree.vertices):
        yield "Moves that are made at the same time are drawn one after another."
    if tree.vertices[0].number_shown:
        yield "Each dot has the number that play has come to, and each branch the move."
    if any(vertex.hidden for vertex in tree.vertices):
        where = "At a dot with no branches" if tree.has_margin else "Where there is “…”"
        yield f"{where}, the game goes on but the picture stops."


def _which(solution: Solution, equilibrium: int) -> Iterator[str]:
    found = solution.equilibria or ()
    kind = kind_text(node, equilibrium) if found and (node := tree_node(solution)) else ""
    if len(found) > 1:
        payoffs = joined(map(short_figure, found[equilibrium].value))
        said = f"is {kind}, and pays" if kind else "pays"
        yield f"Equilibrium {equilibrium + 1} of {len(found):,} is shown: it {said} {payoffs}."
    elif kind:
        yield f"The equilibrium is {kind}."


def _on_the_answer(solution: Solution, tree: UnrolledTree, figure: TreeFigure) -> Iterator[str]:
    if any(dot.is_bold for dot in figure.dots):
        is_numbered = tree.vertices[0].number_shown
        yield (
            "Whoever moves to a bold number wins." if is_numbered else "Play can end at the payoffs in bold."
        )
    if beliefs := {dot.belief for dot in figure.dots} - {""}:
        yield "In square brackets is the mover's belief: the chance of being at that dot."
    if "?" in beliefs:
        yield "[?] means that no belief makes the bold move best."
    if any(branch.is_mixed for branch in figure.branches):
        yield "A player with several bold moves picks one at random, with the probabilities in brackets."
    if not solution.exact:
        yield "The figures are not exact."

"""Which working a solved game gets."""

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from gamesolve.errors import GameSolveError
from gamesolve.results.positions import line_to, rules_of, stage_of, table_of, tree_node, was_searched
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.views.headline import proviso_of
from gamesolve.views.working.chains import chain_steps
from gamesolve.views.working.document import Block, Passage, Title, paragraph
from gamesolve.views.working.endgames import MOST_MOVES, MOST_POSITIONS, is_small, last_positions
from gamesolve.views.working.information_sets import set_steps
from gamesolve.views.working.maths import NoWorking, Term
from gamesolve.views.working.one_shot import one_shot_steps
from gamesolve.views.working.places import (
    Place,
    graph_places,
    name_apart,
    nodes_below,
    rounds_from_the_end,
    tree_places,
)
from gamesolve.views.working.values import Valuer
from gamesolve.views.working.wins import duel_steps, is_duel, is_puzzle, last_moves, puzzle_steps

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode

_MOST_IN_AN_ENDGAME, _LAST_FEW, _MOST_MOVES_OF_THE_LAST = 30, 5, 200


def working_of(solution: Solution) -> list[Block]:
    try:
        steps = list(_steps(solution))
    except NoWorking as reason:
        steps = [paragraph(f"No working is given. {reason}")]
    pieces = (piece for block in steps if isinstance(block, Passage) for piece in block.pieces)
    is_rounded = any(isinstance(piece, Term) and not piece.exact for piece in pieces)
    return [Title("Working", 2), *[paragraph("Decimals are rounded.")] * is_rounded, *steps]


def _steps(solution: Solution) -> Iterator[Block]:
    if solution.finished:
        raise NoWorking("The game is over.")
    if root := tree_node(solution):
        yield from _in_a_tree(solution, root)
    elif solution.options and "pure_guarantees" in solution.details:
        yield from one_shot_steps(solution)
    elif was_searched(solution) and (solution.value is None or solution.plies is None):
        raise NoWorking("The search did not settle every value. Solve the whole game to get the steps.")
    elif proviso_of(solution):
        raise NoWorking("The answer has a proviso, so its values are not the game's own.")
    elif is_small(rules_of(solution), line_to(solution).position):
        yield from _in_a_graph(solution)
    else:
        yield from _last_rounds(solution)


def _in_a_tree(solution: Solution, root: "TreeNode") -> Iterator[Block]:
    solved, node = root.solved, root.number
    tree = solved.tree
    if not tree.hides_nothing or not all(tree.forks[each].ends_move for each in tree.order):
        yield from set_steps(solution, root)
        return
    below = [each for each in nodes_below(tree.children, node) if tree.children[each]]
    if len(below) > MOST_POSITIONS:
        yield _too_large("Here are the last rounds of its last branch.")
        node = below[-1]
        while tree.last_below[parent := tree.parents[node]] - parent <= _MOST_IN_AN_ENDGAME and parent:
            node = parent
    elif len(solved.equilibria) > 1:
        yield paragraph("Working back from the end finds equilibrium 1.")
    places = tree_places(root, node)
    yield from Valuer(solution, places).rounds(rounds_from_the_end(places) or ())


def _in_a_graph(solution: Solution) -> Iterator[Block]:
    with_departures = _with_departures(solution)
    places = with_departures or graph_places([solution])
    if rules_of(solution).canonical:
        yield paragraph("Positions that are the same by symmetry count as one.")
    if is_duel(places):
        yield from duel_steps(places)
        return
    if is_puzzle(places):
        yield from puzzle_steps(places)
        return
    name_apart(places)
    valuer, choices = Valuer(solution, places), [place for place in places if place.is_choice]
    if with_departures:
        yield from chain_steps(places, valuer.seats)
        yield Title("Leaving a policy")
        yield paragraph("Suppose that one player changes one move, and then all follow their policies again.")
        for place in places:
            yield from valuer.departures(place) if place.moves and place.mover != CHANCE_NODE else ()
    elif not choices:
        yield from chain_steps(places, valuer.seats)
    elif rounds := rounds_from_the_end(places):
        yield from valuer.rounds(rounds)
    else:
        yield paragraph(
            "Play can come back to where it has been, so there is no last round to start from. Instead, take "
            "the moves of the answer, find the values that they give, and check that no move does better."
        )
        yield from chain_steps(places, valuer.seats)
        yield Title("Checking each choice")
        yield paragraph(valuer.key)
        for place in choices:
            yield from valuer.steps(place)


def _with_departures(solution: Solution) -> list[Place] | None:
    """Where every seat is fixed, the places of the free game, if they are few and the policies cover them."""
    rules, start = table_of(solution).free_rules, line_to(solution).position
    if len(solution.fixed_policies) < solution.players or not is_small(rules, start, _MOST_IN_AN_ENDGAME):
        return None
    try:
        places = graph_places([solution], free=True)
    except GameSolveError:
        return None
    return places if all(place.value for place in places) else None


def _last_rounds(solution: Solution) -> Iterator[Block]:
    last = last_positions(solution)
    if small := list(takewhile(lambda each: is_small(rules_of(solution), each, _MOST_IN_AN_ENDGAME), last)):
        yield _too_large("Here are the last rounds of one way that play could go.")
        yield from _in_a_graph(solution.at(*small[-1]))
        return
    starts = (
        solution.at(*position)
        for position in {rules_of(solution).representative(each): each for each in last[:_LAST_FEW]}.values()
    )
    if not (few := [each for each in starts if len(stage_of(each).moves) <= _MOST_MOVES_OF_THE_LAST]):
        yield _too_large("Its end is too far off, or too wide, to work back from. Try a smaller game.")
        return
    if all(each.plies and each.best_labels and verdict_of(each).winner is not None for each in few):
        yield _too_large("Here are the last moves of one way that play could go, from the end back.")
        yield from last_moves(few)
        return
    yield _too_large("Here are the last positions of one play, each worked from the values after it.")
    places = graph_places(few, onward=False)
    name_apart(places)
    valuer = Valuer(solution, places)
    if not any(place.is_choice for place in places):
        yield from chain_steps(places, valuer.seats)
        return
    yield paragraph(valuer.key)
    for place in (each for each in places if each.moves):
        yield from valuer.steps(place)


def _too_large(instead: str) -> Block:
    return paragraph(
        f"The whole working is given for up to {MOST_POSITIONS} positions and {MOST_MOVES:,} moves, and this "
        f"game has more. {instead}"
    )

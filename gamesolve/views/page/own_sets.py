"""A page's views of a game tree, in which a seat is shown only its information set."""

from typing import Final

from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.progress import report_progress
from gamesolve.results.positions import state_text
from gamesolve.results.solution import Solution
from gamesolve.results.tree_node import TreeNode
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Exact
from gamesolve.rules.written_tree import written_nodes
from gamesolve.solvers.trees.equilibria import SolvedTree
from gamesolve.views.json_form import JsonObject
from gamesolve.views.move_phrases import phrase_at
from gamesolve.views.page.entries import Block, Entries, Squares, move_entry, page_text
from gamesolve.views.page.size import too_large
from gamesolve.views.play.coaching import judge_decision, odds_text, telling_chances
from gamesolve.views.play.known_moves import known_moves, own_phrases
from gamesolve.views.terminal import printable
from gamesolve.views.words import short_figure

MOST_PAGE_NODES: Final = 60_000


def write_sets(solution: Solution, root: TreeNode, entries: Entries) -> None:
    """The whole tree, in its own order."""
    tree, views = root.tree, {}
    if len(tree) > MOST_PAGE_NODES:
        raise too_large(f"{MOST_PAGE_NODES:,} nodes of a game tree")
    sets, losses = [own for sets in tree.sets for own in sets], _sure_losses(solution, tree)
    for own in sets:
        views[own] = entries.views.number(_seats_view(solution, root, own, entries, losses.get(own.seat)))
        report_progress("Writing the page", len(views), len(sets))
    for node, (fork, at) in enumerate(zip(tree.forks, tree.set_at, strict=True)):
        view = views[at] if at else entries.views.number(_onlookers_view(solution, tree, node))
        entries.add_node(view, tree.children[node], fork.payoffs, fork.rewards, fork.discounts)


def _onlookers_view(solution: Solution, tree: Tree, node: int) -> JsonObject:
    """Of chance, or of an ending. Where anything is hidden, it is shown only once play is over."""
    fork = tree.forks[node]
    moves = [
        move_entry(label, phrase_at(tree, node, place)) | {"chance": float(chance), "odds": odds_text(chance)}
        for place, (label, chance) in enumerate(zip(fork.labels, fork.chances, strict=True))
    ]
    has_text = hook(solution.rules, "show") and not written_nodes(solution.rules)
    is_shown = has_text and (tree.hides_nothing or not moves)
    text = page_text(state_text(solution, fork.position.state)) if is_shown else ""
    return {"text": text, "mover": "chance" if moves else None, "moves": moves}


def _seats_view(
    solution: Solution, root: TreeNode, own: InformationSet, entries: Entries, loss: Exact | None
) -> JsonObject:
    solved, decision = root.solved, root.decision(own)
    worths, judged, seen = decision.worths, judge_decision(solution, decision), page_text(decision.sight)
    is_lost = (loss is not None and max(worths) <= loss) or not any(decision.finish_chances)
    if wins := telling_chances(solution, decision):
        hints = [f"wins {odds_text(each)}" for each in wins]
    else:
        hints = [f"expect {short_figure(each, 9)}" for each in worths]
    phrases = own_phrases(solved.tree, own)
    moves = [
        move_entry(label, phrase)
        | {"chance": float(chance), "hint": hint, "best": not is_lost and label not in judged}
        | ({"odds": odds_text(chance)} if 0 < chance < 1 and not is_lost else {})
        | entries.mistake(judged.get(label))
        for label, phrase, chance, hint in zip(own.labels, phrases, decision.chances, hints, strict=True)
    ]
    for place in (equals := _equal_moves(solved, own)):
        moves[place]["chance"] = 1 / len(equals)
    for move, blocks in zip(moves, _squares_in_sight(solved.tree, own, seen, entries.squares), strict=False):
        if blocks:
            move["squares"] = blocks
    known = [
        (mover if mover >= 0 else "chance", printable(phrase))
        for mover, phrase in known_moves(solved.tree, own)
    ]
    several = len(solved.equilibria) > 1
    return {
        "text": seen,
        "mover": own.seat,
        "known": known,
        "moves": moves,
        "oneOfSeveral": several,
    }


def _equal_moves(solved: SolvedTree, own: InformationSet) -> list[int]:
    """The places of the one move that is played, and of those that pay every seat alike.

    Where something is hidden there are none: a departure from the equilibrium's mix could be exploited.
    """
    outlook, node = solved.outlooks[0], own.members[0]
    chances = list(outlook.chances(node))
    if not solved.tree.hides_nothing or 1 not in chances:
        return []
    paid = [outlook.future_of_move(node, place).means[: solved.tree.players] for place in range(len(chances))]
    return [place for place, each in enumerate(paid) if each == paid[chances.index(1)]]


def _sure_losses(solution: Solution, tree: Tree) -> dict[int, Exact]:
    """For each seat that can lose, the least that it can be paid."""
    if tree.rules.reward or not verdict_of(solution).has_winners:
        return {}
    endings = [fork.payoffs for fork, children in zip(tree.forks, tree.children, strict=True) if not children]
    worst = (min(endings, key=lambda payoffs: payoffs[seat]) for seat in range(solution.players))
    return {seat: paid[seat] for seat, paid in enumerate(worst) if paid[seat] < max(paid)}


def _squares_in_sight(tree: Tree, own: InformationSet, seen: str, squares: Squares) -> list[list[Block]]:
    """They are places in `show`, so the sight must have its shape. They must not tell the members apart."""
    if not squares:
        return []
    found = []
    for fork in (tree.forks[node] for node in own.members):
        if fork.stage or _shape(page_text(tree.rules.show(fork.position.state))) != _shape(seen):
            return []
        found.append(squares.of(fork.position.state, fork.moves) or [])
    return found[0] if all(each == found[0] for each in found) else []


def _shape(text: str) -> list[int]:
    return list(map(len, text.split("\n")))

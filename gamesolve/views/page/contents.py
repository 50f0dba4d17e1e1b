"""A solved game as the data that the page's script reads. The script plays from it, and solves nothing."""

from gamesolve.results.positions import rules_of, scored_by, tree_node
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import number_text
from gamesolve.rules.written_tree import written_nodes
from gamesolve.views.diagram.annotations import short_names
from gamesolve.views.json_form import JsonObject
from gamesolve.views.page.entries import Entries, exact_texts
from gamesolve.views.page.whole_states import write_states
from gamesolve.views.play.coaching import outlook
from gamesolve.views.terminal import printable
from gamesolve.views.words import seat_name


def contents_of(solution: Solution) -> JsonObject:
    rules, (scored, weight), endings = rules_of(solution), scored_by(solution), _endings(solution)
    entries = Entries(solution)
    if node := tree_node(solution):
        from gamesolve.views.page.own_sets import write_sets

        write_sets(solution, node, entries)
    else:
        write_states(solution, entries)
    return {
        "seats": [printable(_name(solution, seat)) for seat in range(solution.players)],
        "shortNames": list(map(printable, short_names(solution))),
        "fixed": list(solution.fixed_policies),
        "scored": exact_texts(scored) if rules.reward else None,
        "weight": number_text(weight),
        "endings": endings,
        "prospects": [_prospect(solution, seat) for seat in range(solution.players)],
        # Where nobody wins, a player cannot guess what the endings pay.
        "listsPayoffs": (not endings or bool(written_nodes(solution.rules))) and not starts_unseen(solution),
        "showsStates": node is None,
        "open": node is None or node.tree.hides_nothing,
        "described": bool(hook(solution.rules, "describe")),
        "partizan": rules.partizan is not None,
        "clickable": bool(entries.squares),
        "root": 0 if node is None else node.number,
        "nodes": entries.nodes,
        "views": entries.views.listed,
        "mistakes": entries.mistakes.listed,
    }


def starts_unseen(solution: Solution) -> bool:
    """Whether play is taken up after moves that may be hidden, which its answer could give away."""
    node = tree_node(solution)
    return node is not None and node.follows_unseen_moves


def _endings(solution: Solution) -> JsonObject | None:
    """The words for each way to end: of you, and of a seat whose name goes in the braces.

    The script picks among them, since with rewards only it knows the score. None where nobody wins.
    """
    verdict = verdict_of(solution)
    if not verdict.has_winners:
        return None
    if verdict.is_puzzle:
        solved, unsolved = (f"the puzzle is {each.label}" for each in (Result.SOLVED, Result.UNSOLVED))
        return {"top": [solved] * 2, "bottom": [unsolved] * 2, "level": unsolved}
    top, bottom = ([f"you {each.your_verb}", f"{{}} {each.verb}"] for each in (Result.WIN, Result.LOSS))
    return {
        "top": top,
        "bottom": bottom,
        "level": Result.TIE.noun if solution.players > 1 else "you do not win",
    }


def _prospect(solution: Solution, seat: int) -> str | None:
    """What the review says that a seat could have hoped for."""
    if solution.value is None or starts_unseen(solution):
        return None
    result, best = verdict_of(solution).result_for(seat), outlook(solution, seat).text
    if result is Result.UNSOLVED:
        return "This puzzle could not be solved."
    if result in (Result.LOSS, Result.TIE, Result.ENDLESS) and verdict_of(solution).has_winners:
        return f"This game could not be won against best play. The best you could hope for was {best}."
    return f"From the start, best play gives you {best}."


def _name(solution: Solution, seat: int) -> str:
    """Numbered, unless the game names its seats, to match the "P1" of the hints."""
    named = hook(solution.rules, "seat_name") or solution.players == 1
    return seat_name(solution, seat) if named else f"player {seat + 1}"

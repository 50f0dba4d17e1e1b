"""The parts of a page's data that both kinds of game have."""

import warnings
from collections.abc import Iterable, Sequence
from fractions import Fraction

from gamesolve.errors import GameSolveWarning
from gamesolve.results.decisions import tree_of
from gamesolve.results.positions import rules_of, scored_by
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.blame import Fault, plugin_exception
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Number, number_text
from gamesolve.rules.protocol import AnyMove, AnyState
from gamesolve.rules.squares import SQUARES_HOOK, Square, read_squares, squares_hook
from gamesolve.views.diagram.annotations import short_names
from gamesolve.views.json_form import JsonObject
from gamesolve.views.play.coaching import Mistake, outlook
from gamesolve.views.terminal import printable
from gamesolve.views.words import seat_name

Block = tuple[int, int, int, int]
"""A square as the script reads it: its first line and character, its height and its width."""


def common_contents(solution: Solution) -> JsonObject:
    """The seats, the score so far, and the words for the endings."""
    rules, (scored, weight) = rules_of(solution), scored_by(solution)
    return {
        "seats": [printable(_name(solution, seat)) for seat in range(solution.players)],
        "shortNames": list(map(printable, short_names(solution))),
        "fixed": list(solution.fixed_policies),
        "scored": exact_texts(scored) if rules.reward else None,
        "weight": number_text(weight),
        "endings": _endings(solution),
        "prospects": [_prospect(solution, seat) for seat in range(solution.players)],
    }


def starts_unseen(solution: Solution) -> bool:
    """Whether play is taken up after moves that may be hidden, which its answer could give away."""
    if solution.information_sets is None:
        return False
    solved, root = tree_of(solution)
    return bool(root) and not solved.tree.hides_nothing


def phrase_entry(label: str, phrase: str) -> JsonObject:
    """A move's label, with its phrase if that says more."""
    return {"label": printable(label)} | ({} if phrase == label else {"phrase": printable(phrase)})


def exact_texts(numbers: Iterable[Number]) -> list[str]:
    return [number_text(Fraction(number)) for number in numbers]


def page_text(text: str) -> str:
    return printable(text).strip("\n")


class Mistakes:
    """Each different mistake once. Moves name them by number, since most recur in many positions."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[float, str], int] = {}

    def entry(self, mistake: Mistake | None) -> JsonObject:
        """What to add to a move's entry."""
        if mistake is None:
            return {}
        key = float(min(mistake.cost, 1e300)), printable(mistake.predicate())
        return {"mistake": self._numbers.setdefault(key, len(self._numbers))}

    def listed(self) -> list[JsonObject]:
        return [{"cost": cost, "text": text} for cost, text in self._numbers]


class Squares:
    """Asks a game where its moves lie. One fault, and no move has squares: a board is never half right."""

    def __init__(self, solution: Solution) -> None:
        self._rules, self._hook = rules_of(solution), squares_hook(solution.rules)

    def __bool__(self) -> bool:
        return self._hook is not None

    def of(self, state: AnyState, moves: Sequence[AnyMove]) -> list[list[Block]] | None:
        """For each move, its places in the `page_text` of the state."""
        if self._hook is None:
            return None
        shown = self._rules.show(state)
        try:
            squares = [read_squares(self._hook(state, move), shown) for move in moves]
        except Exception as error:
            why = (
                str(error)
                if isinstance(error, Fault)
                else f"`{SQUARES_HOOK}` raised {plugin_exception(error)}."
            )
            warnings.warn(f"The board on the page cannot be clicked. {why}", GameSolveWarning, stacklevel=2)
            self._hook = None
            return None
        return [[_block(square, shown) for square in own] for own in squares]


def _block(square: Square, shown: str) -> Block:
    line = shown.split("\n")[square.lines.start].ljust(square.columns.stop)
    first, last = (len(printable(line[:end])) for end in (square.columns.start, square.columns.stop))
    blank_lines = len(shown) - len(shown.lstrip("\n"))
    return square.lines.start - blank_lines, first, len(square.lines), last - first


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
        return f"This game could not be won by best play, which from the start gives you {best}."
    return f"From the start, best play gives you {best}."


def _name(solution: Solution, seat: int) -> str:
    """Numbered, unless the game names its seats, to match the "P1" of the hints."""
    named = hook(solution.rules, "seat_name") or solution.players == 1
    return seat_name(solution, seat) if named else f"player {seat + 1}"

"""The positions of a page, in the one form that its script reads, whether the game is a graph or a tree.

A node says where its moves lead and what they score. All that is shown of it stands in its view, which it
names by number. The nodes of an information set share a view, which holds nothing that tells them apart.
"""

import warnings
from collections.abc import Iterable, Sequence
from fractions import Fraction

from gamesolve.errors import GameSolveWarning
from gamesolve.results.positions import rules_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import Fault, plugin_exception
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Number, Payoffs, number_text
from gamesolve.rules.protocol import AnyMove, AnyState
from gamesolve.rules.squares import SQUARES_HOOK, Square, read_squares, squares_hook
from gamesolve.views.json_form import JsonObject
from gamesolve.views.play.coaching import Mistake
from gamesolve.views.terminal import printable

Block = tuple[int, int, int, int]
"""A square as the script reads it: its first line and character, its height and its width."""


class Entries:
    """A page's nodes, and the views and mistakes that they name."""

    def __init__(self, solution: Solution) -> None:
        self.nodes: list[JsonObject] = []
        self.views, self.mistakes, self.squares = Numbered(), Numbered(), Squares(solution)

    def add_node(
        self,
        view: int,
        targets: Sequence[int],
        payoffs: Payoffs | None,
        rewards: Sequence[Sequence[Number]],
        discounts: Sequence[Number],
    ) -> None:
        """`payoffs` are those of an ending, and the rest go by move."""
        node: JsonObject = {"to": targets} if targets else {"payoffs": exact_texts(payoffs or ())}
        if payoffs is STUCK:
            node["stuck"] = True
        if any(map(any, rewards)):
            node["points"] = list(map(exact_texts, rewards))
        if any(each != 1 for each in discounts):
            node["discounts"] = exact_texts(discounts)
        self.nodes.append(node | {"view": view})

    def mistake(self, mistake: Mistake | None) -> JsonObject:
        """What to add to a move's entry."""
        if mistake is None:
            return {}
        entry = {"cost": float(min(mistake.cost, 1e300)), "text": printable(mistake.predicate())}
        return {"mistake": self.mistakes.number(entry)}


class Numbered:
    """Each different entry once, since most recur in many positions."""

    def __init__(self) -> None:
        self.listed: list[JsonObject] = []
        self._numbers: dict[str, int] = {}

    def number(self, entry: JsonObject) -> int:
        number = self._numbers.setdefault(repr(entry), len(self.listed))
        if number == len(self.listed):
            self.listed.append(entry)
        return number


def move_entry(label: str, phrase: str) -> JsonObject:
    """A move's label, with its phrase if that says more."""
    return {"label": printable(label)} | ({} if phrase == label else {"phrase": printable(phrase)})


def exact_texts(numbers: Iterable[Number]) -> list[str]:
    return [number_text(Fraction(number)) for number in numbers]


def page_text(text: str) -> str:
    return printable(text).strip("\n")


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
            squares = [
                read_squares(self._hook(*map(self._rules.own_copy, (state, move))), shown) for move in moves
            ]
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

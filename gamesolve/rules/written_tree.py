"""The rules of a game whose tree is written out node by node, in a file or in Python."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.protocol import CHANCE, Game, Outcome, Turn
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE


class WrittenNode(NamedTuple):
    """One node. The nodes of an information set share their mover, `number`, `name` and `labels`."""

    mover: int
    """A seat, `CHANCE_NODE` or `FINISHED_NODE`."""
    labels: tuple[str, ...] = ()
    children: Sequence[int] = ()
    chances: tuple[Exact, ...] = ()
    payoffs: Payoffs = ()
    """At a leaf, all that is paid on the way there."""
    number: int = 0
    """Which of the mover's information sets it is in."""
    name: str = ""
    """What that set is called."""
    text: str = ""
    """What the node itself is called."""


class WrittenTree(Game[int, str]):
    """A state is a node's number in preorder, and a move is its label."""

    _title = ""

    def __init__(self, nodes: Sequence[WrittenNode], names: Sequence[str], notes: Sequence[str] = ()) -> None:
        self._nodes, self._names, self._notes = tuple(nodes), tuple(names), tuple(notes)
        self.players = len(names)

    def start(self) -> int:
        """The root."""
        return 0

    def turn(self, node: int) -> Turn:
        """The seat that chooses at a node, or chance."""
        mover = self._nodes[node].mover
        return CHANCE if mover == CHANCE_NODE else max(mover, 0)

    def moves(self, node: int) -> Sequence[str]:
        """The labels of a node's branches."""
        return self._nodes[node].labels

    def play(self, node: int, label: str) -> int:
        """The node at the end of a branch."""
        return self._nodes[node].children[self._nodes[node].labels.index(label)]

    def probability(self, node: int, label: str) -> Exact:
        """The chance of a branch."""
        return self._nodes[node].chances[self._nodes[node].labels.index(label)]

    def outcome(self, node: int) -> Outcome:
        """The payoffs at a leaf."""
        return self._nodes[node].payoffs if self._nodes[node].mover == FINISHED_NODE else None

    def observe(self, node: int, seat: int) -> int:
        """The number of the information set."""
        return self._nodes[node].number

    def show(self, node: int) -> str:
        """A node's own name, if it has one."""
        return self._nodes[node].text

    def seat_name(self, seat: int) -> str:
        """A player's name."""
        return self._names[seat] or f"player {seat + 1}"

    def notes(self, solution: object) -> Sequence[str]:
        """What was taken for granted in reading the tree."""
        return self._notes


def written_nodes(game: object) -> Sequence[WrittenNode] | None:
    """A game's nodes, if it is a written tree."""
    return game._nodes if isinstance(game, WrittenTree) else None


def title_of(game: object) -> str:
    """The title that a file gives its tree; empty for any other game."""
    return " ".join(game._title.split()) if isinstance(game, WrittenTree) else ""

"""What the writers of Gambit's tables and trees share."""

import re
from collections.abc import Iterable
from unicodedata import combining, normalize

from gamesolve.errors import UnsupportedError
from gamesolve.graph.trees.growth import grow_tree
from gamesolve.graph.trees.tree import Tree
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import Line
from gamesolve.rules.payoff_table import distinct_labels
from gamesolve.rules.rulebook import Rulebook


def tree_from(rules: Rulebook, line: Line) -> Tree:
    """The tree of the game from the end of a line of play."""
    if line.labels and hook(rules.game, "observe"):
        raise UnsupportedError(
            "A game with information sets is written whole, as a part of it is not a game. Leave out --after."
        )
    return grow_tree(rules.variant(symmetry=False), root=line.position)


def player_names(rules: Rulebook) -> list[str]:
    """What a file calls the seats."""
    named = hook(rules.game, "seat_name")
    with blaming(rules.start().state):
        return [str(named(seat)) if named else f"Player {seat + 1}" for seat in range(rules.players)]


def braced(labels: Iterable[str]) -> str:
    """A list of labels, made distinct, as Gambit refuses repeats."""
    return "{ " + " ".join(map(quoted, distinct_labels(map(for_gambit, labels)))) + " }"


def for_gambit(label: str) -> str:
    """Gambit takes only printable ASCII with single spaces, and misreads some backslashes."""
    plain = " ".join("".join(each for each in normalize("NFKD", label) if not combining(each)).split())
    return re.sub(r'\\(?=["\\]|$)', "/", re.sub("[^ -~]", lambda found: f"U+{ord(found[0]):04X}", plain))


def quoted(label: str) -> str:
    """A string of the format."""
    return '"' + label.replace('"', '\\"') + '"'

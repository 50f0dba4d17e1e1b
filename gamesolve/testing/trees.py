"""The faults that show only in the whole tree of a game with `observe`."""

from collections.abc import Iterator

from gamesolve.errors import LimitError
from gamesolve.graph.trees.growth import grow_tree
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.written_tree import written_nodes
from gamesolve.solvers.trees.equilibria import check_recall

_NODES_TO_A_STATE = 30


def check_tree(game: AnyGame, max_states: int) -> Iterator[str]:
    """Raise for a cycle, for look-alike states with different moves, or for forgetting. Yields notes."""
    most = _NODES_TO_A_STATE * max_states
    try:
        tree = grow_tree(Rulebook(game, symmetry=False), most)
    except LimitError:
        yield f"The tree has over {most:,} nodes or very long plays, so `observe` was checked on only a part."
        return
    check_recall(tree)
    if tree.hides_nothing and not written_nodes(game):
        yield "`observe` hides nothing: from what it sees and remembers, each seat can always tell the state."

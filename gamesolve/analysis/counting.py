"""How many ways there are to play a game that has no cycles."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Final

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.graph.explorer import explore
from gamesolve.graph.graph import Graph
from gamesolve.progress import report_progress
from gamesolve.results.solution import Solution
from gamesolve.rules.discovery import load_game
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook

MOST_TURNS: Final = 1000
MOST_EXTENSIONS: Final = 20_000_000
MOST_BITS: Final = 2_000_000_000


class Counts:
    """Each count is worked out when first read. A chance move is a move, and so is a joint move."""

    def __init__(self, graph: Graph) -> None:
        if graph.order is None:
            raise UnsupportedError(
                "This game has a cycle, so there is no end to its lines of play, and they cannot be counted."
            )
        self._graph, self._order = graph, graph.order

    @cached_property
    def complete_games(self) -> int:
        """The lines of play that reach an end."""
        return self._total(unfinished=0)

    @cached_property
    def tree_nodes(self) -> int:
        """The lines of play of every length, the empty one included."""
        return self._total(unfinished=1)

    @cached_property
    def longest(self) -> int:
        """The moves in the longest game."""
        lengths = [0] * len(self._graph)
        for node in self._order:
            lengths[node] = 1 + max(map(lengths.__getitem__, self._graph.successors(node)), default=-1)
        return lengths[0]

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """The lines of play of one move, of two, and so on. Shorter than `longest` if a limit cut it off."""
        counts: list[int] = []
        ways, extensions = {0: 1}, 0
        while len(counts) < MOST_TURNS and extensions <= MOST_EXTENSIONS:
            following: dict[int, int] = defaultdict(int)
            for node, arrivals in ways.items():
                successors = self._graph.successors(node)
                extensions += len(successors)
                for successor in successors:
                    following[successor] += arrivals
            if not following:
                break
            ways = following
            counts.append(sum(ways.values()))
            report_progress("Counting turns", len(counts))
        return tuple(counts)

    def __repr__(self) -> str:
        return f"<Counts of a game of {self._graph.state_count:,} states>"

    def _total(self, unfinished: int) -> int:
        first_edge, targets = self._graph.first_edge, self._graph.targets
        below, bits = [1] * len(self._graph), 0
        below_node = below.__getitem__
        for node in self._order:
            if successors := targets[first_edge[node] : first_edge[node + 1]]:
                below[node] = lines = sum(map(below_node, successors), unfinished)
                bits += lines.bit_length()
                if bits > MOST_BITS:
                    raise LimitError(
                        f"The counts would fill over {MOST_BITS // 8_000_000} MB, which is the limit. "
                        "Count a shorter game."
                    )
        return below[0]


def count(
    game: AnyGame | Solution | str, *, after: str | Iterable[Any] = (), max_states: int | None = None
) -> Counts:
    """Count the lines of play of a game, or those from a solution's position that its fixed seats allow."""
    if not isinstance(game, Solution):
        rules = Rulebook(load_game(game) if isinstance(game, str) else game)
        line = follow(rules, Line.from_start(rules), after)
        return Counts(explore(rules, line, merge=True, max_states=max_states))
    problem = game._table.problem
    line = follow(game._table.free_rules, game._line, after)
    if line.position == problem.root and max_states is None:
        return Counts(problem.merged_graph)
    return Counts(
        explore(problem.rules, line, merge=True, max_states=max_states or problem.settings.max_states)
    )

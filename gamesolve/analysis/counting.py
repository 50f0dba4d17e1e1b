"""How many ways there are to play a game that has no cycles."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import log10
from time import process_time
from typing import Any, Final

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel
from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.graph.explorer import explore
from gamesolve.graph.graph import Graph
from gamesolve.progress import report_progress
from gamesolve.results.display import view
from gamesolve.results.positions import line_to, table_of
from gamesolve.results.solution import Solution
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem, Settings
from gamesolve.solvers.verification import check_merges

MOST_STATES_AFTER_A_SHORTCUT: Final = 1_000_000
MOST_TURNS: Final = 1000
MOST_EXTENSIONS: Final = 20_000_000
MOST_BITS: Final = 4_000_000_000
MOST_BITS_EACH: Final = 1_000_000

_MOST_MOVES_IF_SMALL: Final = 500_000


class Counts:
    """How many ways there are to play a game.

    Each count is worked out when first read. A chance move is a move, and so is a joint move.
    """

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
        return self._first_lines(MOST_TURNS)

    def __repr__(self) -> str:
        return f"<Counts of a game of {self._graph.state_count:,} states>"

    def _repr_html_(self) -> str:
        return view("counts_html")(self)

    @property
    def _is_small(self) -> bool:
        """Whether `longest` and the first few `lines` take only a moment."""
        return len(self._graph.targets) <= _MOST_MOVES_IF_SMALL

    def _first_lines(self, turns: int) -> tuple[int, ...]:
        counts: list[int] = []
        ways, extensions = {0: 1}, 0
        while len(counts) < turns and extensions <= MOST_EXTENSIONS:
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

    def _total(self, unfinished: int) -> int:
        graph = self._graph
        arguments = (graph.first_edge, graph.targets, self._order, unfinished)
        below = filled("q", len(graph))
        if _sum_below.sized(len(graph.targets))(*arguments, 2**62, below):
            return int(below[0])
        # Python's own integers take over from 64-bit ones.
        below, bits = [0] * len(graph), min(MOST_BITS // len(graph), MOST_BITS_EACH)
        if _sum_below.interpreted(*arguments, 1 << bits, below):
            return int(below[0])
        raise LimitError(
            f"The count has over {int(bits * log10(2)):,} digits, which is the limit for a game of this many "
            "states. Count a shorter game."
        )


@Kernel
def _sum_below(
    first_edge: Ints, targets: Ints, order: Ints, unfinished: int, ceiling: int, below: Ints
) -> bool:
    """Count the lines from each node on. False if a count reaches the ceiling."""
    for node in order:
        lines = unfinished if first_edge[node] < first_edge[node + 1] else 1
        for target in targets[first_edge[node] : first_edge[node + 1]]:
            lines += below[target]
            if lines >= ceiling:
                return False
        below[node] = lines
    return True


def count(
    game: AnyGame | Solution, *, after: str | Iterable[Any] = (), max_states: int | None = None
) -> Counts:
    """The lines of play of a game, or those from a solution's position that its fixed seats allow."""
    if isinstance(game, Solution):
        return _count_solved(game, after, max_states)
    rules = Rulebook(game)
    line = follow(rules, Line.from_start(rules), after)
    began, graph = process_time(), explore(rules, line, merge=True, max_states=max_states)
    listed = Answers(evaluate=lambda _: None, states=graph.state_count, graph=graph)
    check_merges(Problem(rules, line, Settings()), listed, process_time() - began)
    return Counts(graph)


def _count_solved(solution: Solution, after: str | Iterable[Any], max_states: int | None) -> Counts:
    table = table_of(solution)
    problem, line = table.problem, follow(table.free_rules, line_to(solution), after)
    max_states = max_states or problem.settings.max_states
    if solution.states is None:
        max_states = max_states or MOST_STATES_AFTER_A_SHORTCUT
    elif line.position == problem.root and max_states == problem.settings.max_states:
        return Counts(problem.merged_graph)
    try:
        return Counts(explore(problem.rules, line, merge=True, max_states=max_states))
    except LimitError as error:
        raise LimitError(f"Counting has no shortcut, and must list every state. {error}") from None

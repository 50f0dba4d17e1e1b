"""How many ways there are to play a game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from math import log10
from time import process_time
from typing import Final

from gamesolve.analysis.best_lines import count_best_lines
from gamesolve.analysis.standings import Standings
from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel
from gamesolve.errors import LimitError
from gamesolve.graph.explorer import explore
from gamesolve.graph.graph import Graph
from gamesolve.progress import report_progress
from gamesolve.results.display import view
from gamesolve.results.positions import line_to, table_of, was_searched
from gamesolve.results.solution import Solution
from gamesolve.results.solving import solve_from
from gamesolve.results.table import Table
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.numbers import Exact
from gamesolve.rules.protocol import AnyGame, AnyMove
from gamesolve.rules.rulebook import FINISHED_NODE, Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Numbers, worth
from gamesolve.solvers.protocol import Problem, Settings
from gamesolve.solvers.verification import check_merges

MOST_STATES_AFTER_A_SHORTCUT: Final = 1_000_000
MOST_TURNS: Final = 1000
MOST_EXTENSIONS: Final = 20_000_000
"""`lines` ends after following so many moves, or after `MOST_TURNS`, and is then shorter than `longest`."""
MOST_SCORES_FOLLOWED: Final = 3_000_000
MOST_BITS: Final = 4_000_000_000
MOST_BITS_EACH: Final = 1_000_000

_MOST_MOVES_IF_SMALL: Final = 500_000


class Counts:
    """How many ways there are to play a game. With a cycle, every count but `best_lines` is None.

    Each count is worked out when first read. A chance move is a move, and so is a joint move.
    """

    def __init__(self, graph: Graph, line: Line, solved: Callable[[], Table]) -> None:
        self._graph, self._order, self._line, self._solved = graph, graph.order, line, solved

    @property
    def complete_games(self) -> int | None:
        """The lines of play that reach an end."""
        return None if self._order is None else sum(self._arrivals[1])

    @property
    def tree_nodes(self) -> int | None:
        """The lines of play of every length, the empty one included."""
        return None if self._order is None else self._arrivals[0]

    @property
    def wins(self) -> tuple[int, ...] | None:
        """For each seat, the complete games that it ends alone on top; for a lone player, above 0."""
        return None if self._order is None else tuple(self._standings.wins)

    @property
    def ties(self) -> int | None:
        """The complete games that end with the top shared; for a lone player, with 0."""
        return None if self._order is None else self._standings.ties

    @cached_property
    def best_lines(self) -> int | None:
        """A lone player's shortest best solutions, or the quickest wins against the longest defence.

        None with chance or joint moves, and where no rival can force a win. This solves the game.
        """
        if self._graph.has_chance or self._graph.has_simultaneous:
            return None
        return count_best_lines(self._solved(), self._line)

    @cached_property
    def longest(self) -> int | None:
        """The moves in the longest game."""
        if self._order is None:
            return None
        lengths = [0] * len(self._graph)
        for node in self._order:
            lengths[node] = 1 + max(map(lengths.__getitem__, self._graph.successors(node)), default=-1)
        return lengths[0]

    @cached_property
    def lines(self) -> tuple[int, ...] | None:
        """The lines of play of one move, of two, and so on. Shorter than `longest` if a limit cut it off."""
        return None if self._order is None else self._first_lines(MOST_TURNS)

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

    @cached_property
    def _arrivals(self) -> tuple[int, list[int]]:
        return self._count_arrivals(1)

    def _count_arrivals(self, phases: int) -> tuple[int, list[int]]:
        """All the lines; and those that reach each ending, by their length modulo `phases`."""
        graph, cells = self._graph, len(self._graph) * phases
        arguments = (graph.first_edge, graph.targets, graph.entries, self._order, phases)
        ended = filled("q", len(graph.payoff_table) * phases)
        if lines := _follow_lines.sized(len(graph.targets) * phases)(
            *arguments, 2**63 - 1, filled("q", cells), ended
        ):
            return lines, list(ended)
        # Python's own integers take over from 64-bit ones.
        ended, bits = [0] * len(ended), min(MOST_BITS // len(graph), MOST_BITS_EACH)
        if lines := _follow_lines.interpreted(*arguments, 1 << bits, [0] * cells, ended):
            return lines, ended
        raise LimitError(
            f"The count has over {int(bits * log10(2)):,} digits, which is the limit for a game of this many "
            "states. Count a shorter game."
        )

    @cached_property
    def _standings(self) -> Standings[int]:
        is_scored = self._graph.has_rewards or any(self._line.scored)
        endings = self._scored_endings() if is_scored else self._plain_endings()
        return Standings((each for each in endings if each[0] is not STUCK), self._graph.players, 0)

    def _plain_endings(self) -> Iterable[tuple[Numbers, int]]:
        """In a merged graph, only the length of a line says which seat is to move at its end."""
        graph = self._graph
        phases = graph.players if graph.merged else 1
        for cell, games in enumerate((self._count_arrivals(phases) if graph.merged else self._arrivals)[1]):
            if games:
                entry, moves = divmod(cell, phases)
                yield self._by_seat(graph.payoff_table[entry], moves), games

    def _scored_endings(self) -> Iterable[tuple[Numbers, int]]:
        """Lines that meet are told apart by their length, their score and the discount that they carry."""
        graph, work = self._graph, 0
        ways: dict[int, Counter[tuple[int, Numbers, Exact]]] = defaultdict(Counter)
        ways[0][0, self._line.scored, self._line.weight] = 1
        for node in reversed(self._order or ()):
            for (moves, scored, weight), lines in ways.pop(node).items():
                if graph.movers[node] == FINISHED_NODE:
                    paid = self._by_seat(graph.payoffs(node), moves)
                    yield (STUCK if paid is STUCK else worth(scored, weight, paid)), lines
                for edge in graph.edges(node):
                    after = worth(scored, weight, self._by_seat(graph.reward(edge), moves))
                    phase = (moves + 1) % graph.players if graph.merged else 0
                    ways[graph.targets[edge]][phase, after, weight * graph.discount_on(edge)] += lines
                if (work := work + len(graph.edges(node))) > MOST_SCORES_FOLLOWED:
                    raise LimitError(
                        f"Who wins hangs on the points scored along the way, and there are over "
                        f"{MOST_SCORES_FOLLOWED:,} scores to follow, which is the limit."
                    )

    def _by_seat(self, points: Numbers, moves: int) -> Numbers:
        """A merged graph lists the mover's points first."""
        mover = ((self._line.position.seat or 0) + moves) % len(points) if self._graph.merged else 0
        return (*points[-mover:], *points[:-mover]) if mover else points


@Kernel
def _follow_lines(
    first_edge: Ints,
    targets: Ints,
    entries: Ints,
    order: Ints,
    phases: int,
    ceiling: int,
    ways: Ints,
    ended: Ints,
) -> int:
    """Count the lines to each ending, and return how many lead anywhere; or 0 if that passes the ceiling."""
    ways[0], total = 1, 1
    for place in range(len(order) - 1, -1, -1):
        node = order[place]
        low, high = first_edge[node], first_edge[node + 1]
        for phase in range(phases):
            lines, following = ways[node * phases + phase], phase + 1 if phase + 1 < phases else 0
            ways[node * phases + phase] = 0
            if low == high:
                ended[entries[node] * phases + phase] += lines
            elif lines:
                # The product is formed only if it fits.
                if lines > (ceiling - total) // (high - low):
                    return 0
                total += lines * (high - low)
                for target in targets[low:high]:
                    ways[target * phases + following] += lines
    return total


def count(
    game: AnyGame | Solution, *, after: str | Iterable[AnyMove] = (), max_states: int | None = None
) -> Counts:
    """The lines of play of a game, or those from a solution's position that its fixed seats allow."""
    if isinstance(game, Solution):
        return _count_solved(game, after, max_states)
    rules = Rulebook(game)
    line = follow(rules, Line.from_start(rules), after)
    began, graph = process_time(), explore(rules, line, merge=True, max_states=max_states)
    listed = Answers(evaluate=lambda _: None, states=graph.state_count, graph=graph)
    check_merges(Problem(rules, line, Settings()), listed, process_time() - began)
    return Counts(graph, line, lambda: solve_from(rules, line, Settings(max_states=max_states), {}))


def _count_solved(solution: Solution, after: str | Iterable[AnyMove], max_states: int | None) -> Counts:
    table = table_of(solution)
    problem, line = table.problem, follow(table.free_rules, line_to(solution), after)
    max_states = max_states or problem.settings.max_states

    def solved() -> Table:
        # A search would have to begin again at every position.
        return table.freeing(None, line) if was_searched(solution) else table

    if solution.states is None:
        max_states = max_states or MOST_STATES_AFTER_A_SHORTCUT
    elif line.position == problem.root and max_states == problem.settings.max_states:
        return Counts(problem.merged_graph, line, solved)
    try:
        return Counts(explore(problem.rules, line, merge=True, max_states=max_states), line, solved)
    except LimitError as error:
        raise LimitError(f"Counting has no shortcut, and must list every state. {error}") from None

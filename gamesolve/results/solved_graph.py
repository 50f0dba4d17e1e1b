"""Every position that play can reach from a solved one, with its answer, by node of a graph."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Final

from attrs import evolve, frozen

from gamesolve.arrays import Ints, filled
from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.graph.limits import TooManyStates
from gamesolve.progress import report_progress
from gamesolve.results.choices import Choices
from gamesolve.results.ranking import Prospect
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.solvers.evaluation import Evaluation, worth
from gamesolve.solvers.problem import Problem
from gamesolve.solvers.selection import run_solver

MOST_WALKED: Final = 10_000_000
MOST_WALKED_AFTER_A_SHORTCUT: Final = 200_000

_TABLES_KEPT: Final = 8
_REMEMBERED: Final = 100_000

Ranks = Sequence[Sequence[int]] | None


@frozen(eq=False, slots=False)
class _KnownChoices(Choices):
    """Reads what each move leads to from the graph, and so need not play it."""

    solved: "SolvedGraph"
    node: int

    @cached_property
    def prospects(self) -> list[Prospect]:
        return self.solved.prospects(self.node)


class SolvedGraph:
    """Figures are by seat as the graph has them: where it is merged, the mover is seat 0.

    Nodes whose answers are alike share a grade, so that whatever hangs on the answer is worked out once.
    """

    def __init__(self, table: Table, line: Line) -> None:
        if table.is_tree:
            raise UnsupportedError(
                "Positions cannot be listed where information is hidden, or in a tree: a player cannot tell "
                "some apart, so they have no answers of their own. --write-strategy lists information sets."
            )
        if (settings := table.problem.settings).within is not None or settings.winner_only:
            option = "--winner-only" if settings.winner_only else "--within"
            raise UnsupportedError(f"Positions are listed from a whole solution. Leave out {option}.")
        self.table, self.rules = table, table.problem.rules
        graph, self._by_node = _graph_from(table, line)
        self.graph = graph
        self.grades: list[Evaluation] = []
        self._tables = deque[Table](maxlen=_TABLES_KEPT)
        self._numbers: dict[Hashable, int] = {}
        self._grade_of = filled("i", len(graph), -1)
        self._ranks: dict[Hashable, Ranks] = {}
        self._seats = _first_seats(graph, line.position.seat or 0) if graph.merged else graph.seats
        self._prospect = lru_cache(_REMEMBERED)(self._find_prospect)
        if not self._by_node:
            # In order, so that a position which has to be solved afresh answers for those after it.
            for node in range(len(graph)):
                self.grade(node)
                if not node % 4096:
                    report_progress("Looking positions up", node, len(graph))

    def position(self, node: int) -> Position:
        """In a merged graph, with the seat that is to move when play first comes there."""
        return self.graph.position(node)._replace(seat=self.seat(node))

    def seat(self, node: int) -> int | None:
        return None if self._seats is None else int(self._seats[node])

    def mover(self, node: int) -> int:
        """A seat that is fixed to a mix is itself here, and not chance."""
        mover = int(self.graph.movers[node])
        if mover == CHANCE_NODE and self.rules.fixed_policies:
            return self.table.free_rules.stage(*self.position(node)).mover
        return mover

    def grade(self, node: int) -> int:
        """A place in `grades`, whose strategies and ranks are not this node's."""
        grade: int = self._grade_of[node]
        if grade < 0:
            found = self._evaluate(node)
            chances = found.win_probability, found.loss_probability, found.tie_probability
            kind = found.certain, found.ranks is None, found.strategies is None, found.finish_probability
            key = found.value, found.plies, found.winner, found.endless_probability, chances, kind
            grade = self._grade_of[node] = self._numbers.setdefault(key, len(self.grades))
            if grade == len(self.grades):
                self.grades.append(found)
        return grade

    def ranks(self, node: int) -> Ranks:
        """As `Choices.ranks`."""
        graph, evaluation = self.graph, self.grades[self.grade(node)]
        key = None
        if evaluation.ranks is None and evaluation.strategies is None:
            edges = slice(graph.first_edge[node], graph.first_edge[node + 1])
            paid = [each and tuple(each[edges]) for each in (graph.reward_entries, graph.discount_entries)]
            key = self.mover(node), self.grade(node), *paid, *map(self.grade, graph.successors(node))
            if key in self._ranks:
                return self._ranks[key]
        position = self.position(node)
        line = Line(position._replace(seat=0) if graph.merged else position, None, self.rules.nothing)
        ranks = _KnownChoices(self.table, line, self._evaluate(node), self, node).ranks
        if key and len(self._ranks) < _REMEMBERED:
            self._ranks[key] = ranks
        return ranks

    def prospects(self, node: int) -> list[Prospect]:
        graph = self.graph
        return [
            self._prospect(self.grade(graph.targets[edge]), graph.reward(edge), graph.discount_on(edge))
            for edge in graph.edges(node)
        ]

    def _find_prospect(self, grade: int, reward: Payoffs, discount: Exact) -> Prospect:
        following = self.grades[grade].rotated(int(self.graph.merged))
        return Prospect(following.value and worth(reward, discount, following.value), following)

    def _evaluate(self, node: int) -> Evaluation:
        if self._by_node:
            return self._by_node(node)
        position = self.position(node)
        for table in (self.table, *self._tables):
            if (evaluation := table.answers.evaluate(position)) is not None:
                break
        else:
            table, evaluation = self.table.look_up(Line(position, None, self.rules.nothing))
            self._tables.appendleft(table)
        return evaluation.rotated(-(position.seat or 0)) if self.graph.merged else evaluation


def _graph_from(table: Table, line: Line) -> tuple[Graph, Callable[[int], Evaluation] | None]:
    """The solver's own graph if it begins here, else a new one; and the answers by node, if there are any."""
    problem, answers = table.problem, table.answers
    if answers.graph is not None and line.position == problem.root:
        whole = problem.exploration.whole_graph
        if whole is not None and whole.merged and whole is not answers.graph:
            return whole, None
        return answers.graph, answers.evaluate_node
    settings = problem.settings
    # After a shortcut, nothing says that the game is of a size to be listed.
    most = settings.max_states or (MOST_WALKED if answers.states else MOST_WALKED_AFTER_A_SHORTCUT)
    too_many = LimitError(
        f"There are over {most:,} positions to list, which is the limit. "
        "Start later with --after, choose a smaller game, or raise --max-states."
    )
    if line.position == problem.root and (answers.states or 0) > most:
        raise too_many
    again = Problem(problem.rules, line, evolve(settings, max_states=most, cluster=None))
    again.exploration.rule_out_layers()
    try:
        graph = again.merged_graph
    except TooManyStates:
        raise too_many from None
    if answers.layers and graph.compiled and line.position == problem.root:
        # Once the graph is there, solving it is many times quicker than looking up each of its positions.
        _, solved = run_solver(again)
        if solved.graph is not None:
            return solved.graph, solved.evaluate_node
    return graph, None


def _first_seats(graph: Graph, seat: int) -> Ints:
    """Nodes are numbered breadth first, so those at one depth are a run, which ends at their last target."""
    seats, first, stop = filled("h", 0), 0, 1
    while first < stop:
        seats.extend([seat] * (stop - first))
        targets = graph.targets[graph.first_edge[first] : graph.first_edge[stop]]
        first, stop, seat = stop, max(stop, max(targets, default=0) + 1), (seat + 1) % graph.players
    return seats

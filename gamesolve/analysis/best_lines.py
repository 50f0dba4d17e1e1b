"""How many lines of best play there are: the quickest wins, or the shortest solutions."""

from collections import Counter
from collections.abc import Iterator

from gamesolve.results.solution import solution_at
from gamesolve.results.solved_graph import SolvedGraph
from gamesolve.results.table import Table
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import FINISHED_NODE


def count_best_lines(table: Table, line: Line) -> int | None:
    """For a game of choices alone. None unless someone can force a win, or there is only one player.

    In such a line every move keeps the value. Between rivals it also keeps the length of best play, so the
    winner is as quick as can be, and the loser as slow.
    """
    if table.is_tree or table.answers.error is not None:
        return None
    solution, is_alone = solution_at(table, line), table.problem.rules.players == 1
    if is_alone and (solution.value is None or verdict_of(solution).result is Result.UNSOLVED):
        return 0
    if not is_alone and None in (solution.winner, solution.plies):
        return None
    solved = SolvedGraph(table, line)
    graph = solved.graph

    def best_successors(node: int) -> Iterator[int]:
        own = solved.grades[solved.grade(node)]
        for successor, prospect in zip(graph.successors(node), solved.prospects(node), strict=True):
            if prospect.value == own.value and (is_alone or prospect.plies == own.plies):
                yield successor

    ways, met = Counter({0: 1}), {0}
    while ways:
        if ended := sum(lines for node, lines in ways.items() if graph.movers[node] == FINISHED_NODE):
            return ended
        following = Counter[int]()
        for node, lines in ways.items():
            for successor in best_successors(node):
                if successor not in met:
                    following[successor] += lines
        met.update(ways := following)
    return 0

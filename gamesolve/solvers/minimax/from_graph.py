"""One-shot games that were explored: all choose at once, and then at most chance moves."""

from collections.abc import Callable, Hashable
from functools import cache

from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.rules.blame import blaming
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Branch, Evaluation, blend, worth
from gamesolve.solvers.minimax.one_shot import Aftermath, OneShot
from gamesolve.solvers.minimax.remarks import remarks_on
from gamesolve.solvers.protocol import Problem


def solve_explored(problem: Problem) -> Answers:
    """The answers for a game that `is_one_shot`."""
    graph, following = problem.graph, _after_the_move(problem.graph)
    table = _table(problem, following)
    game = OneShot(table, graph.held.get(0, {}), problem.settings.tie_break)

    def kind(cell: int) -> Hashable:
        return evolve(following(graph.targets[cell]), value=None)

    root = game.evaluation(Aftermath(lambda cell: following(graph.targets[cell]), kind, graph.has_rewards))
    remarks = cache(lambda: remarks_on(game))
    return Answers.from_graph(
        problem,
        graph,
        lambda node: following(node) if node else root,
        remark=lambda node: Remarks() if node else remarks(),
        error=game.error,
    )


def explored_table(problem: Problem) -> PayoffTable:
    """The mean payoffs of each joint move of a game that `is_one_shot`."""
    return _table(problem, _after_the_move(problem.graph))


def _table(problem: Problem, following: Callable[[int], Evaluation]) -> PayoffTable:
    graph, rules, root = problem.graph, problem.rules, problem.root
    with blaming(root.state, lambda: problem.line.labels):
        labels = [rules.labels(root.state, own) for own in rules.stage(*root).options]
    cells = [
        worth(graph.reward(edge), graph.discount, following(graph.targets[edge]).value or ())
        for edge in graph.edges(0)
    ]
    return PayoffTable.of(labels, list(zip(*cells, strict=True)))


def _after_the_move(graph: Graph) -> Callable[[int], Evaluation]:
    ending = cache(lambda entry: Evaluation.sure(graph.payoff_table[entry], 0))
    known: dict[int, Evaluation] = {}

    def evaluate(node: int) -> Evaluation:
        return ending(graph.entries[node]) if graph.movers[node] == FINISHED_NODE else known[node]

    assert graph.order is not None
    for node in graph.order:
        if node and graph.movers[node] != FINISHED_NODE:
            chances = graph.probabilities(node) if graph.movers[node] == CHANCE_NODE else (1,)
            branches = [
                Branch(chance, graph.reward(edge), evaluate(graph.targets[edge]))
                for chance, edge in zip(chances, graph.edges(node), strict=True)
            ]
            known[node] = blend(branches, graph.discount, graph.has_rewards)
    return evaluate

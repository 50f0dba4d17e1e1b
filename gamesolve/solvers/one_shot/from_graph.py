"""One-shot games that were explored: all choose at once, and then at most chance moves."""

from collections.abc import Callable, Hashable
from functools import cache

from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.rules.blame import blaming
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.rulebook import FINISHED_NODE, SIMULTANEOUS_NODE
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation, worth
from gamesolve.solvers.markov.absorbing import AbsorbingChain
from gamesolve.solvers.markov.following import following_each
from gamesolve.solvers.markov.solving import solve_chain
from gamesolve.solvers.one_shot.game import Aftermath, OneShot
from gamesolve.solvers.one_shot.remarks import remarks_on
from gamesolve.solvers.protocol import Problem, Settings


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
        worth(graph.reward(edge), graph.discount_on(edge), following(graph.targets[edge]).value or ())
        for edge in graph.edges(0)
    ]
    return PayoffTable.of(labels, list(zip(*cells, strict=True)))


def _after_the_move(graph: Graph) -> Callable[[int], Evaluation]:
    """What play comes to from each node but the root. Where chance moves follow, they are a Markov chain."""
    ending = cache(lambda entry: Evaluation.sure(graph.payoff_table[entry], 0))
    if graph.kinds <= {SIMULTANEOUS_NODE, FINISHED_NODE}:
        return lambda node: ending(graph.entries[node])
    chain = following_each(graph, lambda _: 0, [0])
    return cache(solve_chain(AbsorbingChain(chain), Settings(exact=True)).evaluate)

"""The solver for simultaneous moves."""

from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem


class Minimax:
    """Linear programming and vertex enumeration, verified exactly. For games with simultaneous moves."""

    name = "minimax"

    def refusal(self, problem: Problem) -> str | None:
        if not problem.merged_graph.has_simultaneous:
            return "it has no simultaneous moves"
        return None if len(problem.graph.shapes) == 1 else "it has many stages"

    def solve(self, problem: Problem) -> Answers:
        from gamesolve.solvers.evaluation import Branch, Evaluation, blend
        from gamesolve.solvers.matrix_game import solve_matrix_game

        graph = problem.graph
        height, width = graph.shapes[0]
        ends = [Evaluation.sure(graph.payoffs(node), 0) for node in graph.successors(0)]
        cells = [graph.payoffs(node)[0] for node in graph.successors(0)]
        found = solve_matrix_game([cells[row * width : (row + 1) * width] for row in range(height)])
        branches = [
            Branch(p * q, graph.reward(0), ends[row * width + column])
            for row, p in enumerate(found.row)
            for column, q in enumerate(found.column)
            if p * q
        ]
        mixes = (dict(enumerate(found.row)), dict(enumerate(found.column)))
        root = blend(branches, graph.discount, False, strategies=mixes)
        return Answers.from_graph(
            problem, graph, lambda node: Evaluation.sure(graph.payoffs(node), 0) if node else root
        )

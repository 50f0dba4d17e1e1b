"""The solver for games of choices alone."""

from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.induction.backward_induction import BackwardInduction
from gamesolve.solvers.induction.retrograde import Retrograde
from gamesolve.solvers.protocol import Problem


class Induction:
    """Backward induction, and retrograde analysis where there are cycles. For games of choices alone."""

    name = "induction"

    def refusal(self, problem: Problem) -> str | None:
        if problem.layered_answers:
            return None
        graph = problem.merged_graph
        if graph.has_chance:
            return "it has chance moves"
        if graph.has_simultaneous:
            return "it has simultaneous moves"
        if _only_endings_matter(graph) or graph.order is not None:
            return None
        if graph.has_rewards or graph.discount != 1:
            return f"it has both cycles and {'rewards' if graph.has_rewards else 'a discount'}"
        who = "payoffs whose total varies" if graph.players == 2 else f"{graph.players} players"
        return f"it has {who} on a cycle, where best play is not defined"

    def solve(self, problem: Problem) -> Answers:
        if problem.layered_answers:
            return problem.layered_answers
        graph = problem.merged_graph
        if _only_endings_matter(graph):
            levels = Retrograde(graph)
            return evolve(Answers.from_graph(problem, graph, levels.evaluate), source=levels)
        solved = BackwardInduction(graph, problem.settings.tie_break)
        return Answers.from_graph(problem, graph, solved.evaluate, remark=solved.remark)


def _only_endings_matter(graph: Graph) -> bool:
    """Whether one ranking of the endings settles every choice."""
    if graph.has_rewards or graph.discount != 1:
        return False
    return is_opposed(graph)

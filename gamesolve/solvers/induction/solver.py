"""The solver for games of choices alone."""

from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from gamesolve.graph.exploration import Layering
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.induction.backward_induction import BackwardInduction
from gamesolve.solvers.induction.retrograde import Retrograde
from gamesolve.solvers.levels import Levels, Points
from gamesolve.solvers.protocol import Declined, Problem, Scope

if TYPE_CHECKING:
    from gamesolve.solvers.layers.layer import Layers
    from gamesolve.solvers.layers.store import Files


class Induction:
    """Backward induction, and retrograde analysis where there are cycles. For games of choices alone."""

    name = "induction"
    scope = Scope(eagerness=40)

    def refusal(self, problem: Problem) -> str | None:
        if layering := problem.layering:
            return None if layering is Layering.CHOICES else "it has chance moves"
        graph = problem.merged_graph
        if graph.has_chance:
            return "it has chance moves"
        if graph.has_simultaneous:
            return "it has simultaneous moves"
        if graph.may_not_finish and not (graph.order is not None and _scale(graph)):
            return "it is a game of costs, in which play may not finish"
        if _only_endings_matter(graph) or graph.order is not None:
            return None
        if graph.has_rewards or graph.discount != 1:
            return f"it has both cycles and {'rewards' if graph.has_rewards else 'a discount'}"
        who = "payoffs whose total varies" if graph.players == 2 else f"{graph.players} players"
        return f"it has {who} on a cycle, where best play is not defined"

    def solve(self, problem: Problem) -> Answers:
        if problem.layering:
            from gamesolve.solvers.layers.solving import layered_answers

            if answers := layered_answers(problem):
                return answers
            problem.exploration.rule_out_layers()
            if reason := self.refusal(problem):
                raise Declined(reason)
        graph = problem.merged_graph
        if scale := _scale(graph):
            solved = Retrograde(graph, scale, problem.settings.threads)
            answers = Answers.from_graph(problem, graph, solved.evaluate)
            return (
                evolve(answers, layers=partial(_as_one_layer, problem, solved)) if graph.compiled else answers
            )
        by_vectors = BackwardInduction(graph, problem.settings.tie_break)
        return Answers.from_graph(problem, graph, by_vectors.evaluate, remark=by_vectors.remark)


def _only_endings_matter(graph: Graph) -> bool:
    """Whether one ranking of the endings settles every choice."""
    return not (graph.has_rewards or graph.may_not_finish) and graph.discount == 1 and is_opposed(graph)


def _scale(graph: Graph) -> Levels | Points | None:
    """Whole numbers for the payoffs, if one such number says how good a result is for everyone."""
    if _only_endings_matter(graph):
        return Levels.of(graph.payoff_table, graph.players)
    if graph.discount == 1 and is_opposed(graph):
        return Points.of(graph.payoff_table, graph.reward_table, len(graph))
    return None


def _as_one_layer(problem: Problem, solved: Retrograde, files: "Files") -> "Layers | None":
    from gamesolve.solvers.induction.one_layer import as_one_layer

    return as_one_layer(problem.rules, solved, files)

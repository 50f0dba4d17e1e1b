"""The answers to a problem in which nobody has a choice."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Any

from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.rules.probabilities import Distribution, is_symbolic
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.markov.absorbing import solve_chain
from gamesolve.solvers.markov.following import following
from gamesolve.solvers.protocol import Problem


def chain_answers(problem: Problem) -> Answers:
    graph, settings = problem.graph, problem.settings
    only_chance = graph.kinds <= {CHANCE_NODE, FINISHED_NODE}
    chain = graph if only_chance else following(graph, lambda node: _forced_mix(graph, node))
    if is_symbolic(chain.distribution_table):
        from gamesolve.solvers.markov.symbolic import symbolic_answers

        return symbolic_answers(problem, chain)
    solved = solve_chain(chain, exact=settings.exact, tolerance=settings.tolerance)

    def evaluate(node: int) -> Evaluation:
        if node not in graph.shapes:
            return solved.evaluate(node)
        mixes = tuple(dict(enumerate(mix)) for mix in _own_mixes(graph, node))
        return evolve(solved.evaluate(node), strategies=mixes)

    return Answers.from_graph(
        problem, graph, evaluate, remark=solved.remark, error=solved.error, notes=solved.notes
    )


def _forced_mix(graph: Graph, node: int) -> int | Mapping[int, Any]:
    return dict(enumerate(map(prod, product(*_own_mixes(graph, node))))) if node in graph.shapes else 0


def _own_mixes(graph: Graph, node: int) -> list[Distribution]:
    """At a simultaneous node, a seat that is not held to a mix has only one move."""
    return [graph.held.get(node, {}).get(seat, (1,)) for seat in range(graph.players)]

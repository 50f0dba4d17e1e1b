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
from gamesolve.solvers.markov.absorbing import AbsorbingChain
from gamesolve.solvers.markov.following import Chain, following_each
from gamesolve.solvers.markov.solving import solve_chain
from gamesolve.solvers.protocol import Problem


def chain_answers(problem: Problem) -> Answers:
    """Solve a game of chance, forced moves and fixed seats."""
    graph, settings = problem.graph, problem.settings
    if graph.kinds <= {CHANCE_NODE, FINISHED_NODE}:
        chain = Chain(graph, graph.components)
    else:
        chain = following_each(graph, lambda node: _joint_mix(graph, node), list(graph.shapes))
    absorbing = AbsorbingChain(chain)
    absorbing.refuse_endless_scoring()
    if is_symbolic(chain.graph.distribution_table):
        from gamesolve.solvers.markov.symbolic import symbolic_answers

        return symbolic_answers(problem, absorbing)
    solved, notes = solve_chain(absorbing, settings), []
    if solved.error is not None and settings.exact is None:
        notes.append("Floats were used, as fractions would take long here. --exact insists on them.")
    if solved.error and solved.error > settings.tolerance:
        notes.append(f"The error bound could not be brought down to the tolerance of {settings.tolerance:g}.")

    def evaluate(node: int) -> Evaluation:
        if node not in graph.shapes:
            return solved.evaluate(node)
        mixes = tuple(dict(enumerate(mix)) for mix in _own_mixes(graph, node))
        return evolve(solved.evaluate(node), strategies=mixes)

    return Answers.from_graph(problem, graph, evaluate, remark=solved.remark, error=solved.error, notes=notes)


def _joint_mix(graph: Graph, node: int) -> Mapping[int, Any]:
    return dict(enumerate(map(prod, product(*_own_mixes(graph, node)))))


def _own_mixes(graph: Graph, node: int) -> list[Distribution]:
    """At a simultaneous node, a seat that is not held to a mix has only one move."""
    return [graph.held.get(node, {}).get(seat, (1,)) for seat in range(graph.players)]

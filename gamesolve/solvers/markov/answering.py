"""The answers to a problem in which nobody has a choice."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Any

from attrs import evolve

from gamesolve.graph.finishes import can_finish, paying_for_a_finish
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
    has_symbols = is_symbolic(chain.graph.distribution_table)
    may_fail = graph.may_not_finish and not has_symbols and not all(hopeful := can_finish(chain.graph))
    if not may_fail:
        absorbing.refuse_endless_scoring()
    if has_symbols:
        from gamesolve.solvers.markov.symbolic import symbolic_answers

        return symbolic_answers(problem, absorbing)
    solved, notes = solve_chain(absorbing, settings), []
    if solved.error is not None and settings.exact is None:
        notes.append("Floats were used, as fractions would take long here. --exact insists on them.")
    if solved.error and solved.error > settings.tolerance:
        notes.append(f"The error bound could not be brought down to the tolerance of {settings.tolerance:g}.")

    odds = AbsorbingChain(Chain(paying_for_a_finish(chain.graph), chain.components)) if may_fail else None
    finishing = odds and solve_chain(odds, evolve(settings, exact=solved.error is None))

    def figures(node: int) -> Evaluation:
        found = solved.evaluate(node)
        if not finishing:
            return found
        if not hopeful[node]:
            return Evaluation.failed(endless_probability=found.endless_probability)
        (chance,) = finishing.evaluate(node).win_probability or ()
        value = None if absorbing.valued.reachability.may_score_for_ever(node) else found.value
        return evolve(found, value=value, certain=found.certain and chance == 1, finish_probability=chance)

    def evaluate(node: int) -> Evaluation:
        if node not in graph.shapes:
            return figures(node)
        mixes = tuple(dict(enumerate(mix)) for mix in _own_mixes(graph, node))
        return evolve(figures(node), strategies=mixes)

    error = solved.error and max(solved.error, (finishing and finishing.error) or 0)
    return Answers.from_graph(problem, graph, evaluate, remark=solved.remark, error=error, notes=notes)


def _joint_mix(graph: Graph, node: int) -> Mapping[int, Any]:
    return dict(enumerate(map(prod, product(*_own_mixes(graph, node)))))


def _own_mixes(graph: Graph, node: int) -> list[Distribution]:
    """At a simultaneous node, a seat that is not held to a mix has only one move."""
    return [graph.held.get(node, {}).get(seat, (1,)) for seat in range(graph.players)]

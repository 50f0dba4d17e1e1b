"""What following a plan comes to, by the solver of Markov chains."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.graph.predecessors import predecessors
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.markov.absorbing import solve_chain
from gamesolve.solvers.markov.following import following
from gamesolve.solvers.stochastic.plan import Plan


class Outcomes(NamedTuple):
    evaluate: Callable[[int], Evaluation]
    error: float | None
    unsettled: Collection[int]
    """The nodes from which play may go on scoring for ever. Their values mean nothing."""


class Solved(NamedTuple):
    plan: Plan
    outcomes: Outcomes
    tie_broken: Collection[int]
    """The nodes that lead to one where a tie-break mattered."""
    unattained: Mapping[int, Collection[int]]
    """For a seat, the nodes where it seems to have no optimal strategy."""


def plan_outcomes(plan: Plan, *, exact: bool, tolerance: float) -> Outcomes:
    graph = plan.graph
    chain = following(graph, plan.played)
    scoring = _scoring_for_ever(chain) if graph.has_rewards and graph.discount == 1 else []
    if scoring:
        chain = evolve(chain, reward_table=[*chain.reward_table, (0,) * graph.players])
        for node in scoring:
            for edge in chain.edges(node):
                chain.reward_entries[edge] = len(graph.reward_table)
    solved = solve_chain(chain, exact=exact, tolerance=tolerance, endless_payoffs=graph.endless_payoffs)
    return Outcomes(solved.evaluate, solved.error, ancestors(chain, scoring))


def ancestors(graph: Graph, nodes: Iterable[int]) -> set[int]:
    """These nodes, and all that lead to them."""
    found = set(nodes)
    if found:
        reverse, pending = predecessors(graph.first_edge, graph.targets), list(found)
        while pending:
            fresh = set(reverse.of(pending.pop())) - found
            found |= fresh
            pending += fresh
    return found


def _scoring_for_ever(chain: Graph) -> list[int]:
    """The nodes of the closed classes in which some move scores."""
    of_node, scoring = chain.components.of_node, list[int]()
    for component, nodes in enumerate(chain.components.groups()):
        closed = all(of_node[target] == component for node in nodes for target in chain.successors(node))
        if closed and any(any(chain.reward(edge)) for node in nodes for edge in chain.edges(node)):
            scoring += nodes
    return scoring

"""The cheapest way to finish, in a game of costs for one player where play can get stuck or go on for ever.

The player first makes finishing as likely as it can be, and among the moves that do so pays least. Each step
is an ordinary game, for the caller to solve:

1. A search of the graph finds where finishing is sure and where it is impossible. Between the two, its chance
   is the value of the game that pays 1 for a finish and nothing else.
2. Every move that lowers that chance is dropped.
3. The player might still wait for ever on a cycle that costs nothing. So a finish is paid a bonus, which
   grows until best play no longer waits. All strategies that do not wait collect it equally often, so the
   best of them with the bonus is the best without it.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress, pairwise
from typing import Final

from attrs import evolve

from gamesolve.arrays import Ints
from gamesolve.graph.attractor import attractor, leading_to
from gamesolve.graph.finishes import can_finish, finishes, paying_for_a_finish
from gamesolve.graph.graph import Graph
from gamesolve.graph.predecessors import predecessors
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Exact, Number, Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.actions import choosers
from gamesolve.solvers.stochastic.outcomes import FoundStrategies
from gamesolve.solvers.stochastic.profile import Mix, Ranks, StrategyProfile

Solve = Callable[[Graph, Settings], tuple[FoundStrategies, list[str]]]

_BONUS_GROWTH: Final = 16
_PUT_OFF: Final = (
    "With the discount, it is somewhere always cheaper to put off finishing, so no way to finish is the "
    "cheapest. The value is the limit of ever later finishes, and the strategy there never ends."
)


def cheapest_finish(graph: Graph, settings: Settings, solve: Solve) -> tuple[FoundStrategies, list[str]]:
    """Best play, and the notes on it."""
    hopeful = can_finish(graph)
    sure = _sure_to_finish(graph, hopeful)
    odds = None if sure == hopeful else solve(paying_for_a_finish(graph), settings)[0]
    kept = _moves_that_keep_the_chance(graph, hopeful, sure, odds)
    # What follows a failure counts only if best play can come to one, and only while it is finite.
    cut = [] if odds else [node for node, may_finish in enumerate(hopeful) if not may_finish]
    if odds and graph.order is None:
        cut = _costing_for_ever(graph, kept, hopeful, solve(_restricted(graph, kept, [], 0), settings)[0])
    bonus: Exact = 0
    while True:
        game = _restricted(graph, kept, cut, bonus)
        found, notes = solve(game, evolve(settings, tolerance=settings.tolerance / float(1 + 2 * bonus)))
        waits = game.order is None and leading_to(found.chain, finishes(found.chain, graph)).count(1) < sum(
            hopeful
        )
        if not waits or graph.discount != 1:
            break
        bonus = _BONUS_GROWTH * bonus or 1 + max(
            max(each, -each) for (each,) in (*graph.payoff_table, *graph.reward_table)
        )
    uncounted = leading_to(game, cut) if cut else bytes(len(graph))

    def evaluate(node: int) -> Evaluation:
        chance: Number = sure[node] or (odds.evaluate(node).value or (0,))[0] if odds else sure[node]
        if uncounted[node] and graph.movers[node] != FINISHED_NODE:
            return Evaluation(value=None, finish_probability=chance if hopeful[node] else 0)
        figures = found.evaluate(node)
        if not hopeful[node]:
            return Evaluation.failed(endless_probability=figures.endless_probability)
        value = ((figures.value or (0,))[0] - bonus * chance,)
        if figures.certain and sure[node]:
            figures = evolve(Evaluation.sure(value, figures.plies), expected_moves=figures.expected_moves)
        return evolve(
            figures, value=value, certain=figures.certain and bool(sure[node]), finish_probability=chance
        )

    errors = [each.error for each in (found, odds) if each and each.error is not None]
    return found._replace(
        profile=_with_all_moves(graph, kept, game, found.profile),
        evaluate=evaluate,
        is_unsettled=lambda _: False,
        error=max(errors) * float(1 + 2 * bonus) if errors else None,
    ), notes + [_PUT_OFF] * waits


def _sure_to_finish(graph: Graph, hopeful: bytearray) -> bytearray:
    """Marks the nodes from which some strategy finishes with chance 1, by the usual nested search."""
    if all(hopeful) or not (graph.has_chance or graph.held):
        return hopeful
    reverse, goals, sure = predecessors(graph.first_edge, graph.targets), finishes(graph), hopeful
    # A choice is spoilt once all its moves are, and any other node by just one.
    spoilt_by = [len(graph.edges(node)) if choosers(graph, node) else 1 for node in range(len(graph))]
    while True:
        spoilt = attractor(
            reverse, _ints([count * is_sure for count, is_sure in zip(spoilt_by, sure, strict=True)])
        )
        needed = _ints([-1 if is_spoilt else 1 for is_spoilt in spoilt])
        for node in goals:
            needed[node] = 0
        sure, before = attractor(reverse, needed), sure
        if sure == before:
            return sure


def _moves_that_keep_the_chance(
    graph: Graph, hopeful: bytearray, sure: bytearray, odds: FoundStrategies | None
) -> bytearray:
    """Marks their edges."""
    kept = bytearray([1]) * len(graph.targets)
    for node in () if all(sure) else compress(range(len(graph)), hopeful):
        edges = graph.edges(node)
        if sure[node]:
            kept[edges.start : edges.stop] = map(sure.__getitem__, graph.successors(node))
        elif odds and choosers(graph, node):
            best = {place for rank in odds.profile.ranks(node) for place in rank}
            kept[edges.start : edges.stop] = [
                place in best and hopeful[target] for place, target in enumerate(graph.successors(node))
            ]
    return kept


def _costing_for_ever(graph: Graph, kept: bytearray, hopeful: bytearray, found: FoundStrategies) -> list[int]:
    """The hopeless nodes whose costs cannot be stopped. Other hopeless nodes lose their edges to them."""
    hopeless = [node for node, may_finish in enumerate(hopeful) if not may_finish]
    endless = set(filter(found.is_unsettled, hopeless))
    for node in hopeless:
        for edge in () if node in endless else graph.edges(node):
            kept[edge] = graph.targets[edge] not in endless
    return sorted(endless)


def _restricted(graph: Graph, kept: bytearray, cut: Sequence[int], bonus: Exact) -> Graph:
    """The game with only these edges, and a bonus for a finish. Play ends at the `cut` nodes, unpaid."""
    table: list[Payoffs] = [
        (0,) if payoffs is STUCK else (payoffs[0] + bonus,) for payoffs in graph.payoff_table
    ]
    if all(kept) and not cut:
        return evolve(graph, payoff_table=table)
    kept, movers, entries = kept.copy(), graph.movers[:], graph.entries[:]
    for node in cut:
        movers[node], entries[node], edges = FINISHED_NODE, len(table), graph.edges(node)
        kept[edges.start : edges.stop] = bytes(len(edges))
    counts = [kept.count(1, *ends) for ends in pairwise(graph.first_edge)]
    return evolve(
        graph,
        movers=movers,
        entries=entries,
        first_edge=_ints(accumulate(counts, initial=0), "q"),
        targets=_ints(compress(graph.targets, kept)),
        payoff_table=[*table, (0,)],
        reward_entries=_ints(compress(graph.reward_entries, kept)),
        discount_entries=graph.discount_entries and _ints(compress(graph.discount_entries, kept)),
        shapes={node: (counts[node],) for node in graph.shapes if counts[node]},
        held={node: held for node, held in graph.held.items() if counts[node]},
    )


def _with_all_moves(
    graph: Graph, kept: bytearray, restricted: Graph, profile: StrategyProfile
) -> StrategyProfile:
    """A profile of the restricted game, with each move in its place among all of them."""

    def places(node: int) -> list[int]:
        return [place for place, edge in enumerate(graph.edges(node)) if kept[edge]]

    def mixes(node: int) -> Sequence[Mix]:
        own, (mix,) = places(node), profile.mixes(node) if choosers(restricted, node) else ({0: 1},)
        return ({own[place]: chance for place, chance in mix.items()},)

    def ranks(node: int) -> Ranks:
        own, groups = places(node), profile.ranks(node) if choosers(restricted, node) else ((0,),)
        return tuple(tuple(own[place] for place in rank) for rank in groups)

    return StrategyProfile(graph=graph, mixes=mixes, ranks=ranks)


def _ints(numbers: Iterable[int], typecode: str = "i") -> Ints:
    return array(typecode, numbers)

"""Backward induction with chance."""

from fractions import Fraction
from typing import Any

from attrs import evolve

from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.backward_induction import tie_break_note
from gamesolve.solvers.evaluation import Branch, Evaluation, blend
from gamesolve.solvers.matrix_game import solve_matrix_game
from gamesolve.solvers.preference import preference
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.staged.actions import actions
from gamesolve.solvers.staged.scope import is_opposed


def solve_in_stages(problem: Problem) -> Answers:
    graph, tie_break = problem.graph, problem.settings.tie_break
    solved: list[Any] = [None] * len(graph)
    broken = bytearray(len(graph))

    def mixed(chances: Any, lotteries: Any) -> Evaluation:
        branches = [
            Branch(weight * chance, graph.reward(edge), solved[graph.targets[edge]])
            for weight, lottery in zip(chances, lotteries, strict=True)
            for chance, edge in lottery
            if weight
        ]
        return blend(branches, graph.discount, graph.has_rewards)

    for node in graph.order or ():
        if graph.movers[node] == FINISHED_NODE:
            solved[node] = Evaluation.sure(graph.payoffs(node), 0)
            continue
        free, lotteries = actions(graph, node)
        each: list[Any] = [mixed([1], [lottery]) for lottery in lotteries]
        mixes: list[Any] = [
            {0: 1} if graph.movers[node] in (seat, -2) else {} for seat in range(graph.players)
        ]
        chances: list[Any] = [1]
        broken[node] = any(broken[target] for target in graph.successors(node))
        if len(free) == 2:
            width = graph.shapes[node][1]
            found = solve_matrix_game(
                [[e.value[0] for e in each[at : at + width]] for at in range(0, len(each), width)]
            )
            mixes = [dict(enumerate(found.row)), dict(enumerate(found.column))]
            chances = [a * b for a in found.row for b in found.column]
        elif free:
            (seat,) = free
            most = max(e.value[seat] for e in each)
            best = [place for place, e in enumerate(each) if e.value[seat] == most]
            broken[node] |= len({each[place].value for place in best}) > 1
            if is_opposed(graph):
                best = [
                    min(best, key=lambda place: preference(each[place].value, seat, each[place].plies, False))
                ]
            elif tie_break != "uniform":
                best = best[:1] if tie_break == "first" else best[-1:]
            mixes[seat] = dict.fromkeys(best, Fraction(1, len(best)))
            chances = [mixes[seat].get(place, 0) for place in range(len(each))]
        solved[node] = evolve(mixed(chances, lotteries), strategies=tuple(mixes))
    return Answers.from_graph(
        problem,
        graph,
        solved.__getitem__,
        remark=lambda node: Remarks(notes=[tie_break_note(tie_break)] if broken[node] else []),
    )

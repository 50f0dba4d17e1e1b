"""Picking between fractions and floats, and turning what they find into answers.

Fractions are used where they are asked for, where ties must be exact, and in small games until they grow too
costly. Floats take the rest, and hand back to fractions if their bound misses the tolerance.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from attrs import evolve

from gamesolve.collector import collector_paused
from gamesolve.crossovers import (
    LAST_RESORT_WORK,
    MOST_EDGES_SOLVED_AGAIN,
    MOST_EXACT_GAME_WORK,
    MOST_EXACT_MOVES,
    MOST_EXACT_MOVES_WITH_CYCLES,
)
from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.graph.stopping import with_stopping
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.blame import brief
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.linear.equations import NoBound, TooCostly
from gamesolve.solvers.markov.absorbing import AbsorbingChain, cure_for_endless_scoring
from gamesolve.solvers.markov.solving import solve_chain
from gamesolve.solvers.preference import tie_break_note
from gamesolve.solvers.protocol import Problem, Settings
from gamesolve.solvers.stochastic.actions import choosers
from gamesolve.solvers.stochastic.exact import ExactPlay
from gamesolve.solvers.stochastic.finishing import cheapest_finish
from gamesolve.solvers.stochastic.outcomes import Ancestors, FoundStrategies
from gamesolve.solvers.stochastic.scope import MOST_MOVES_SEARCHED, is_contested, repeats_joint_moves
from gamesolve.solvers.stochastic.work_limit import WorkLimit

_NO_TOTAL = "never ends and keeps scoring, so its total is infinite or never settles"
_FRACTIONS_ARE_SLOW = "Floats were used, as fractions would take long here."
_INSIST = " --exact insists on fractions."


def solve_in_stages(problem: Problem) -> Answers:
    """The answers for a game that `scope` has accepted."""
    graph = problem.graph
    if graph.may_not_finish:
        solved, notes = cheapest_finish(graph, problem.settings, _solved)
    else:
        solved, notes = _solved(graph, problem.settings)
    if solved.is_unsettled(0):
        raise UnsupportedError(
            f"From the state {brief(graph.states[0])} there is a chance that best play {_NO_TOTAL}. "
            f"{cure_for_endless_scoring(graph)}"
        )
    return _answers(problem, solved, notes)


def answers_in_layers(problem: Problem) -> Answers | None:
    """For a game that has outgrown one graph. None if that must do after all."""
    from gamesolve.solvers.turns.solving import solve_by_turns

    if (solved := solve_by_turns(problem)) is None:
        return None
    answers, settings = solved.answers(), problem.settings
    error = answers.error or 0.0
    if error > settings.tolerance and sum(layer.edges for layer in solved.layers) <= MOST_EDGES_SOLVED_AGAIN:
        return None
    return evolve(answers, notes=_notes_on_floats(error, settings, _FRACTIONS_ARE_SLOW + _INSIST))


def _solved(graph: Graph, settings: Settings) -> tuple[FoundStrategies, list[str]]:
    if repeats_joint_moves(graph):
        reason = "with simultaneous moves on a cycle the value can be irrational"
        if settings.exact:
            raise UnsupportedError(f"This game cannot be solved exactly, as {reason}. Leave out --exact.")
        return _reported(_in_floats(graph, settings), settings, f"Floats were used, as {reason}.", "")
    is_large = len(graph.targets) > MOST_MOVES_SEARCHED
    if (is_large or settings.exact is False) and not graph.shapes and is_contested(graph):
        # Where floats find nothing in a small game, fractions still may.
        with suppress(*() if is_large else (UnsupportedError, LimitError)):
            return _reported(_in_floats(graph, settings), settings, _FRACTIONS_ARE_SLOW, "")
    if settings.exact or not (is_opposed(graph) or len(graph.deciders) < 2):
        why = "Fractions were used: where seats are not opposed, a rounded tie could change every value."
        return _in_fractions(graph, settings, inf), [why] if settings.exact is False else []
    if settings.exact is None and _is_small(graph):
        with suppress(TooCostly):
            return _in_fractions(graph, settings, MOST_EXACT_GAME_WORK), []
    solved = _in_floats(graph, settings)
    if _error(solved) > settings.tolerance and len(graph.targets) <= MOST_EXACT_MOVES:
        with suppress(TooCostly):
            why = "Fractions were used, as floats could not be proved to meet the tolerance."
            return _in_fractions(graph, settings, LAST_RESORT_WORK), [why] if settings.exact is False else []
    return _reported(solved, settings, _FRACTIONS_ARE_SLOW + _INSIST, _INSIST)


def _is_small(graph: Graph) -> bool:
    moves = len(graph.targets)
    return moves <= MOST_EXACT_MOVES_WITH_CYCLES or (moves <= MOST_EXACT_MOVES and graph.order is not None)


def _in_fractions(graph: Graph, settings: Settings, work: float) -> FoundStrategies:
    stopping = graph if graph.discount == 1 else with_stopping(graph, keep_totals=True)
    profile = ExactPlay(stopping, settings.tie_break, WorkLimit(work)).profile()
    absorbing = AbsorbingChain(profile.chain(graph), graph.endless_payoffs)
    solved = solve_chain(absorbing, evolve(settings, exact=True))
    return FoundStrategies(
        profile,
        solved.evaluate,
        absorbing.valued.reachability.may_score_for_ever,
        absorbing.graph,
        None,
        Ancestors(stopping, lambda: profile.disputed),
        {},
    )


def _in_floats(graph: Graph, settings: Settings) -> FoundStrategies | None:
    # Importing numpy would set the collector walking through every state.
    with collector_paused():
        from gamesolve.solvers.stochastic.float_answers import solve_in_floats
        from gamesolve.solvers.stochastic.float_equilibrium import float_equilibrium

        has_one_value = is_opposed(graph) or len(graph.deciders) < 2
        try:
            return (solve_in_floats if has_one_value else float_equilibrium)(graph, settings)
        except (FloatingPointError, OverflowError, NoBound):
            return None


def _error(solved: FoundStrategies | None) -> float:
    return inf if solved is None else solved.error or 0.0


def _reported(
    solved: FoundStrategies | None, settings: Settings, why: str, cure: str
) -> tuple[FoundStrategies, list[str]]:
    if solved is None or (_error(solved) == inf and not solved.is_unsettled(0)):
        raise LimitError(
            "No bound on the value could be proved in floats. Its total may be infinite, or play too long, "
            f"or a number in the rules beyond 1e100 or 1e-100. A discount below 1 may help.{cure}"
        )
    return solved, _notes_on_floats(_error(solved), settings, why)


def _notes_on_floats(error: float, settings: Settings, why: str) -> list[str]:
    notes = [why] if settings.exact is None else []
    if error > settings.tolerance:
        notes.append(
            f"The bound did not close to the tolerance of {settings.tolerance:g}. The error that is stated "
            "still holds, but the strategies may fall short of the value by as much."
        )
    return notes


def _answers(problem: Problem, solved: FoundStrategies, notes: Sequence[str]) -> Answers:
    graph, profile = problem.graph, solved.profile

    contested = Ancestors(profile.graph, lambda: profile.contested)

    def evaluate(node: int) -> Evaluation:
        evaluation = solved.evaluate(node)
        if solved.is_unsettled(node):
            evaluation = Evaluation(value=None, endless_probability=evaluation.endless_probability)
        if graph.movers[node] in (CHANCE_NODE, FINISHED_NODE):
            return evaluation
        ranks = None if node in graph.shapes else profile.ranks(node) if choosers(graph, node) else ((0,),)
        ranks = () if ranks and evaluation.finish_probability == 0 else ranks
        return evolve(evaluation, strategies=profile.strategies(node), ranks=ranks)

    def remark(node: int) -> Remarks:
        said = [tie_break_note(problem.settings.tie_break)] if node in solved.tie_broken else []
        if node in contested:
            said.append(
                "Several players choose on a cycle. This is one equilibrium, and others may pay differently."
            )
        if solved.is_unsettled(node):
            said.append(f"From here there is a chance that best play {_NO_TOTAL}.")
        elif any(map(solved.is_unsettled, graph.successors(node))):
            said.append(f"A move is listed without a value where it may lead to play that {_NO_TOTAL}.")
        said += [
            f"Player {seat + 1} appears to have no optimal strategy: making a rare move rarer brings them "
            "nearer to the value, but never making it does not. The strategy given is within the error."
            for seat, nodes in solved.unattained.items()
            if node in nodes
        ]
        return Remarks(notes=said)

    return Answers.from_graph(problem, graph, evaluate, remark=remark, error=solved.error, notes=notes)

"""Whether two players are opposed even in the endings that a search passes over, as alpha-beta needs."""

from contextlib import suppress
from fractions import Fraction
from operator import add
from random import Random
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.graph.explorer import explore
from gamesolve.graph.graph import Graph
from gamesolve.rules.endings import WrittenEndings
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact, Number, number_text
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.state_size import GrowthLimit
from gamesolve.solvers.answers import Remarks
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search.referee import TOTAL_VARIES, Refused

_MOST_LISTED: Final = 3000
_PLAYS, _LONGEST_PLAY = 30, 200


def opposed_remarks(problem: Problem, endings: WrittenEndings, total: Number) -> Remarks:
    """The proviso, if one is needed, that the players always share `total` from the root on."""
    if not problem.rules.stage(*problem.root).moves or _is_surely_opposed(problem, endings, total):
        return Remarks()
    proviso = (
        "That holds only if the two payoffs always add up to "
        f"{number_text(Fraction(total + sum(problem.line.scored)))}: they did in every ending that the "
        "search met, but it did not meet them all."
    )
    return Remarks(notes=[proviso], details={"proviso": proviso})


def small_graph(problem: Problem, *, merge: bool) -> Graph | None:
    """None for a game that takes more than a moment to list."""
    try:
        return explore(_own_rules(problem), problem.line, merge=merge, max_states=_MOST_LISTED)
    except LimitError:
        return None


def _is_surely_opposed(problem: Problem, endings: WrittenEndings, total: Number) -> bool:
    """By the source, or by listing a small game. Refuses the game if a play pays another total."""
    rules = problem.rules
    if rules.players == 1 or endings.is_zero_sum or (not rules.reward and endings.never_favour_both):
        return True
    if _sampled_totals(_own_rules(problem), problem.root) - {total}:
        raise Refused(TOTAL_VARIES)
    if (graph := small_graph(problem, merge=True)) is None:
        return False
    if graph.totals is None:
        raise Refused(TOTAL_VARIES)
    return True


def _own_rules(problem: Problem) -> Rulebook:
    """So that a float which the search never meets does not mark its answer inexact."""
    return Rulebook(problem.rules.game, fixed_policies=problem.rules.fixed_policies, like=problem.rules)


def _sampled_totals(rules: Rulebook, root: Position) -> set[Exact]:
    """What some random plays pay in all. A proof may follow only the few lines that pay alike."""
    dice, limit, found = Random(0), GrowthLimit(root.state), set[Exact]()
    with suppress(Exception):
        for _ in range(_PLAYS):
            line = Line(root, None, rules.nothing)
            for _ in range(_LONGEST_PLAY):
                stage = rules.stage(*line.position)
                if stage.payoffs is not None:
                    found.add(sum(map(add, line.scored, stage.payoffs)))
                    break
                line = line.extended(rules, stage.mover, dice.choice(stage.moves), "")
                limit.check(limit.measure(line.position.state))
    return found

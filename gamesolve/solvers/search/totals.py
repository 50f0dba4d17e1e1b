"""Whether two players are opposed even in the endings that a search passes over, as alpha-beta needs."""

from contextlib import suppress
from operator import add
from random import Random
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.graph.explorer import explore
from gamesolve.rules.endings import WrittenEndings
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact, Number
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.state_size import GrowthLimit
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search.referee import TOTAL_VARIES, refused

_MOST_LISTED: Final = 3000
_PLAYS, _LONGEST_PLAY = 30, 200


def is_surely_opposed(problem: Problem, endings: WrittenEndings, total: Number) -> bool:
    """By the source, or by listing a small game. Refuses the game if a play pays another total."""
    rules = problem.rules
    if rules.players == 1 or endings.is_zero_sum or (not rules.reward and endings.never_favour_both):
        return True
    # Rules of its own, so that a float which the search never meets does not mark its answer inexact.
    rules = Rulebook(rules.game, fixed_policies=rules.fixed_policies)
    if _sampled_totals(rules, problem.root) - {total}:
        raise refused(TOTAL_VARIES)
    try:
        graph = explore(rules, problem.line, merge=True, max_states=_MOST_LISTED)
    except LimitError:
        return False
    if graph.totals is None:
        raise refused(TOTAL_VARIES)
    return True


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

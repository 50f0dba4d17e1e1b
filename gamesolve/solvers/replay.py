"""Holding an answer that machine code gave to the plain rules, at the positions that it rests on most."""

import math
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Stage
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.problem import Problem

# The moves that each line may look at: so many, or one for so many states. Python is that much slower.
_FEWEST_MOVES, _STATES_PER_MOVE = 300, 20_000


def must_be_solved_again(problem: Problem, answers: Answers) -> bool:
    """Whether the answers may rest on machine code that has proved wrong. The rules are then in Python."""
    compiler = problem.compiler
    if answers.compiled and answers.states:
        # A proof rests on the line of best play, and on each side's best replies to whatever the other does.
        careless = ((), (0,), range(1, problem.rules.players))
        positions = [each for seats in careless for each in _line(problem, answers, set(seats))]
        compiler.attempt(lambda compilation: compilation.compare(list(dict.fromkeys(positions))))
    is_from_python = answers.graph is not None and not answers.graph.compiled
    return compiler.found_fault and not is_from_python


def _line(problem: Problem, answers: Answers, careless: set[int]) -> Iterator[Position]:
    """Chance and the `careless` seats move at random, and the others as the answers say is best."""
    rules, position, dice = problem.rules, problem.root, Random(0)
    moves_left = max(_FEWEST_MOVES, (answers.states or 0) // _STATES_PER_MOVE)
    # Rules that fail here do so where machine code did not. The replay of this position will show it.
    with suppress(Exception):
        while moves_left > 0:
            yield position
            if not (stage := rules.stage(*position)).moves:
                return
            is_random = stage.mover < 0 or stage.mover in careless or stage.probabilities
            move = dice.choice(stage.moves) if is_random else _best_move(problem, answers, position, stage)
            position, moves_left = (
                rules.representative(rules.play(position, move)),
                moves_left - len(stage.moves),
            )


def _best_move(problem: Problem, answers: Answers, position: Position, stage: Stage) -> object:
    rules, here = problem.rules, answers.evaluate(position)
    assert here
    if here.strategies:
        mix = here.strategies[stage.mover]
        return stage.moves[max(mix, key=mix.__getitem__)]

    def merit(move: object) -> tuple[float, bool]:
        later = answers.evaluate(rules.play(position, move))
        if not later or later.value is None:
            return -math.inf, False
        gain = rules.scored_by(position.state, move, stage.mover)[stage.mover]
        return float(
            gain + later.value[stage.mover]
        ), later.plies is not None and later.plies + 1 == here.plies

    return max(stage.moves, key=merit)

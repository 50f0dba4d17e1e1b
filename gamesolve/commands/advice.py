"""Telling the author of a slow game that it could be compiled."""

from random import Random

from gamesolve.compiler.keys import KeyForm
from gamesolve.results.solution import Solution
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.planning import COMPILED_ABOVE, obstacle

_SAMPLED = 500


def compiling_advice(solution: Solution) -> str | None:
    """A sentence, if the game is a user's own, ran interpreted, and keeps to the promise in some plays."""
    rules = Rulebook(solution.rules)
    start, bundled = rules.start(), type(rules.game).__module__.startswith("gamesolve.")
    small = solution.states is not None and solution.states <= COMPILED_ABOVE
    form = KeyForm.of(start.state)
    if rules.compiled or bundled or small or not form or obstacle(rules, start.state):
        return None
    if solution.solver not in ("induction", "search"):
        return None
    position, dice = start, Random(0)
    for _ in range(_SAMPLED):
        moves = rules.stage(*position).moves
        position = rules.play(position, dice.choice(moves)) if moves else start
        if form.words(position.state) is None:
            return None
    return (
        "This game looks compilable. If its states are always integers, or flat tuples of them, and its "
        "arithmetic fits 64 bits, add `compiled = True` to the class to run it as machine code."
    )

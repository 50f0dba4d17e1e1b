"""The ladder of a game for two whose states are whole numbers: those that win for whoever moves there."""

import re
from collections.abc import Sequence
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.results.choices import Choices
from gamesolve.results.solved_graph import SolvedGraph
from gamesolve.rules.hooks import hook
from gamesolve.rules.rulebook import CHANCE_NODE, SIMULTANEOUS_NODE

MOST_LISTED: Final = 1_000
"""In `details`."""

_MOST_READ, _MOST_LOOKED_UP = 200_000, 5_000
"""States, where the solver's graph has their answers, and where each must be asked for."""
_SAMPLED, _MOST_SPREAD = 1_000, 6
_MOST_IN_WORDS, _ENDS_IN_WORDS = 30, 5


def ladder_of(choices: Choices) -> list[int] | None:
    """Those that play can reach from a position, in the order of play. None if the game has no ladder."""
    table, start = choices.table, choices.line.position.state
    rules, answers = table.problem.rules, table.answers
    is_read = answers.graph is not None and choices.line.position == table.problem.root
    if (
        type(start) is not int
        or rules.players != 2
        or not (answers.seats_alike and choices.stage.moves)
        or not 0 < (answers.states or 0) <= (_MOST_READ if is_read else _MOST_LOOKED_UP)
        or table.is_tree
        or table.scope.one_position
        # Points scored on the way change who wins, and merged states hide some of the numbers.
        or rules.reward
        or rules.canonical
        or (hook(rules.game, "parts") and not is_read)
    ):
        return None
    try:
        solved = SolvedGraph(table, choices.line)
    except LimitError:
        return None
    graph = solved.graph
    if CHANCE_NODE in graph.movers or SIMULTANEOUS_NODE in graph.movers or _are_codes(solved, choices):
        return None
    rungs = []
    for node in range(len(graph)):
        state, seat = graph.position(node)
        if type(state) is not int:
            return None
        if state != start and solved.grades[solved.grade(node)].winner == 1 - (seat or 0):
            rungs.append(state)
    return sorted(set(rungs), reverse=max(rungs, default=start) < start)


def ladder_text(rungs: Sequence[int]) -> str:
    if not rungs:
        return "There is no ladder: no number wins for whoever moves to it."
    words, count = list(map(str, rungs)), ""
    if len(rungs) > _MOST_IN_WORDS:
        words[_ENDS_IN_WORDS:-_ENDS_IN_WORDS], count = ["..."], f" ({len(rungs):,} rungs)"
    return f"The ladder is {', '.join(words)}{count}: whoever moves to a number on it wins."


def _are_codes(solved: SolvedGraph, choices: Choices) -> bool:
    """Whether the numbers are not what players see: the game shows something else, or they lie far apart."""
    states = [solved.graph.position(node).state for node in range(min(len(solved.graph), _SAMPLED))]
    if any(type(state) is not int for state in states):
        return True
    if not hook(solved.rules.game, "show"):
        return len(states) == _SAMPLED and max(states) - min(states) > _MOST_SPREAD * len(solved.graph)
    texts = (choices.ask(solved.rules.show, state).replace(",", "") for state in states)
    return any(
        re.findall(r"-?\d+", text) != [str(state)] or "\n" in text.strip()
        for state, text in zip(states, texts, strict=True)
    )

"""From the rules alone: whether a game is small enough to work in full, and where its last rounds begin."""

from collections import deque
from random import Random
from typing import Final

from gamesolve.results.positions import best_line_of, line_to, rules_of, was_searched
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook

MOST_POSITIONS: Final = 150
MOST_MOVES: Final = 6000
_LONGEST_BEST_LINE, _LAST_KEPT = 2000, 100
_MOVES_TRIED, _LONGEST_PLAY = 20_000, 1_000_000


def is_small(rules: Rulebook, start: Position, most: int = MOST_POSITIONS) -> bool:
    """Whether play from a position can reach at most so many unfinished states, with not too many moves."""
    states, moves = set[object](), 0
    waiting, seen = [start], {start}
    while waiting:
        position = waiting.pop()
        with blaming(position.state):
            stage = rules.stage(*position)
            states |= {position.state} if stage.moves else set()
            moves += len(stage.moves)
            if len(states) > most or moves > MOST_MOVES:
                return False
            new = {rules.representative(rules.play(position, move)) for move in stage.moves} - seen
        seen |= new
        waiting += new
    return True


def last_positions(solution: Solution) -> list[Position]:
    """The last unfinished ones of one game, the latest first. It is of best play, as far as that is sure."""
    rules, choice, plies = rules_of(solution), Random(0).choice, solution.plies or 0
    line = deque([line_to(solution).position], _LAST_KEPT)
    if not was_searched(solution) and plies <= _LONGEST_BEST_LINE:
        line += (ply.position for ply in best_line_of(solution).plies)
    for _ in range(_MOVES_TRIED + 2 * plies * (plies <= _LONGEST_PLAY)):
        with blaming(line[-1].state):
            if not (moves := rules.stage(*line[-1]).moves):
                return list(line)[-2::-1]
            line.append(rules.play(line[-1], choice(moves)))
    return []

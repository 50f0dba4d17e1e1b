"""Whether anybody chooses in a game. Where chance and fixed policies do it all, no play is "best"."""

from contextlib import suppress
from itertools import islice

from gamesolve.errors import GameSolveError
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.rulebook import Rulebook

_MOST_POSITIONS, _MOST_MOVES_AT_EACH = 1000, 50


def name_of_play(table: Table) -> str:
    """Either "best play" or "play". The second is never false, so a short look for a choice is enough."""
    # Rules of its own, so that a float met here does not mark the solution inexact.
    rules = Rulebook(table.free_rules.game)
    free = set(range(rules.players)).difference(table.policies)
    waiting = [rules.start()]
    met = set(waiting)
    with suppress(GameSolveError), blaming(waiting[0].state):
        while free and waiting:
            stage = rules.stage(*(position := waiting.pop()))
            options = enumerate(stage.options) if stage.options else [(stage.mover, stage.moves)]
            if any(seat in free and len(own) > 1 for seat, own in options):
                return "best play"
            for move in islice(stage.moves, _MOST_MOVES_AT_EACH if len(met) < _MOST_POSITIONS else 0):
                if (following := rules.play(position, move)) not in met:
                    met.add(following)
                    waiting.append(following)
    return "play"

"""The checks that cost next to nothing, and so run before every solve."""

from itertools import islice

from gamesolve.checking.examination import examine_start
from gamesolve.checking.spelling import check_spelling
from gamesolve.checking.symmetry import check_symmetry
from gamesolve.checking.walk import Walk
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook

_POSITIONS = 24
_WIDEST = 100


def quick_check(rules: Rulebook, line: Line) -> None:
    """Raise a `RulesError` for a misspelt rule, or for a fault in the first few positions after a line."""

    def is_narrow(position: Position) -> bool:
        try:
            if rules.outcome and rules.outcome(position.state) is not None:
                return True
            return len(list(islice(rules.game.moves(position.state), _WIDEST + 1))) <= _WIDEST
        except Exception:
            return True  # the walk will meet it too, and say where

    check_spelling(rules.game, rules_only=True)
    walk = Walk(rules, line.position, line.labels or ())
    walk.breadth_first(_POSITIONS, is_narrow)
    with blaming(line.position.state):
        examine_start(rules)
    check_symmetry(walk, 0)

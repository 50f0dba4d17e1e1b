"""What a game's endings can pay, as far as that shows without listing them."""

import ast
from contextlib import suppress
from operator import add
from random import Random
from types import ModuleType
from typing import Any

from gamesolve.rules.blame import Fault
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import Ending, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import definition_of, plain_function
from gamesolve.rules.state_size import GrowthLimit

_PLAYS, _LONGEST_PLAY = 30, 200


def written_endings(rules: Rulebook) -> set[Payoffs] | None:
    """The payoffs spelt out in `outcome`, if every other `return` plainly gives None or a named outcome."""
    if not rules.outcome:
        return set()
    function = plain_function(getattr(rules.outcome, "__func__", rules.outcome))
    if not function or not isinstance(source := definition_of(function), ast.FunctionDef):
        return None
    code, scope = function.__code__, function.__globals__
    own_names = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}

    def value(node: ast.expr) -> Any:
        if isinstance(node, ast.Name) and node.id not in own_names:
            return scope.get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(module := value(node.value), ModuleType):
            return vars(module).get(node.attr)
        return None

    def is_plain(node: ast.expr | None) -> bool:
        if isinstance(node, ast.IfExp):
            return is_plain(node.body) and is_plain(node.orelse)
        if isinstance(node, ast.Constant):
            return node.value is None
        if isinstance(node, ast.Tuple | ast.List):
            try:
                found.add(rules.payoffs(ast.literal_eval(node), 0))
            except (ValueError, TypeError, Fault):
                return False
            return True
        return node is None or isinstance(value(node), Ending)

    found: set[Payoffs] = set()
    returns = (node.value for node in ast.walk(source) if isinstance(node, ast.Return))
    return found if all(map(is_plain, returns)) else None


def sampled_payoffs(rules: Rulebook, root: Position) -> set[Payoffs]:
    """What some random plays pay in all. A proof may follow only the few lines that pay alike."""
    dice, limit, found = Random(0), GrowthLimit(root.state), set()
    with suppress(Exception):
        for _ in range(_PLAYS):
            line = Line(root, None, rules.nothing)
            for _ in range(_LONGEST_PLAY):
                stage = rules.stage(*line.position)
                if stage.payoffs is not None:
                    found.add(tuple(map(add, line.scored, stage.payoffs)))
                    break
                line = line.extended(rules, stage.mover, dice.choice(stage.moves), "")
                limit.check(limit.measure(line.position.state))
    return found

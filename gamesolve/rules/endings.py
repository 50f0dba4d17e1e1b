"""What a game can pay, where the `return` statements of `outcome` and `reward` spell it out.

Nothing is worked out: a result that is computed leaves the question open. Endings that were met cannot close
it, since a search passes over most, and one of those may pay more.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from numbers import Real
from typing import Final

from attrs import frozen

from gamesolve.rules.blame import Fault
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import Ending
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import definition_of, plain_function

_COMPUTED: Final = object()
_ZERO_SUM_PAIR: Final = object()
"""Stands for `(x, -x)`."""
_DEEPEST_CALL: Final = 4
_STEADY_CALLS: Final = ("sum", "len", "count", "abs", "int")


@frozen
class WrittenEndings:
    """Some of these may never occur, but nothing else can."""

    written: frozenset[Payoffs] | None
    """What `outcome` can give. None if its source leaves that open."""
    dead_ends: frozenset[Payoffs]
    """What a player's having no move would pay. No source shows whether that can happen."""
    is_zero_sum: bool
    """There are two players, and every ending and every reward gives one what it takes from the other."""

    @property
    def possible(self) -> frozenset[Payoffs] | None:
        return None if self.written is None else self.written | self.dead_ends

    @property
    def never_favour_both(self) -> bool:
        """For two players: whether, of any two endings, the one with the greater lead suits the leader."""
        if self.possible is None:
            return False
        by_lead = sorted(self.possible, key=lambda ending: ending[0] - ending[1])
        return all(a[0] <= b[0] and a[1] >= b[1] for a, b in pairwise(by_lead))


def written_endings(game_rules: Rulebook) -> WrittenEndings:
    # Rules of its own, so that a float which play never meets does not mark a solution inexact.
    rules = Rulebook(game_rules.game, like=game_rules)
    dead_ends = frozenset(map(rules.dead_end, range(rules.players)))
    endings, has_pairs = _payoffs(rules, hook(rules.game, "outcome"))
    rewards, _ = _payoffs(rules, hook(rules.game, "reward"), bare_numbers=True)
    is_zero_sum = (
        rules.players == 2
        and endings is not None
        and rewards is not None
        and not any(map(sum, endings | rewards))
    )
    return WrittenEndings(None if has_pairs else endings, dead_ends, is_zero_sum)


def _payoffs(
    rules: Rulebook, method: object, *, bare_numbers: bool = False
) -> tuple[frozenset[Payoffs] | None, bool]:
    """What a method can pay, or None; and whether it can also give zero-sum pairs of unknown size."""
    results = list(_returned_by(method, rules.game)) if method else []
    found: set[Payoffs] = set()
    for result in results:
        if result is None or result is _ZERO_SUM_PAIR:
            continue
        if not isinstance(result, tuple | Real if bare_numbers else tuple | Ending):
            return None, False
        # What is no payoff would be reported as a fault, if play ever met it.
        with suppress(Fault):
            for seat in range(1 if isinstance(result, tuple) else rules.players):
                found.add(rules.rewards(result, seat) if bare_numbers else rules.payoffs(result, seat))
    return frozenset(found), any(each is _ZERO_SUM_PAIR for each in results)


def _returned_by(method: object, game: object, depth: int = 0) -> Iterator[object]:
    """Each value that the `return` statements of a function, or of a method of the game, can give."""
    function = plain_function(getattr(method, "__func__", method))
    source = definition_of(function) if function and depth < _DEEPEST_CALL else None
    if not function or not source:
        yield _COMPUTED
        return
    code = function.__code__
    constants = function.__globals__.keys() - {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
    own_name = code.co_varnames[0] if getattr(method, "__self__", None) is game else None

    def values(node: ast.expr | None) -> Iterator[object]:
        match node:
            case None:
                yield None
            case ast.IfExp(_, first, second):
                yield from (*values(first), *values(second))
            case ast.BoolOp(ast.And(), [*_, last]):
                # An earlier operand comes out only if it is false, and so pays nothing.
                yield from values(last)
            case ast.Subscript(ast.Tuple(items) | ast.List(items) | ast.Dict(_, items)):
                yield from (value for item in items for value in values(item))
            case ast.Name(name) if name in constants:
                # A global that is not named as a constant may be set by the rules.
                value = function.__globals__[name]
                yield value if isinstance(value, Ending) or name.isupper() else _COMPUTED
            case ast.Name(name) if name in assigned:
                # It is read once, so that `x = x` ends. A list may be changed before it is returned.
                for each in assigned.pop(name):
                    yield from [_COMPUTED] if _may_make_a_list(each) else values(each)
            case ast.Attribute(ast.Name(module), name) if module in constants and name in Ending.__members__:
                yield getattr(function.__globals__[module], name, _COMPUTED)
            case ast.Call(ast.Name(name)) if name in constants:
                yield from _returned_by(function.__globals__[name], game, depth + 1)
            case ast.Call(ast.Attribute(ast.Name(owner), name)) if owner == own_name:
                yield from _returned_by(getattr(game, name, None), game, depth + 1)
            case _:
                yield _literal(node)

    returns = [each.value for each in ast.walk(source) if isinstance(each, ast.Return)]
    for node in [source.body] if isinstance(source, ast.Lambda) else returns:
        assigned = _assignments(source)
        yield from values(node)


def _assignments(source: ast.AST) -> dict[str, list[ast.expr]]:
    """What is assigned to each variable that is bound in no other way."""
    found, bindings = defaultdict(list), Counter[object]()
    for node in ast.walk(source):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.NamedExpr(ast.Name(name), value):
                found[name].append(value)
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.MatchAs(_, name) | ast.Global([name, *_]):
                bindings[name] += 1
    return {name: nodes for name, nodes in found.items() if bindings[name] == len(nodes)}


def _may_make_a_list(node: ast.expr) -> bool:
    return any(isinstance(each, ast.List | ast.Call) for each in ast.walk(node))


def _literal(node: ast.expr) -> object:
    with suppress(ValueError, TypeError):
        value = ast.literal_eval(node)
        return tuple(value) if isinstance(value, list) else value
    match node:
        case ast.Tuple([first, second]) if _negates(first, second) or _negates(second, first):
            return _ZERO_SUM_PAIR
    return _COMPUTED


def _negates(first: ast.expr, second: ast.expr) -> bool:
    """For `x, -x`, and for `a - b, b - a`. A call such as `scores.pop()` may give two answers."""
    calls = [each.func for each in ast.walk(first) if isinstance(each, ast.Call)]
    if any(ast.unparse(each).rpartition(".")[2] not in _STEADY_CALLS for each in calls):
        return False
    match first, second:
        case _, ast.UnaryOp(ast.USub(), operand):
            return ast.dump(first) == ast.dump(operand)
        case ast.BinOp(a, ast.Sub(), b), ast.BinOp(c, ast.Sub(), d):
            return (ast.dump(a), ast.dump(b)) == (ast.dump(d), ast.dump(c))
    return False

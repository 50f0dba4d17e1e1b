"""Expressions, in the order in which Python evaluates them, and assignment to their targets."""

import ast
import builtins
import dis
import itertools
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from gamesolve.compiler.language import operators, sequences
from gamesolve.compiler.language.attributes import Parent, attribute, constant
from gamesolve.compiler.language.classes import by_class, fixed_items, is_mixed, python_class
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.flow import Frame, Label, Variable
from gamesolve.compiler.language.functions import Routine, default_nodes, open_scope, suspend
from gamesolve.compiler.language.operators import bit, truth
from gamesolve.compiler.language.scopes import Comprehension, Definition, targets_of
from gamesolve.compiler.language.types import (
    FALSE,
    NONE,
    Keywords,
    Static,
    Union,
    Value,
    boolean,
    constant_key,
    is_literal,
    known,
    parts_of,
    record,
)
from gamesolve.compiler.library import dicts, lists, sets
from gamesolve.rules.source import nested_code

OPERATORS: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift", ast.BitOr: "or_",
    ast.BitAnd: "and_", ast.BitXor: "xor", ast.MatMult: "matmul",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le",
    ast.Gt: "gt", ast.GtE: "ge", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
}  # fmt: skip

_MOST_SPREAD = 16
_FIRST_ITERABLE = "<iterable>"


def evaluate(out: Emitter, node: ast.expr) -> Value:
    if isinstance(node, ast.Constant):
        return known(node.value)
    if isinstance(node, ast.Name):
        return _name(out, node.id)
    path, frame, line = out.path, out.frame, out.frame.line
    out.path, frame.line = out.facts.number((path, node)), node.lineno
    try:
        if emit := _EXPRESSIONS.get(type(node)):
            return emit(out, node)
        out.hand_back(f"the expression `{ast.unparse(node)[:40]}` is not compiled")
    finally:
        out.path, frame.line = path, line


def condition(out: Emitter, node: ast.expr) -> str:
    """1 or 0. The operands of `and` and `or` are only tested, so their types need not be joined."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return out.negated(condition(out, node.operand))
    if not isinstance(node, ast.BoolOp):
        value = evaluate(out, node)
        with out.within(node, "truth"):
            return truth(out, value)
    done: Label = []
    settles = isinstance(node.op, ast.Or)

    def operands() -> Value:
        for operand in node.values[:-1]:
            holds = condition(out, operand)
            out.leave_if(holds if settles else out.negated(holds), done, known(settles))
        return boolean(condition(out, node.values[-1]))

    out.reach(done, operands)
    return bit(out.land(done))


def variable(out: Emitter, name: str) -> Variable:
    if owner := out.frame.scope.owner(name):
        return owner.number, name
    return out.side_effect(f"the variable `{name}`, which outlives the call, is set")


def _name(out: Emitter, name: str) -> Value:
    if owner := out.frame.scope.owner(name):
        return out.read((owner.number, name))
    function, name = out.frame.scope.function, mangled(out, name)
    try:
        if name in (free := function.__code__.co_freevars):
            cell = (function.__closure__ or ())[free.index(name)]
            return constant(out, id(cell), lambda: cell.cell_contents)
        scope = function.__globals__
        return constant(
            out, (id(scope), name), lambda: scope[name] if name in scope else getattr(builtins, name)
        )
    except (AttributeError, ValueError):
        out.hand_back(f"`{name}` is not defined", kind="check")


def mangled(out: Emitter, name: str) -> str:
    """A name as Python spells it inside a class, where `__x` is private."""
    if not name.startswith("__") or name.endswith("__"):
        return name
    names = out.frame.scope.function.__code__.co_qualname.split(".")
    classes = [each for each, after in itertools.pairwise(names) if "<locals>" not in (each, after)]
    return f"_{classes[-1].lstrip('_')}{name}" if classes else name


def _boolean_operation(out: Emitter, node: ast.BoolOp) -> Value:
    done: Label = []

    def operands() -> Value:
        for operand in node.values[:-1]:
            value = evaluate(out, operand)
            with out.within(operand, "truth"):
                out.cases(value, settle)
        return evaluate(out, node.values[-1])

    def settle(value: Value) -> None:
        holds = truth(out, value)
        out.leave_if(holds if isinstance(node.op, ast.Or) else out.negated(holds), done, value)

    out.reach(done, operands)
    return out.land(done)


def _unary(out: Emitter, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return boolean(condition(out, node))
    return operators.unary(out, OPERATORS[type(node.op)], evaluate(out, node.operand))


def _comparison(out: Emitter, node: ast.Compare) -> Value:
    done: Label = []

    def links() -> Value:
        left = evaluate(out, node.left)
        for place, (op, operand) in enumerate(zip(node.ops, node.comparators, strict=True), 1):
            is_last = place == len(node.ops)
            right = (
                only_read(out, operand)
                if is_last and isinstance(op, ast.In | ast.NotIn)
                else evaluate(out, operand)
            )
            with out.within(place):
                result = _compared(out, op, left, right)
                if not is_last:
                    out.leave_if(
                        out.negated(truth(out, result)),
                        done,
                        FALSE if python_class(out, result) is bool else result,
                    )
            left = right
        return result

    out.reach(done, links)
    return out.land(done)


def _compared(out: Emitter, op: ast.cmpop, left: Value, right: Value) -> Value:
    if type(op) in OPERATORS:
        return operators.binary(out, OPERATORS[type(op)], left, right)
    result = (
        operators.identical(out, left, right)
        if isinstance(op, ast.Is | ast.IsNot)
        else operators.contains(out, right, left)
    )
    return boolean(out.negated(bit(result))) if isinstance(op, ast.IsNot | ast.NotIn) else result


def only_read(out: Emitter, node: ast.expr, *, in_order: bool = False) -> Value:
    """An expression whose value is looked into and then dropped, so that a display need not be built."""
    with out.within(node):
        if isinstance(node, ast.List):
            return _tuple(out, node)
        if isinstance(node, ast.Set) and (members := _constant_set(out, node)) is not None:
            return known(members)
        if isinstance(node, ast.Set) and not in_order:
            return _set(out, node)
        if isinstance(node, ast.Dict):
            return _dict(out, node, only_read=True)
    return evaluate(out, node)


def _pieces(out: Emitter, nodes: Sequence[ast.expr]) -> list[Value]:
    """Tuples that together hold the items of a display, or the positional arguments of a call."""
    pieces, items = [], []
    for node in nodes:
        if not isinstance(node, ast.Starred):
            items.append(evaluate(out, node))
            continue
        value = evaluate(out, node.value)
        with out.within(node):
            value = out.call(tuple, value)
            count = sequences.length(out, value) if not is_mixed(out, value) else "?"
            if is_literal(count) and int(count) <= _MOST_SPREAD:
                items += [sequences.item_at(out, value, str(place)) for place in range(int(count))]
            else:
                pieces += [record(tuple, items), value]
                items = []
    return [*pieces, record(tuple, items)]


def _tuple(out: Emitter, node: ast.Tuple | ast.List) -> Value:
    pieces = _pieces(out, node.elts)
    return pieces[0] if len(pieces) == 1 else sequences.concatenated(out, tuple, pieces)


def _list(out: Emitter, node: ast.List) -> Value:
    return (
        sequences.concatenated(out, list, _pieces(out, node.elts)) if node.elts else sequences.new_list(out)
    )


def _constant_set(out: Emitter, node: ast.Set) -> frozenset[Any] | None:
    """The frozenset that CPython made of a display in advance, if it did. Its order is its own."""
    place = node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
    code = out.frame.scope.function.__code__

    def find() -> frozenset[Any] | None:
        loads = [
            each
            for inner in nested_code(code)
            for each in dis.get_instructions(inner)
            if isinstance(each.argval, frozenset)
        ]
        return next((each.argval for each in loads if tuple(each.positions or ()) == place), None)

    found: frozenset[Any] | None = out.facts.once(("display", node), find)
    return found


def _set(out: Emitter, node: ast.Set) -> Value:
    if (members := _constant_set(out, node)) is not None:
        return out.call(sets.new_set, known(members))
    starred = next(
        (place for place, each in enumerate(node.elts) if isinstance(each, ast.Starred)), len(node.elts)
    )
    result = out.call(sets.new_set, record(tuple, [evaluate(out, each) for each in node.elts[:starred]]))
    for each in node.elts[starred:]:
        value = evaluate(out, each.value if isinstance(each, ast.Starred) else each)
        with out.within(each):
            out.call(sets.absorb if isinstance(each, ast.Starred) else sets.insert, result, value)
    return result


def _dict(out: Emitter, node: ast.Dict, only_read: bool = False) -> Value:
    pairs = [
        (key and evaluate(out, key), evaluate(out, value))
        for key, value in zip(node.keys, node.values, strict=True)
    ]
    if all(key and key.is_known and type(key.constant) in (int, str) for key, _ in pairs):
        entries = {key.constant: value for key, value in pairs if key}
        if only_read and all(value.is_known for value in entries.values()):
            contents = {key: value.constant for key, value in entries.items()}
            return known(out.facts.once((node, *map(constant_key, contents.items())), lambda: contents))
        if entries:
            return out.call(
                dicts.with_distinct_keys, known(tuple(entries)), record(tuple, list(entries.values()))
            )
    result = out.call(dicts.new_dict)
    for place, (key, value) in enumerate(pairs):
        with out.within(place):
            out.call(dicts.store, result, key, value) if key else out.call(dicts.update, result, value)
    return result


def _subscript(out: Emitter, node: ast.Subscript) -> Value:
    if isinstance(node.slice, ast.Slice):
        return operators.sliced(out, evaluate(out, node.value), *bounds(out, node.slice))
    value = evaluate(out, node.value) if isinstance(node.value, ast.Set) else only_read(out, node.value)
    return operators.subscript(out, value, evaluate(out, node.slice))


def bounds(out: Emitter, node: ast.Slice) -> list[Value]:
    return [evaluate(out, each) if each else NONE for each in (node.lower, node.upper, node.step)]


def _call(out: Emitter, node: ast.Call) -> Value:
    if isinstance(node.func, ast.Attribute):
        name = mangled(out, node.func.attr)
        receiver = only_read(out, node.func.value) if name == "get" else evaluate(out, node.func.value)
        arguments = _arguments(out, node)
        return by_class(out, receiver, lambda each: out.apply(attribute(out, each, name), arguments))
    callee = evaluate(out, node.func)
    if callee.is_known and callee.constant is super and not node.args:
        instance = _name(out, out.frame.scope.function.__code__.co_varnames[0])
        return record(Parent, [_name(out, "__class__"), instance])
    return out.apply(callee, _arguments(out, node))


def _arguments(out: Emitter, node: ast.Call) -> Arguments:
    first, *others = _pieces(out, node.args)
    rest = sequences.concatenated(out, tuple, others) if others else None
    keywords: list[tuple[str, Value]] = []
    for keyword in node.keywords:
        keywords += (
            [(keyword.arg, evaluate(out, keyword.value))] if keyword.arg else _spread(out, keyword.value)
        )
    if len(dict(keywords)) < len(keywords):
        out.mistyped("a call")
    return Arguments(fixed_items(out, first) or [], dict(keywords), rest)


def _spread(out: Emitter, node: ast.expr) -> list[tuple[str, Value]]:
    """The keywords that `**` gives."""
    if isinstance(node, ast.Dict) and None not in node.keys:
        pairs = [
            (evaluate(out, key), evaluate(out, value))
            for key, value in zip(node.keys, node.values, strict=True)
            if key
        ]
        if all(key.is_known for key, _ in pairs):
            return [(key.constant, value) for key, value in pairs]
    elif python_class(out, mapping := evaluate(out, node)) is Keywords:
        names, *values = parts_of(mapping)
        return list(zip(names.constant, values, strict=True))
    elif mapping.is_known and type(mapping.constant) is dict:
        return [(name, known(value)) for name, value in mapping.constant.items()]
    return out.hand_back("`**` is compiled only for names that are constant", "Write the keywords out.")


def closure(out: Emitter, node: Definition) -> Value:
    holder = out.site("defaults", node)
    out.scopes.append(holder)
    for name, default in default_nodes(node).items():
        value = evaluate(out, default)
        out.variables[holder, name] = value
    scope = out.frame.scope
    return Value(Static(holder, Routine(node, scope.function, scope, holder)))


def _comprehension(out: Emitter, node: Comprehension) -> Value:
    first = only_read(out, node.generators[0].iter, in_order=True)
    scope = open_scope(out, targets_of(node), out.frame.scope, out.frame.scope.function)
    out.variables[scope.number, _FIRST_ITERABLE] = first
    if isinstance(node, ast.GeneratorExp):
        return suspend(out, node, scope)
    if isinstance(node, ast.ListComp):
        result = sequences.new_list(out)
    else:
        result = out.call(sets.new_set if isinstance(node, ast.SetComp) else dicts.new_dict)

    def collect() -> None:
        if isinstance(node, ast.DictComp):
            out.call(dicts.store, result, evaluate(out, node.key), evaluate(out, node.value))
        elif isinstance(node, ast.SetComp):
            out.call(sets.insert, result, evaluate(out, node.elt))
        else:
            sequences.push(out, result, evaluate(out, node.elt))

    with out.inside(Frame(scope, out.frame, node, node.lineno)):
        run_clauses(out, node.generators, collect)
    return result


def run_clauses(
    out: Emitter, clauses: Sequence[ast.comprehension], emit: Callable[[], object], depth: int = 0
) -> None:
    """The nested loops and tests of a comprehension, in its own frame."""
    clause = clauses[depth]

    def turn(item: Value) -> None:
        skipped: Label = []

        def tested() -> None:
            assign(out, clause.target, item)
            for test in clause.ifs:
                out.leave_if(out.negated(condition(out, test)), skipped)
            emit() if depth + 1 == len(clauses) else run_clauses(out, clauses, emit, depth + 1)

        out.reach(skipped, tested)
        out.land(skipped)

    with out.within(clause):
        iterable = (
            only_read(out, clause.iter, in_order=True)
            if depth
            else out.read((out.frame.scope.number, _FIRST_ITERABLE))
        )
        out.iterate(iterable, turn)


def give(out: Emitter, item: Value) -> Value:
    """`yield`."""
    assert out.frame.consumer
    out.frame.consumer(item)
    return NONE


def _formatted(out: Emitter, node: ast.FormattedValue) -> Value:
    value = evaluate(out, node.value)
    if node.conversion != -1:
        value = out.call({"s": str, "r": repr, "a": ascii}[chr(node.conversion)], value)
    return out.call(format, value, evaluate(out, node.format_spec) if node.format_spec else known(""))


def _joined_string(out: Emitter, node: ast.JoinedStr) -> Value:
    pieces = [evaluate(out, each) for each in node.values]
    if all(each.is_known for each in pieces):
        return known("".join([each.constant for each in pieces]))
    return pieces[0] if len(pieces) == 1 else sequences.concatenated(out, str, pieces)


def _named(out: Emitter, node: ast.NamedExpr) -> Value:
    assign(out, node.target, value := evaluate(out, node.value))
    return value


def assign(out: Emitter, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        out.variables[variable(out, target.id)] = value
        return
    with out.within(target):
        if isinstance(target, ast.Tuple | ast.List):
            stars = [place for place, each in enumerate(target.elts) if isinstance(each, ast.Starred)]
            for each, item in zip(target.elts, _unpacked(out, value, len(target.elts), *stars), strict=True):
                assign(out, each.value if isinstance(each, ast.Starred) else each, item)
        elif isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice):
            out.call(lists.set_slice, evaluate(out, target.value), *bounds(out, target.slice), value)
        elif isinstance(target, ast.Subscript):
            store_item(out, evaluate(out, target.value), evaluate(out, target.slice), value)
        else:
            assert isinstance(target, ast.Attribute)
            store_attribute(out, evaluate(out, target.value), target.attr)


def store_item(out: Emitter, container: Value, index: Value, value: Value) -> None:
    def store(each: Value) -> None:
        if method := operators.method_of(out, each, "__setitem__"):
            out.call(method, each, index, value)
        elif each.is_known and hasattr(each.constant, "__setitem__"):
            out.side_effect("an object that outlives the call is changed")
        else:
            out.mistyped("an assignment")

    by_class(out, container, store)


def store_attribute(out: Emitter, owner: Value, name: str) -> NoReturn:
    if owner.is_known:
        out.side_effect(f"the attribute `{name}` is set")
    out.hand_back(
        f"setting the attribute `{name}` is not compiled", "Make a new object, as `dataclasses.replace` does."
    )


def _unpacked(out: Emitter, value: Value, count: int, star: int | None = None) -> list[Value]:
    def items(each: Value) -> Value:
        if python_class(out, each) is str and isinstance(value.type, Union):
            # Beside tuples, a word nearly always marks another case, whose letters would only clog the types.
            out.hand_back("a word is unpacked as the tuples beside it are", kind="check")
        if sequences.tuple_items(out, each) is None and python_class(out, each) not in (list, tuple):
            each = out.call(tuple, each)
        return record(
            Keywords, spread(out, each, count, star, lambda fits: out.throw_unless(fits, ValueError))
        )

    return fixed_items(out, by_class(out, value, items)) or []


def spread(
    out: Emitter, sequence: Value, count: int, star: int | None, check: Callable[[str], None]
) -> list[Value]:
    """A sequence's items for `count` targets, with a list for that at `star`. `check` tests the fit."""
    length = sequences.length(out, sequence)
    check(out.compare("eq", length, count) if star is None else out.compare("sle", str(count - 1), length))
    if star is None:
        return [sequences.item_at(out, sequence, str(place)) for place in range(count)]
    spare = out.op("sub", length, count - 1)
    middle = sequences.concatenated(out, list, [sequences.view(out, sequence, str(star), spare)])
    last = [sequences.item_at(out, sequence, out.op("add", spare, place)) for place in range(star, count - 1)]
    return [*[sequences.item_at(out, sequence, str(place)) for place in range(star)], middle, *last]


_EXPRESSIONS: dict[type, Callable[[Emitter, Any], Value]] = {
    ast.Attribute: lambda out, node: attribute(out, evaluate(out, node.value), mangled(out, node.attr)),
    ast.BinOp: lambda out, node: operators.binary(
        out, OPERATORS[type(node.op)], evaluate(out, node.left), evaluate(out, node.right)
    ),
    ast.BoolOp: _boolean_operation,
    ast.Call: _call,
    ast.Compare: _comparison,
    ast.Dict: _dict,
    ast.DictComp: _comprehension,
    ast.FormattedValue: _formatted,
    ast.GeneratorExp: _comprehension,
    ast.IfExp: lambda out, node: out.branch(
        condition(out, node.test), lambda: evaluate(out, node.body), lambda: evaluate(out, node.orelse)
    ),
    ast.JoinedStr: _joined_string,
    ast.Lambda: closure,
    ast.List: _list,
    ast.ListComp: _comprehension,
    ast.NamedExpr: _named,
    ast.Set: _set,
    ast.SetComp: _comprehension,
    ast.Subscript: _subscript,
    ast.Tuple: _tuple,
    ast.UnaryOp: _unary,
    ast.Yield: lambda out, node: give(out, evaluate(out, node.value) if node.value else NONE),
}

"""Calls to functions that have source. They are inlined, but for those that call themselves."""

import ast
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from types import FunctionType
from typing import Any, NamedTuple

from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.attributes import constant
from gamesolve.compiler.language.code import Function
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.frames import Frame, Variable
from gamesolve.compiler.language.guards import DeadEnd
from gamesolve.compiler.language.scopes import Body, Definition, LexicalScope, names_of
from gamesolve.compiler.language.truth import truth
from gamesolve.compiler.language.types import (
    FALSE,
    NEVER,
    NONE,
    TRUE,
    Bundle,
    Container,
    Keywords,
    Record,
    Static,
    Type,
    Value,
    holds_static,
    known,
    parts_of,
    record,
)
from gamesolve.compiler.library.registers import DEPTH, MOST_RESULTS, RESULTS
from gamesolve.compiler.refusal import NotCompilable
from gamesolve.rules.source import definition_of, is_authors

_DEEPEST_INLINING = 48
_DEEPEST_RECURSION = 250
_MOST_INSTRUCTIONS = 400_000


class Routine(NamedTuple):
    """A function as the compiler calls it."""

    node: Definition
    function: Any
    """The function itself; or for a closure, the outermost one around it."""
    outer: LexicalScope | None = None
    holder: int | None = None
    """The number of the variables that hold a closure's defaults."""


class Suspended(NamedTuple):
    """A generator that has not begun. Its arguments are variables of its scope."""

    node: Body
    scope: LexicalScope


class Signature(NamedTuple):
    name: str
    positional: Sequence[str]
    positional_only: int = 0
    keyword_only: Sequence[str] = ()
    rest: str | None = None
    keywords: str | None = None


def routine_of(out: Emitter, function: FunctionType) -> Routine:
    node = out.facts.once(("source", function.__code__), lambda: definition_of(function))
    if node is None:
        cure = "Put the game in a file or a notebook, and load it again after an edit."
        out.hand_back(f"the source of `{function.__name__}` cannot be read", cure)
    return Routine(node, function)


def bind(out: Emitter, signature: Signature, arguments: Arguments) -> dict[str, Value]:
    """The parameters that a call gives values to."""
    given, rest = list(arguments.positional), arguments.rest
    if rest:
        wanted = len([name for name in signature.positional[len(given) :] if name not in arguments.keywords])
        count = sequences.length(out, rest)
        out.guard(
            out.compare("sle" if signature.rest else "eq", str(wanted), count),
            "`*` leaves out some arguments",
        )
        given += [sequences.item_at(out, rest, str(place)) for place in range(wanted)]
        rest = sequences.view(out, rest, str(wanted), out.op("sub", count, wanted))
    bound = dict(zip(signature.positional, given, strict=False))
    extra = record(tuple, given[len(bound) :])
    if signature.rest:
        bound[signature.rest] = sequences.concatenated(out, tuple, [extra, rest]) if rest else extra
    elif len(given) > len(bound):
        out.hand_back(f"`{signature.name}` is not compiled with so many arguments")
    named, others = {*signature.positional[signature.positional_only :], *signature.keyword_only}, {}
    for name, value in arguments.keywords.items():
        if name in named and name not in bound:
            bound[name] = value
        elif signature.keywords and name not in named:
            others[name] = value
        else:
            out.hand_back(f"`{signature.name}` is not compiled with the argument `{name}`")
    if signature.keywords:
        bound[signature.keywords] = record(Keywords, [known(tuple(others)), *others.values()])
    return bound


def default_nodes(node: Definition) -> dict[str, ast.expr]:
    spec = node.args
    names = [each.arg for each in (*spec.posonlyargs, *spec.args)]
    keyword_only = {
        each.arg: default for each, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True) if default
    }
    return dict(zip(names[len(names) - len(spec.defaults) :], spec.defaults, strict=True)) | keyword_only


def _default(function: FunctionType, name: str) -> object:
    code = function.__code__
    positional = zip(
        code.co_varnames[: code.co_argcount][::-1], (function.__defaults__ or ())[::-1], strict=False
    )
    return (dict(positional) | (function.__kwdefaults__ or {}))[name]


def _parameters(out: Emitter, routine: Routine, arguments: Arguments) -> dict[str, Value]:
    spec = routine.node.args
    signature = Signature(
        getattr(routine.function, "original_name", getattr(routine.node, "name", "lambda")),
        [each.arg for each in (*spec.posonlyargs, *spec.args)],
        len(spec.posonlyargs),
        [each.arg for each in spec.kwonlyargs],
        spec.vararg.arg if spec.vararg else None,
        spec.kwarg.arg if spec.kwarg else None,
    )
    bound = bind(out, signature, arguments)
    for name in (*signature.positional, *signature.keyword_only):
        if name in bound:
            continue
        if name not in default_nodes(routine.node):
            out.hand_back("a call lacks an argument", kind="check")
        if routine.holder is not None:
            bound[name] = out.read((routine.holder, name))
        else:
            bound[name] = constant(out, (routine.function, name), partial(_default, routine.function, name))
    return dict(sorted(bound.items()))


def call_routine(out: Emitter, routine: Routine, arguments: Arguments) -> Value:
    out.facts.budget.check()
    if out.size > _MOST_INSTRUCTIONS:
        raise NotCompilable(out.cause("the rules are too long to compile"))
    node, parameters = routine.node, _parameters(out, routine, arguments)
    callers = _callers(out.frame)
    if len(callers) > _DEEPEST_INLINING:
        out.hand_back("calls are nested too deeply to compile")
    running = [frame for frame in callers if frame.node is node and frame.scope.function is routine.function]
    given = tuple([value.type for value in parameters.values()])
    # With none of the author's code between, the library would inline itself for ever.
    since = takewhile(lambda frame: not is_authors(frame.scope.function), callers)
    if any(frame.node is node and frame.given == given for frame in since):
        out.hand_back("lists that may hold one another without end are compared, hashed or copied")
    if running and is_authors(routine.function) and node not in out.facts.recursive:
        out.facts.recursive.add(node)
        out.facts.stale = True
        out.hand_back("a function calls itself")
    with out.within(node):
        if getattr(routine.function, "is_outlined", False):
            general = {
                name: out.convert(each, out.facts.general(each.type)) for name, each in parameters.items()
            }
            return _call_outlined(out, routine, general, node)
        if node in out.facts.recursive:
            return _call_recursive(out, routine, parameters, running[0].outlined if running else out.site())
        return _inline(out, routine, parameters)


def _callers(frame: Frame | None) -> list[Frame]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.caller
    return frames


def open_scope(
    out: Emitter, names: frozenset[str], outer: LexicalScope | None, function: FunctionType
) -> LexicalScope:
    scope = LexicalScope(out.site("scope"), names, outer, function)
    out.scopes.append(scope.number)
    for name in names:
        out.variables.pop((scope.number, name), None)
    return scope


def suspend(out: Emitter, node: Body, scope: LexicalScope) -> Value:
    out.variables[scope.number, "<begun>"] = FALSE
    return Value(Static(scope.number, Suspended(node, scope)))


def resume(
    out: Emitter, generator: Suspended, consumer: Callable[[Value], None], outlined: Hashable = None
) -> None:
    """Emit a generator's body, with the consumer's code at each `yield`."""
    begun = generator.scope.number, "<begun>"
    if begun not in out.variables:
        # It was made on only some paths. Asked for one by one, each of its arguments would cost a pass.
        out.facts.demanded.update((generator.scope.number, name) for name in generator.scope.names)
    out.guard(
        out.negated(truth(out, out.read(begun))), "an iterator is used twice", "Make a list of it.", "gap"
    )
    out.variables[begun] = TRUE
    frame = Frame(
        generator.scope,
        out.frame,
        generator.node,
        generator.node.lineno,
        consumer=consumer,
        outlined=outlined,
    )
    with out.inside(frame), out.within("resume", generator.scope.number):
        out.reach(frame.returns, lambda: out.run_body(generator.node))
    frame.returns[:] = [each._replace(value=NONE) for each in frame.returns]
    out.land(frame.returns)


def _inline(
    out: Emitter, routine: Routine, parameters: Mapping[str, Value], outlined: Hashable = None
) -> Value:
    """The callee's variables go on its return, unless it gives a closure or an iterator that reads them."""
    names, first_scope = names_of(routine.node), len(out.scopes)
    scope = open_scope(out, names.own, routine.outer, routine.function)
    out.variables.update({(scope.number, name): value for name, value in parameters.items()})
    if names.is_generator:
        return suspend(out, routine.node, scope)
    frame = Frame(scope, out.frame, routine.node, routine.node.lineno, outlined=outlined)
    frame.given = tuple([value.type for value in parameters.values()])
    is_hook = out.is_trusted(out.frame.scope.function) and is_authors(routine.function)
    with out.inside(frame):
        if is_hook:
            out.probe()
        out.reach(frame.returns, lambda: out.run_body(routine.node))
    if not any(holds_static(each.value.type) for each in frame.returns):
        closed = set(out.scopes[first_scope:])
        for arrival in frame.returns:
            for variable in [each for each in arrival.variables if each[0] in closed]:
                del arrival.variables[variable]
    return out.land(frame.returns)


def _call_recursive(out: Emitter, routine: Routine, parameters: dict[str, Value], key: Hashable) -> Value:
    """A generator is run to its end at once, and so must see nothing that its consumer could change."""
    if any(holds_static(each.type) for each in parameters.values()):
        # All the calls share one set of variables, so a closure would see its callee's and not its maker's.
        out.hand_back("a function that calls itself is passed a function or an iterator", "Pass it values.")
    is_generator = names_of(routine.node).is_generator
    if is_generator and routine.outer:
        out.hand_back("a nested generator calls itself", "Make it a method, or return a list.")
    out.burn_fuel()
    result = _call_outlined(out, routine, parameters, key)
    if not is_generator:
        return result
    assert isinstance(result.type, Container)
    touched = [out.facts.item(result.type.cell), *[each.type for each in parameters.values()]]
    if any(out.facts.may_change(each) for each in touched):
        out.hand_back(
            "a generator that calls itself shares a list or a set that changes",
            "Pass tuples, or return a list.",
        )
    return out.call(iter, result)


def _captured(out: Emitter, routine: Routine) -> dict[Variable, Value]:
    """The variables that a closure can see."""
    numbers = {routine.holder, *[scope.number for scope in (routine.outer.chain() if routine.outer else ())]}
    return {name: out.variables[name] for name in sorted(out.variables) if name[0] in numbers}


def _call_outlined(out: Emitter, routine: Routine, parameters: dict[str, Value], key: Hashable) -> Value:
    """One LLVM function serves a call and all that it leads to, so its types are joined over all of them."""
    captured = _captured(out, routine)
    rebound = [name for name in captured if name[1] in names_of(routine.node).rebinds_outer]
    identity = key, routine.function, *parameters, *captured
    given = record(Bundle, [*parameters.values(), *captured.values()])
    inputs = _widened(out, (identity, "in"), given.type, identity in out.outlined)
    if identity not in out.outlined:
        _emit_function(out, routine, identity, list(parameters), list(captured), rebound)
    operands = "".join([f", i64 {word}" for word in out.convert(given, inputs).words])
    status = out.emit(f"call i64 @{out.outlined[identity].name}(i64* %registers{operands})")
    out.block, failed = out.fork(out.compare("eq", status, 0))
    failed.ending = f"ret i64 {status}"
    outputs = out.facts.signatures.get((identity, "out"), NEVER)
    out.relied_on.add(identity)
    if outputs == NEVER:
        out.hand_back("a function never returns", kind="check")
    result, *values = parts_of(
        Value(outputs, tuple([out.register(RESULTS + place) for place in range(outputs.width)]))
    )
    out.variables.update(zip(rebound, values, strict=True))
    return result


def _widened(out: Emitter, key: Hashable, kind: Type, relied_on: bool) -> Type:
    """Join a type into a function's signature. Code that relied on the old one needs another pass."""
    before = out.facts.signatures.get(key, NEVER)
    after = out.facts.signatures[key] = out.joined([Value(before), Value(kind)])
    out.facts.stale |= relied_on and after != before
    return after


def _emit_function(
    out: Emitter,
    routine: Routine,
    identity: tuple[Hashable, ...],
    names: list[str],
    captured: list[Variable],
    rebound: list[Variable],
) -> None:
    """Its result is a status, so its values come back in the registers from `RESULTS` on."""
    inputs = out.facts.signatures[identity, "in"]
    assert isinstance(inputs, Record)
    function = out.outlined[identity] = Function(f"function{len(out.outlined)}", inputs.width)
    out.functions.append(function)
    saved = out.function, out.block, out.variables, out.path
    out.function, out.block, out.path = function, function.blocks[0], out.facts.number(identity)
    values = parts_of(Value(inputs, function.parameters))
    seen = dict(zip(captured, values[len(names) :], strict=True))
    out.variables = dict(seen)
    try:
        depth = out.register(DEPTH)
        out.guard(out.compare("slt", depth, _DEEPEST_RECURSION), "a function calls itself too deeply")
        out.set_register(DEPTH, out.op("add", depth, 1))
        result = _inline(out, routine, dict(zip(names, values, strict=False)), identity[0])
        if names_of(routine.node).is_generator:
            result = _collected(out, result, identity[0])
        out.set_register(DEPTH, depth)
        results = record(Bundle, [result, *map(out.read, rebound)])
        if holds_static(results.type) or any(
            out.variables.get(name) != seen[name] for name in seen if name not in rebound
        ):
            out.hand_back("a function that calls itself gives an iterator, or sets another's variable")
        outputs = _widened(out, (identity, "out"), results.type, identity in out.relied_on)
        if outputs.width > MOST_RESULTS:
            out.hand_back("a function that calls itself gives too much at once")
        for place, word in enumerate(out.convert(results, outputs).words):
            out.set_register(RESULTS + place, word)
        out.publish_probes()
        out.block.ending = "ret i64 0"
    except DeadEnd:
        pass
    finally:
        out.function, out.block, out.variables, out.path = saved


def _collected(out: Emitter, generator: Value, key: Hashable) -> Value:
    assert isinstance(generator.type, Static)
    items = sequences.new_list(out)
    resume(out, generator.type.thing, lambda item: sequences.push(out, items, item), key)
    return items

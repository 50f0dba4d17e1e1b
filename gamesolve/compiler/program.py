"""The LLVM module for one game and one shape of its states."""

from gamesolve.compiler import key_words, packing, unpacking
from gamesolve.compiler.budget import Budget
from gamesolve.compiler.driver import Hooks, expand_rows
from gamesolve.compiler.keys import words_for
from gamesolve.compiler.language.emitter import Emitter, Inline
from gamesolve.compiler.language.numbers import whole
from gamesolve.compiler.language.translator import Program, translate
from gamesolve.compiler.language.types import Value, integer, known, record
from gamesolve.compiler.library import copying
from gamesolve.compiler.refusal import Cause, NotCompilable
from gamesolve.compiler.shapes import Shape, Whole, all_shapes
from gamesolve.compiler.tiers import Measure
from gamesolve.rules.hooks import hook
from gamesolve.rules.lower_bound import bound_hook
from gamesolve.rules.policies import any_move_alike
from gamesolve.rules.rulebook import Rulebook


def game_program(
    rules: Rulebook, shape: Shape, found_tier: Measure | None, hashed_lines: frozenset[int], budget: Budget
) -> Program:
    length = words_for(shape.bits)
    storing: list[Emitter] = []

    def load(out: Emitter, address: Value) -> Value:
        words = key_words.load_words(out, whole(out, address), length)
        return record(
            tuple,
            [unpacking.unpack(out, shape, words), integer(key_words.tier_of(out, found_tier or (), words))],
        )

    def store(out: Emitter, address: Value, state: Value) -> Value:
        words, misfit = packing.pack(out, shape, state)
        storing[:] = [out]
        out.guard(out.negated(misfit), packing.NEW_SHAPE)
        if rules.seam:
            out.call(copying.require_unshared, state)
        key_words.store_words(out, whole(out, address), words)
        return integer(key_words.tier_of(out, found_tier or (), words))

    def sum_at(out: Emitter, address: Value) -> Value:
        return integer(key_words.weighted_sum(out, key_words.load_words(out, whole(out, address), length)))

    def sum_of(out: Emitter, state: Value) -> Value:
        return integer(key_words.weighted_sum(out, packing.pack(out, shape, state).words))

    hooks = Hooks(
        rules.players,
        rules.game.moves,
        rules.game.play,
        hook(rules.game, "outcome"),
        hook(rules.game, "turn"),
        hook(rules.game, "probability"),
        hook(rules.game, "reward"),
        rules.canonical and rules.game.canonical,  # type: ignore[attr-defined]
        hook(rules.game, "tier"),
        hook(rules.game, "label"),
        bound_hook(rules) and hook(rules.game, "moves_at_least"),
        tuple(_policy(rules, seat) for seat in range(rules.players if rules.fixed_policies else 0)),
        Inline(load),
        Inline(store),
        Inline(sum_at),
        Inline(sum_of),
        found_tier is not None,
    )
    program = translate(
        lambda out: out.call(expand_rows, known(hooks)),
        lambda function: function.__module__ == expand_rows.__module__,
        budget,
        packing.universes_of(shape),
        hashed_lines,
    )
    if program.tells_bools and any(isinstance(each, Whole) and each.blurred for each in all_shapes(shape)):
        what = "a part of the state is now 0 or 1 and now False or True, and the rules tell them apart"
        raise NotCompilable(Cause(what, "Keep to ints, or to bools."))
    gaps = [guard.cause for guard in program.guards.values() if guard.kind == "gap" and guard.cause.file]
    if gaps and not storing:
        raise NotCompilable(gaps[0])
    return program


def _policy(rules: Rulebook, seat: int) -> object:
    fixed_policy = rules.fixed_policies.get(seat)
    if fixed_policy is None or fixed_policy is any_move_alike:
        return fixed_policy and True
    if not hasattr(fixed_policy, "choice"):
        raise NotCompilable(Cause("a seat is fixed to `best`, or to a mix of several policies"))
    return vars(fixed_policy)["choice"] or _same_everywhere


def _same_everywhere(_state: object) -> None:
    """Stands for a move or a mix, which depends on nothing but the moves and their labels."""

"""The faults that show at one position, when it is asked about twice."""

from collections.abc import Hashable

from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.checks.snapshot import ChangedInPlace, Snapshot, ask, difference
from gamesolve.rules.mutable.anatomy import anatomy, is_plain, unequal_part
from gamesolve.rules.mutable.seam import Unfrozen
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook

_PURITY = (
    "Rules must depend on the state alone: keep nothing on `self` that changes, and offer random events as "
    "the moves of a CHANCE state."
)
_COPIES = (
    "With `key`, only `play` gets a copy. And an object that the game itself keeps is never copied, so put a "
    "new one in the state."
)


class Mutation(Fault):
    """A rule changed the state that it was given."""


def examine(rules: Rulebook, position: Position) -> tuple[Snapshot, Hashable]:
    """A position's snapshot and its state's anatomy. Raises `Fault`, or whatever the game raises."""
    state = position.state
    shown = "" if is_plain(state) else brief(state)
    try:
        snapshot, parts = _ask_twice(rules, position)
    except ChangedInPlace as change:
        if not rules.seam:
            raise Unfrozen(rules.game, f"{change} changes the state in place.") from None
        how = f"from {shown} to {brief(state)}" if shown not in ("", brief(state)) else "instead of a copy"
        raise Mutation(f"{change} changes the state in place, {how}. {_COPIES}") from None
    if rules.tier:
        for step in snapshot.steps.values():
            rules.check_tiers(state, step.following.state)
            if rules.canonical:
                rules.check_tiers(snapshot.representative, rules.canonical(step.following.state))
    return snapshot, parts


def examine_start(rules: Rulebook) -> None:
    """Raise `Fault` unless `start`, asked twice, gives one and the same state."""
    first, second = rules.start().state, rules.start().state
    _check_comparable(first, second, "`start`", rules.game)
    if first != second:
        raise inconsistency("`start`", f"gives {brief(first)}", f"gives {brief(second)}")


def inconsistency(subject: str, first: str, second: str) -> Fault:
    """The fault of a rule, the `subject`, that gave first one answer and then another."""
    return Fault(
        f"The rules answer differently when asked twice: {subject} {first}, then {second}. {_PURITY}"
    )


def _ask_twice(rules: Rulebook, position: Position) -> tuple[Snapshot, Hashable]:
    # A state may fill a cache of its own when first asked. That is no fault if nothing else comes of it.
    before = anatomy(position.state, rules.game)
    first = ask(rules, position)
    between = anatomy(position.state, rules.game)
    culprit = "`play`, or another rule,"
    try:
        second = ask(rules, position)
    except Exception as error:
        if before != between:
            raise ChangedInPlace(culprit) from error
        raise
    if between != anatomy(position.state, rules.game):
        raise ChangedInPlace(culprit)
    for label, step in first.steps.items():
        if twin := second.steps.get(label):
            _check_comparable(step.following.state, twin.following.state, f"`play` of {label}", rules.game)
    if found := difference(first, second, in_order=True):
        if before != between:
            raise ChangedInPlace(culprit)
        if address := next((label for label in first.steps if " at 0x" in label), None):
            raise Fault(f"The label {address} holds an address, which varies. Name the move with `label`.")
        raise inconsistency(*found)
    return first, between


def _check_comparable(first: object, second: object, source: str, game: object) -> None:
    """Two states that were made in the same way must be one and the same key."""
    if first == second:
        if hash(first) != hash(second):
            raise Fault(
                f"{source} gives states that are equal but hash differently, so none is ever recognised. "
                "Let `__hash__` use just the fields that `__eq__` compares."
            )
    elif anatomy(first, game, sets_in_order=False) == anatomy(second, game, sets_in_order=False):
        part = unequal_part(first, second)
        if isinstance(part, float):
            raise Fault(f"{source} gives a state that holds nan, which is not equal to itself. Use None.")
        raise Unfrozen(
            game,
            f"States compare by identity: {source}, asked twice, gives two {type(part).__name__} objects "
            "that are alike but not equal. Give the game a method `key(state)`.",
        )

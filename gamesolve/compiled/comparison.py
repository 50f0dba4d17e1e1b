"""Holding compiled rules against interpreted ones at chosen positions."""

from collections.abc import Sequence

from attrs import evolve

from gamesolve.compiled.expander import Expander, Suspect
from gamesolve.compiled.keys import KeyForm
from gamesolve.compiled.machine_code import NotCompilable
from gamesolve.compiled.planning import obstacle, warn_interpreted
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook


def first_difference(rules: Rulebook, positions: Sequence[Position]) -> tuple[int, Exception] | None:
    """The place of the first position where the two differ, and how. Uncompilable rules get a warning."""
    reason, form = obstacle(rules, positions[0].state), KeyForm.of(positions[0].state)
    if reason or not form:
        warn_interpreted(str(reason))
        return None
    try:
        expander = Expander(rules, evolve(form, by_seat=rules.rotates))
    except NotCompilable as error:
        warn_interpreted(str(error))
        return None
    for place, position in enumerate(positions):
        # A state with no key is reported at its parent.
        if (key := expander.form.key(position)) is not None:
            try:
                expander.expand(expander.keys([position]), sample=1)
            except Suspect:
                return place, expander.diagnose(key)
    return None

"""Holding compiled rules against interpreted ones at chosen positions."""

from collections.abc import Sequence

from attrs import evolve

from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.planning import try_compiling


def first_difference(rules: Rulebook, positions: Sequence[Position]) -> tuple[int, Exception] | None:
    """The place of the first position where the two differ, and how. Uncompilable rules get a warning."""
    expander = try_compiling(
        rules, positions[0].state, lambda form: Expander(rules, evolve(form, by_seat=rules.rotates))
    )
    if not expander:
        return None
    for place, position in enumerate(positions):
        # A state with no key is reported at its parent.
        if (key := expander.form.key(position)) is not None:
            try:
                expander.expand(expander.keys([position]), sample=1)
            except Suspect:
                return place, expander.diagnose(key)
    return None

"""One equilibrium of a sequence form with any number of sides, by the logit path."""

from math import prod

import numpy as np

from gamesolve.crossovers import LARGEST_DENSE_LOGIT_SYSTEM
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.logit.equilibrium import logit_equilibrium
from gamesolve.solvers.logit.float_form import FloatForm
from gamesolve.solvers.logit.systems import Entries, joined
from gamesolve.solvers.trees.programs import on_supports
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, fraction, rational, to_float
from gamesolve.solvers.trees.sequence_form import SequenceForm

_PATHS = 4
_MOST_STEPS = 3000


def logit_strategies(form: SequenceForm, tolerance: float) -> list[Behaviour]:
    """Those with the least regret found. They are exact for two sides, or where fractions were recognised."""
    floats, paths = _TreeForm(form), _PATHS if form.size <= LARGEST_DENSE_LOGIT_SYSTEM else 1
    mixes, _ = logit_equilibrium(floats, tolerance * floats.least_unit, [_MOST_STEPS] * paths)
    return [list(map(rational, mixes[part])) for part in floats.parts]


class _TreeForm(FloatForm):
    def __init__(self, form: SequenceForm) -> None:
        super().__init__([[each[:3] for each in side.decisions] for side in form.sides])
        entries, scales = zip(*map(form.normalised, range(len(form.sides))), strict=True)
        self.least_unit = to_float(min(ONE / max(scales), 10**100))
        """What a payoff of 1 is scaled to, for the side whose payoffs differ most."""
        self._form, self._terms, starts = form, [], [part.start for part in self.parts]
        """For each side, the payoffs after its moves, in floats too, and every side's sequence there."""
        for place, own in enumerate(entries):
            paid = {sequences: amount for sequences, amount in own.items() if amount and sequences[place]}
            leaves = np.array(list(paid), int).reshape(-1, len(starts)) + starts
            self._terms.append((list(paid.values()), np.array(list(map(to_float, paid.values()))), leaves.T))

    def earnings(self, plan: Array) -> tuple[Array, Entries]:
        earned, slopes = np.zeros(self.size), []
        for place, (_, amounts, leaves) in enumerate(self._terms):
            chances = {other: plan[sequences] for other, sequences in enumerate(leaves) if other != place}
            earned += np.bincount(leaves[place], prod(chances.values(), start=amounts), self.size)
            for other in chances:
                rest = (each for at, each in chances.items() if at != other)
                slopes.append((leaves[place], leaves[other], prod(rest, start=amounts)))
        return earned, joined(*slopes)

    def exact_earnings(self, plan: Array) -> Array:
        earned, chances = [ZERO] * self.size, list(map(rational, plan))
        for place, (amounts, _, leaves) in enumerate(self._terms):
            for amount, sequences in zip(amounts, leaves.T.tolist(), strict=True):
                own = sequences.pop(place)
                earned[own] += prod([chances[each] for each in sequences], start=amount)
        return np.array(list(map(fraction, earned)))

    def on_supports(self, mixes: Array) -> Array | None:
        """For two sides it is a linear program."""
        if len(self.parts) > 2:
            return None
        found = on_supports(self._form, [(self.plan(mixes)[part] > 0).tolist() for part in self.parts])
        return np.array([fraction(each) for behaviour in found for each in behaviour]) if found else None

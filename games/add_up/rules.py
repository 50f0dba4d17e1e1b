"""The rules of add-up, in every variant: what a state holds, and how a step changes it."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import field, frozen

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, InputError, LimitError, Outcome

from .amounts import Unit
from .options import AddUpOptions
from .steps import Steps

MOST_SUPPLIED_STEPS = 10_000
FARTHEST_UNASKED = 4_000_000
"""How far a period is sought when the answer does not need it."""

_SMALL_STEP = 100


class Offer(NamedTuple):
    """One set of steps, as far as this game can use it."""

    steps: Sequence[int]
    finite: bool
    stocks: Sequence[tuple[int, int]] = ()
    """With a supply, each step and the bits of a state that count how many of it are left."""
    factors: Sequence[str] = ()
    """The moves that multiply."""


class Factor(NamedTuple):
    """A move that multiplies, such as "x2"."""

    times: int
    code: int
    """What stands for it in a state, as the step just played. It is above every step that adds."""
    stock: int = 0
    """With a supply, the bits of a state that count how many of it are left."""


@frozen
class AddUpRules(AddUpOptions):
    """The states and moves of `AddUp`, which are all that its solvers need.

    The fields and the moves may be decimals. Every other number is a whole number of `unit`.
    """

    unit: Unit = field(init=False, repr=False, eq=False)
    first_total: int = field(init=False, repr=False, eq=False)
    last_total: int = field(init=False, repr=False, eq=False)
    step_sets: tuple[Steps, Steps] = field(init=False, repr=False, eq=False)
    """The first player's, and the second's."""
    barred_round: int = field(init=False, repr=False, eq=False)
    """What two steps in a row may not add up to, or 0."""
    bars_steps: bool = field(init=False, repr=False, eq=False)
    """Whether the step just played limits the next."""
    forbidden: frozenset[int] = field(init=False, repr=False, eq=False)

    # A state is one integer. From its low end: the total, the step just played, the seat to move, and how
    # many are left of each step. What a variant need not remember stays 0, so a plain state is the total.
    # Counting down, the total is what has been taken, and a plain state is what is left.
    _width: int = field(init=False, repr=False, eq=False)
    _mask: int = field(init=False, repr=False, eq=False)
    _seat_mask: int = field(init=False, repr=False, eq=False)
    _full_stock: int = field(init=False, repr=False, eq=False)
    _changes: Mapping[int, int] = field(init=False, repr=False, eq=False)
    _holds_left: bool = field(init=False, repr=False, eq=False)
    _factors: Mapping[str, Factor] = field(init=False, repr=False, eq=False)
    _offers: tuple[Offer, Offer, Offer] = field(init=False, repr=False, eq=False)
    _in_decimals: bool = field(init=False, repr=False, eq=False)
    _first_stuck: int = field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        given = self.steps, self.second_steps or self.steps, self.opening or self.steps
        unit = Unit.of((self.target, self.start_at), given)
        first, second, _ = sets = tuple(map(unit.counted, given))
        self._derive(
            unit=unit,
            _in_decimals=unit.places > 0,
            first_total=int(unit.count(self.start_at)),
            last_total=int(unit.count(self.target)),
            step_sets=(first, second),
            barred_round=_round_of(first, second) if self.no_complement else 0,
            bars_steps=self.no_repeat or self.no_complement,
        )
        reach = self.reach
        offers = {
            each: Offer(
                each.listed(reach, beyond=self.overshoot != "illegal"),
                each.finite,
                (),
                tuple(f"x{times}" for times in each.factors),
            )
            for each in set(sets)
        }
        offered = [offer.steps for offer in offers.values() if offer.steps]
        every_factor = sorted({times for each in offers for times in each.factors})
        highest = self.last_total * max(every_factor, default=1) + max(
            (steps[-1] for steps in offered), default=0
        )
        factors = {f"x{times}": Factor(times, code) for code, times in enumerate(every_factor, highest + 1)}
        width = (highest + len(factors)).bit_length()
        seat_width = (self.players - 1).bit_length() if second != first else 0
        supply, units = self.supply or 0, {}
        factors_run_out = factors and supply < self.last_total.bit_length()
        if supply and (factors_run_out or any(supply * steps[0] < reach for steps in offered)):
            codes = [factor.code for factor in factors.values()]
            units = _stock_units([*offered, codes], 2 * width + seat_width, supply.bit_length())
            ones = (1 << supply.bit_length()) - 1
            for key, offer in offers.items():
                offers[key] = offer._replace(stocks=[(step, ones * units[step]) for step in offer.steps])
            factors = {name: each._replace(stock=ones * units[each.code]) for name, each in factors.items()}
        is_plain = not (units or seat_width or self.bars_steps)
        self._derive(
            forbidden=self._forbidden_up_to(highest, sets),
            _width=width,
            _mask=-1 if is_plain else (1 << width) - 1,
            _holds_left=is_plain and self.count_down,
            _factors=factors,
            _seat_mask=((1 << seat_width) - 1) << 2 * width,
            _full_stock=supply * sum(units.values()),
            _changes={step: step - lowest_bit for step, lowest_bit in units.items()},
            _offers=tuple(offers[each] for each in sets),
        )
        self._derive(_first_stuck=self._least_total_with_no_step())

    def _derive(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def _forbidden_up_to(self, highest: int, sets: Sequence[Steps]) -> frozenset[int]:
        if not self.forbid:
            return frozenset()
        if self.forbid.places and not self.unit.places:
            raise InputError(f"--forbid {self.forbid} has decimals, but every total is a whole number.")
        if self.forbid.names and self.unit.places:
            raise InputError(
                "A named set of whole numbers cannot be forbidden with decimal steps. List them."
            )
        may_pass = self.overshoot != "illegal" and not self.count_down
        said = self.unit.counted(self.forbid).listed(highest if may_pass else self.last_total, beyond=False)
        if said and said[-1] > self.last_total and not all(each.finite for each in sets):
            raise InputError("With an infinite set of steps, --forbid takes no total past the target.")
        return frozenset(map(self.spoken, said))

    def _least_total_with_no_step(self) -> int:
        """A lower bound, which spares `outcome` a list of the moves. A subclass may allow fewer."""
        barred, offered = self.no_repeat + self.no_complement, [offer.steps for offer in self._offers]
        is_subclass = not type(self).__module__.startswith("gamesolve.")
        if is_subclass or self.forbidden or min(map(len, offered)) <= barred:
            return self.first_total
        if not self.rationed:
            return self.last_total + 1 - max(steps[barred] for steps in offered)
        # While the largest step fits, a player is stuck only once all that are not barred are used up.
        used_up = min((self.supply or 0) * sum(steps[: len(steps) - barred]) for steps in offered)
        return min(self.first_total + used_up, self.last_total + 1 - max(steps[-1] for steps in offered))

    def start(self) -> int:
        """The state at the starting total."""
        return self.state_at(self.first_total)

    def moves(self, state: int) -> Sequence[Any]:
        """The legal steps that add, in rising order; then those that multiply, such as "x2"."""
        steps = self.steps_at(state)
        if not self._in_decimals:
            return steps
        return [step if isinstance(step, str) else self.unit.amount(step) for step in steps]

    def steps_at(self, state: int) -> Sequence[Any]:
        """The same in units."""
        total = self.total(state)
        if total > self.first_total:
            offer = self._offers[self._seat_mask and self.seat(state) == 1]
        else:
            self.check_state(state)
            offer = self._offers[1 if self.seat(state) == 1 else 2]
        steps = self._additions(state, total, offer)
        if not self._factors:
            return steps
        return [*steps, *(name for name in offer.factors if self._may_multiply(state, total, name))]

    def _may_multiply(self, state: int, total: int, name: str) -> bool:
        """Never at 0, so that every move raises the total."""
        times, code, stock = self._factors[name]
        if not total or (stock and not state & stock) or self.is_forbidden(total * times):
            return False
        if self.no_repeat and self.last_step(state) == code:
            return False
        return total * times <= self.last_total or self.overshoot != "illegal"

    def _additions(self, state: int, total: int, offer: Offer) -> Sequence[int]:
        steps, finite, stocks, _ = offer
        if stocks:
            steps = [step for step, stock in stocks if state & stock]
        if self.no_repeat and (last := self.last_step(state)) in steps:
            steps = [step for step in steps if step != last]
        if self.barred_round and total > self.first_total:
            complement = self.barred_round - self.last_step(state)
            steps = [step for step in steps if step != complement]
        if self.forbidden:
            steps = [step for step in steps if total + step not in self.forbidden]
        left = self.last_total - total
        if not steps or steps[-1] <= left:
            return steps
        if self.overshoot == "illegal":
            return steps[: bisect_right(steps, left)]
        return steps if finite else steps[: bisect_right(steps, left) + 1]

    def play(self, state: int, step: Any) -> int:
        """The state after a step."""
        return self.added(state, self._in_units(step) if self._in_decimals else step)

    def added(self, state: int, step: Any) -> int:
        """The same for a step in units."""
        if self._holds_left:
            return state - int(step)
        if self._factors and step in self._factors:
            times, step, stock = self._factors[step]
            state += self.total(state) * (times - 1) - (stock & -stock)
        else:
            state += self._changes[step] if self._changes else step
        if self.bars_steps:
            state += step - self.last_step(state) << self._width
        if self._seat_mask:
            seat = self.seat(state)
            state += (seat + 1) % self.players - seat << 2 * self._width
        return state

    def outcome(self, state: int) -> Outcome:
        """Who has won, once the target is said or passed or the mover is stuck."""
        total = self.total(state)
        if total < self._first_stuck:
            return None
        if total > self.last_total:
            self.check_state(state)
            last_mover_wins = self.overshoot == "wins"
        elif total < self.last_total and self.moves(state):
            return None
        else:
            last_mover_wins = not self.misere
        if not self._seat_mask:
            return LAST_MOVER_WINS if last_mover_wins else LAST_MOVER_LOSES
        # Payoffs by seat tell the engine that the seats are not alike, so that there is no Grundy value.
        last_mover = (self.seat(state) - 1) % self.players
        return tuple(1 if (seat == last_mover) == last_mover_wins else -1 for seat in range(self.players))

    def total(self, state: int) -> int:
        """The running total, which with --count-down is what has been taken."""
        return self.last_total - state if self._holds_left else state & self._mask

    def spoken(self, total: int) -> int:
        """The number that players say for a total: with --count-down, what is left."""
        return self.last_total - total if self.count_down else total

    def last_step(self, state: int) -> int:
        """The step just played, if it limits the next; or 0."""
        return state >> self._width & self._mask if self.bars_steps else 0

    def is_forbidden(self, total: int) -> bool:
        """Whether nobody may bring the total to this."""
        return bool(self.forbidden) and total in self.forbidden

    def seat(self, state: int) -> int:
        """The seat to move where the second player has other steps, and otherwise 0."""
        return (state & self._seat_mask) >> 2 * self._width

    def offered(self, seat: int) -> Sequence[int]:
        """Every step that a seat could ever be offered after the opening."""
        return self._offers[seat == 1].steps

    def stock(self, state: int) -> dict[int, int]:
        """How many of each added step are left, in order. Empty unless the supply can run out."""
        stocks = sorted({pair for offer in self._offers for pair in offer.stocks})
        return {step: (state & stock) // (stock & -stock) for step, stock in stocks}

    def state_at(self, total: int, seat: int = 0, last: int = 0) -> int:
        """The state with this total in which no step is used up, just after the step `last`."""
        if self._holds_left:
            return self.last_total - total
        return total + (last << self._width) + self._full_stock + (seat << 2 * self._width & self._seat_mask)

    @property
    def reach(self) -> int:
        """The distance from the start to the target."""
        return self.last_total - self.first_total

    @property
    def one_to(self) -> int | None:
        """k, if the steps are 1 to k, but for any that are never legal and too large to find a period for."""
        steps = self.step_sets[0]
        if not self.is_sieved or not steps.finite or steps.runs[0].start != 1:
            return None
        first, *others = steps.runs
        left_aside = (
            self.overshoot == "illegal" and others and others[0][0] > max(self.reach, FARTHEST_UNASKED)
        )
        return first[-1] if left_aside or not others else None

    @property
    def has_needless_steps(self) -> bool:
        """Whether some step is so far past the target that a period may leave it aside."""
        return any(run[-1] > max(self.reach, _SMALL_STEP) for steps in self.step_sets for run in steps.runs)

    @property
    def decided_by_total(self) -> bool:
        """Whether who wins depends on the total alone, so that there is a ladder."""
        return self.players == 2 and not (self.bars_steps or self.rationed or self.partizan)

    @property
    def by_distance(self) -> bool:
        """Whether the rules are the same at the same distance from any target."""
        return not (self.multiplies or self.forbidden)

    @property
    def is_sieved(self) -> bool:
        """Whether the sieve, and the tables and formulas beside it, know every rule but for a supply."""
        return self.by_distance and not self.no_complement

    @property
    def multiplies(self) -> bool:
        """Whether a step multiplies."""
        return bool(self._factors)

    @property
    def partizan(self) -> bool:
        """Whether the second player has other steps than the first."""
        return bool(self._seat_mask)

    @property
    def rationed(self) -> bool:
        """Whether there is a supply that can run out before the game ends."""
        return bool(self._changes)

    def _in_units(self, step: Any) -> Any:
        return int(self.unit.count(step)) if self._in_decimals and step not in self._factors else step

    def check_state(self, state: int) -> None:
        """Raise `InputError` for a state whose total no play can have."""
        total = self.total(state)
        is_past = total > self.last_total and self.overshoot == "illegal"
        if (state < 0 and not self._holds_left) or total < self.first_total or is_past:
            first, last = (self.unit.text(self.spoken(each)) for each in (self.first_total, self.last_total))
            raise InputError(f"There is no state {state} in a game from {first} to {last}.")


def _round_of(*sets: Steps) -> int:
    """The least step plus the greatest."""
    if any(each.names or each.factors for each in sets):
        raise InputError(
            "--no-complement needs a least step and a greatest. Give a finite set that only adds."
        )
    return min(each.runs[0][0] for each in sets) + max(each.runs[-1][-1] for each in sets)


def _stock_units(offered: Sequence[Sequence[int]], shift: int, width: int) -> dict[int, int]:
    """For each step, the lowest bit of its count within a state."""
    steps = {step for steps in offered for step in steps[: MOST_SUPPLIED_STEPS + 1]}
    if len(steps) > MOST_SUPPLIED_STEPS:
        raise LimitError(f"--supply keeps count of at most {MOST_SUPPLIED_STEPS:,} steps. Offer fewer.")
    return {step: 1 << shift + place * width for place, step in enumerate(sorted(steps))}

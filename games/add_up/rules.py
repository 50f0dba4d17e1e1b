"""The rules of add-up, in every variant."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, Game, InputError, LimitError, Outcome
from gamesolve.toolkit import parse_integer

from ..fields import switch
from .steps import Steps, optional_steps, read_steps

MOST_SUPPLIED_STEPS = 10_000
FARTHEST_UNASKED = 4_000_000
"""How far a period is sought when the answer does not need it."""

_MOST_SHOWN = 24
_SMALL_STEP = 100


def _whole(number: int) -> int:
    """From Python too, a number may come as 1e18 or "10^18"."""
    return number if type(number) is int else parse_integer(str(number))


def _optional_whole(number: int | None) -> int | None:
    return None if number is None else _whole(number)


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
class AddUpRules(Game[int, Any]):
    """The fields, states and moves of `AddUp`, which are all that its solvers need."""

    target: int = field(default=21, converter=_whole, metadata={"help": "The total to reach, such as 10^18."})
    steps: Steps = field(
        default=read_steps("1-3"),
        converter=read_steps,
        metadata={
            "help": "What may be added: 1-3, 1,3,4, 1-3,7, squares, primes, powers-of-2 or fibonacci. "
            "x2 doubles the total, as in +1,x2.",
            "parse": read_steps,
        },
    )
    misere: bool = field(default=False, converter=switch, metadata={"help": "Whoever moves last loses."})
    overshoot: Literal["illegal", "wins", "loses"] = field(
        default="illegal", metadata={"help": "Passing the target is illegal, wins or loses."}
    )
    no_repeat: bool = field(
        default=False, converter=switch, metadata={"help": "The step just played may not be played."}
    )
    supply: int | None = field(
        default=None,
        converter=_optional_whole,
        metadata={"help": "Each step may be played this many times in all, from one shared pool."},
    )
    opening: Steps | None = field(
        default=None,
        converter=optional_steps,
        metadata={"help": "The steps for the first move only.", "parse": optional_steps},
    )
    second_steps: Steps | None = field(
        default=None,
        converter=optional_steps,
        metadata={"help": "The second player's own steps.", "parse": optional_steps},
    )
    start_at: int = field(default=0, converter=_whole, metadata={"help": "The total before the first move."})
    players: int = field(default=2, converter=_whole, metadata={"help": "How many take turns."})
    count_down: bool = field(
        default=False,
        kw_only=True,
        converter=switch,
        metadata={"help": "Take from the target down to 0, as in Thai 21."},
    )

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

    def __attrs_post_init__(self) -> None:
        self._check()
        reach = self.reach
        offers = {
            each: Offer(
                each.listed(reach, beyond=self.overshoot != "illegal"),
                each.finite,
                (),
                tuple(f"x{times}" for times in each.factors),
            )
            for each in {self.steps, self.second_steps, self.opening}
            if each
        }
        offered = [offer.steps for offer in offers.values() if offer.steps]
        every_factor = sorted({times for each in offers for times in each.factors})
        highest = self.target * max(every_factor, default=1) + max(
            (steps[-1] for steps in offered), default=0
        )
        factors = {f"x{times}": Factor(times, code) for code, times in enumerate(every_factor, highest + 1)}
        width = (highest + len(factors)).bit_length()
        seat_width = (self.players - 1).bit_length() if self.second_steps not in (None, self.steps) else 0
        supply, units = self.supply or 0, {}
        factors_run_out = factors and supply < self.target.bit_length()
        if supply and (factors_run_out or any(supply * steps[0] < reach for steps in offered)):
            codes = [factor.code for factor in factors.values()]
            units = _stock_units([*offered, codes], 2 * width + seat_width, supply.bit_length())
            ones = (1 << supply.bit_length()) - 1
            for key, offer in offers.items():
                offers[key] = offer._replace(stocks=[(step, ones * units[step]) for step in offer.steps])
            factors = {name: each._replace(stock=ones * units[each.code]) for name, each in factors.items()}
        is_plain = not (units or seat_width or self.no_repeat)
        derived = {
            "_width": width,
            "_mask": -1 if is_plain else (1 << width) - 1,
            "_holds_left": is_plain and self.count_down,
            "_factors": factors,
            "_seat_mask": ((1 << seat_width) - 1) << 2 * width,
            "_full_stock": supply * sum(units.values()),
            "_changes": {step: step - unit for step, unit in units.items()},
            "_offers": tuple(offers[each or self.steps] for each in (None, self.second_steps, self.opening)),
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    def start(self) -> int:
        """The state at the starting total."""
        return self.state_at(self.start_at)

    def moves(self, state: int) -> Sequence[Any]:
        """The legal steps that add, in rising order; then those that multiply, such as "x2"."""
        total = self.total(state)
        if total > self.start_at:
            offer = self._offers[self._seat_mask and self.seat(state) == 1]
        else:
            self.check_state(state)
            offer = self._offers[2]
        steps = self._additions(state, total, offer)
        if not self._factors:
            return steps
        return [*steps, *(name for name in offer.factors if self._may_multiply(state, total, name))]

    def _may_multiply(self, state: int, total: int, name: str) -> bool:
        """Never at 0, so that every move raises the total."""
        times, code, stock = self._factors[name]
        if not total or (stock and not state & stock) or self.last_step(state) == code:
            return False
        return total * times <= self.target or self.overshoot != "illegal"

    def _additions(self, state: int, total: int, offer: Offer) -> Sequence[int]:
        steps, finite, stocks, _ = offer
        if stocks:
            steps = [step for step, stock in stocks if state & stock]
        if self.no_repeat and (last := self.last_step(state)) in steps:
            steps = [step for step in steps if step != last]
        left = self.target - total
        if not steps or steps[-1] <= left:
            return steps
        if self.overshoot == "illegal":
            return steps[: bisect_right(steps, left)]
        return steps if finite else steps[: bisect_right(steps, left) + 1]

    def play(self, state: int, step: Any) -> int:
        """The state after a step."""
        if self._holds_left:
            return state - int(step)
        if self._factors and step in self._factors:
            times, step, stock = self._factors[step]
            state += self.total(state) * (times - 1) - (stock & -stock)
        else:
            state += self._changes[step] if self._changes else step
        if self.no_repeat:
            state += step - self.last_step(state) << self._width
        if self._seat_mask:
            seat = self.seat(state)
            state += (seat + 1) % self.players - seat << 2 * self._width
        return state

    def outcome(self, state: int) -> Outcome:
        """Who has won, once the target is said or passed or the mover is stuck."""
        total = self.total(state)
        if total > self.target:
            self.check_state(state)
            last_mover_wins = self.overshoot == "wins"
        elif total < self.target and (self._ends_by_default() or self.moves(state)):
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
        return self.target - state if self._holds_left else state & self._mask

    def spoken(self, total: int) -> int:
        """The number that players say for a total: with --count-down, what is left."""
        return self.target - total if self.count_down else total

    def last_step(self, state: int) -> int:
        """The step that --no-repeat forbids, or 0."""
        return state >> self._width & self._mask if self.no_repeat else 0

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

    def state_at(self, total: int, seat: int = 0) -> int:
        """The state with this total in which no step is barred or used up."""
        if self._holds_left:
            return self.target - total
        return total + self._full_stock + (seat << 2 * self._width & self._seat_mask)

    @property
    def reach(self) -> int:
        """The distance from the start to the target."""
        return self.target - self.start_at

    @property
    def one_to(self) -> int | None:
        """k, if the steps are 1 to k, but for any that are never legal and too large to find a period for."""
        if self.multiplies or not self.steps.finite or self.steps.runs[0].start != 1:
            return None
        first, *others = self.steps.runs
        left_aside = (
            self.overshoot == "illegal" and others and others[0][0] > max(self.reach, FARTHEST_UNASKED)
        )
        return first[-1] if left_aside or not others else None

    @property
    def has_needless_steps(self) -> bool:
        """Whether some step is so far past the target that a period may leave it aside."""
        sets = filter(None, (self.steps, self.second_steps))
        return any(run[-1] > max(self.reach, _SMALL_STEP) for steps in sets for run in steps.runs)

    @property
    def decided_by_total(self) -> bool:
        """Whether who wins depends on the total alone, so that there is a ladder."""
        return self.players == 2 and not (self.no_repeat or self.rationed or self.partizan)

    @property
    def multiplies(self) -> bool:
        """Whether a step multiplies, so that nothing can be told from the distance left."""
        return bool(self._factors)

    @property
    def partizan(self) -> bool:
        """Whether the second player has other steps than the first."""
        return bool(self._seat_mask)

    @property
    def rationed(self) -> bool:
        """Whether there is a supply that can run out before the game ends."""
        return bool(self._changes)

    def show(self, state: int) -> str:
        """The total, with whatever else the variant remembers."""
        lines = [str(self.spoken(self.total(state)))]
        if self.total(state) < self.target:
            if last := self.last_step(state):
                names = (name for name, factor in self._factors.items() if factor.code == last)
                lines.append("not " + next(names, f"{self._sign}{last}"))
            if self.partizan:
                lines.append(f"player {self.seat(state) + 1} to move")
            if self.rationed:
                lines.append(f"{'steps left' if self.count_down else 'left'}: {self._stock_text(state)}")
        return "\n".join(lines)

    def describe(self, state: int, step: Any) -> str:
        """A step in words, with the number that it leads to."""
        total = self.total(state)
        if step in self._factors:
            return f"multiply by {step[1:]} and say {total * self._factors[step].times}"
        if self.count_down:
            left = self.target - total - step
            return f"take {step} and leave {left}" if left >= 0 else f"take {step} and go below 0"
        return f"add {step} and say {total + step}" if total else f"say {step}"

    def read_move(self, state: int, text: str) -> Any:
        """The step for a number that someone says, or for a step with its sign: +2, x2 or -2."""
        text, moves, total = text.strip().lower(), self.moves(state), self.total(state)
        if (
            self._factors
            and (name := re.sub(r"^(?:[*×]|multiply by (?=\d+( |$)))", "x", text).partition(" and ")[0])
            in self._factors
        ):
            return name if name in moves else None
        if self.count_down and (taken := re.fullmatch(r"take\s*(\d+)(?: and go below 0)?", text)):
            text = f"-{taken[1]}"
        try:
            number = parse_integer(
                text.rpartition("leave" if self.count_down and "leave" in text else "say")[2]
            )
        except InputError:
            return None
        if text.startswith(("+", self._sign)):
            step = -number if self.count_down else number
            return step if step in moves else None
        said = self.spoken(number)
        ways: list[Any] = [name for name, each in self._factors.items() if total * each.times == said]
        ways = [way for way in (said - total, *ways) if way in moves]
        if len({self.play(state, way) for way in ways}) > 1:
            raise InputError(f"Both +{ways[0]} and {ways[1]} say {number}. Give the step.")
        return ways[0] if ways else None

    @property
    def _sign(self) -> str:
        return "-" if self.count_down else "+"

    def _ends_by_default(self) -> bool:
        """Whether the engine's own rule for a dead end is right, which saves listing the moves twice."""
        return not (self.misere or self._seat_mask or self.players == 1)

    def _stock_text(self, state: int) -> str:
        counts = [(step, count) for step, count in self.stock(state).items() if count]
        words = [str(step) if self.supply == 1 else f"{count}x{step}" for step, count in counts]
        if self._factors:
            left = {f"+{step}": count for step, count in counts}
            left |= {name: (state & s) // (s & -s) for name, (_, _, s) in self._factors.items() if state & s}
            words = [name if self.supply == 1 else f"{name}:{count}" for name, count in left.items()]
        return " ".join(words[:_MOST_SHOWN] + ["..."] * (len(words) > _MOST_SHOWN)) or "nothing"

    def check_state(self, state: int) -> None:
        """Raise `InputError` for a state whose total no play can have."""
        total = self.total(state)
        is_past = total > self.target and self.overshoot == "illegal"
        if (state < 0 and not self._holds_left) or total < self.start_at or is_past:
            first, last = self.spoken(self.start_at), self.spoken(self.target)
            raise InputError(f"There is no state {state} in a game from {first} to {last}.")

    def _check(self) -> None:
        if self.overshoot not in ("illegal", "wins", "loses"):
            raise InputError(f"--overshoot is {self.overshoot!r}, but it must be illegal, wins or loses.")
        floors = {"target": 0, "start_at": 0, "supply": 1, "players": 1}
        for name, least in floors.items():
            if (number := getattr(self, name)) is not None and number < least:
                raise InputError(f"--{name.replace('_', '-')} is {number}, but it must be {least} or more.")
        if self.start_at > self.target:
            raise InputError(
                f"The start, {self.start_at}, is past the target, {self.target}. "
                "Lower --start-at or raise --target."
            )
        if self.count_down and self.start_at:
            raise InputError("--count-down starts from --target and ends at 0. Leave out --start-at.")
        if self.count_down and any(
            each and each.factors for each in (self.steps, self.second_steps, self.opening)
        ):
            raise InputError("A step that multiplies cannot count down. Leave out one or the other.")
        if not self.start_at and not ((first := self.opening or self.steps).runs or first.names):
            raise InputError(
                "Multiplying never leaves the total of 0. Add --start-at 1, or a step such as +1."
            )
        if self.second_steps and self.players == 1:
            raise InputError("--second-steps needs a second player. Leave it out, or raise --players.")


def _stock_units(offered: Sequence[Sequence[int]], shift: int, width: int) -> dict[int, int]:
    """For each step, the lowest bit of its count within a state."""
    steps = {step for steps in offered for step in steps[: MOST_SUPPLIED_STEPS + 1]}
    if len(steps) > MOST_SUPPLIED_STEPS:
        raise LimitError(f"--supply keeps count of at most {MOST_SUPPLIED_STEPS:,} steps. Offer fewer.")
    return {step: 1 << shift + place * width for place, step in enumerate(sorted(steps))}

"""The rules of add-up, in every variant."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import field, frozen

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, Game, InputError, LimitError, Outcome
from gamesolve.toolkit import parse_integer

from ..fields import switch
from .steps import Steps, read_steps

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


def _optional_steps(given: str | int | Iterable[int] | Steps | None) -> Steps | None:
    return None if given is None or given == "none" else read_steps(given)


class Offer(NamedTuple):
    """One set of steps, as far as this game can use it."""

    steps: Sequence[int]
    finite: bool
    stocks: Sequence[tuple[int, int]] = ()
    """With a supply, each step and the bits of a state that count how many of it are left."""


@frozen
class AddUpRules(Game[int, int]):
    """The fields, states and moves of `AddUp`, which are all that its solvers need."""

    target: int = field(default=21, converter=_whole, metadata={"help": "The total to reach, such as 10^18."})
    steps: Steps = field(
        default=read_steps("1-3"),
        converter=read_steps,
        metadata={
            "help": "What may be added: 1-3, 1,3,4, 1-3,7, squares, primes, powers-of-2 or fibonacci.",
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
        converter=_optional_steps,
        metadata={"help": "The steps for the first move only.", "parse": _optional_steps},
    )
    second_steps: Steps | None = field(
        default=None,
        converter=_optional_steps,
        metadata={"help": "The second player's own steps.", "parse": _optional_steps},
    )
    start_at: int = field(default=0, converter=_whole, metadata={"help": "The total before the first move."})
    players: int = field(default=2, converter=_whole, metadata={"help": "How many take turns."})

    # A state is one integer. From its low end: the total, the step just played, the seat to move, and how
    # many are left of each step. What a variant need not remember stays 0, so a plain state is the total.
    _width: int = field(init=False, repr=False, eq=False)
    _mask: int = field(init=False, repr=False, eq=False)
    _seat_mask: int = field(init=False, repr=False, eq=False)
    _full_stock: int = field(init=False, repr=False, eq=False)
    _changes: Mapping[int, int] = field(init=False, repr=False, eq=False)
    _offers: tuple[Offer, Offer, Offer] = field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        self._check()
        reach = self.reach
        offers = {
            each: Offer(each.listed(reach, beyond=self.overshoot != "illegal"), each.finite)
            for each in {self.steps, self.second_steps, self.opening}
            if each
        }
        offered = [offer.steps for offer in offers.values() if offer.steps]
        width = (self.target + max((steps[-1] for steps in offered), default=0)).bit_length()
        seat_width = (self.players - 1).bit_length() if self.second_steps not in (None, self.steps) else 0
        supply, units = self.supply or 0, {}
        if supply and any(supply * steps[0] < reach for steps in offered):
            units = _stock_units(offered, 2 * width + seat_width, supply.bit_length())
            ones = (1 << supply.bit_length()) - 1
            for key, offer in offers.items():
                offers[key] = offer._replace(stocks=[(step, ones * units[step]) for step in offer.steps])
        derived = {
            "_width": width,
            "_mask": (1 << width) - 1 if units or seat_width or self.no_repeat else -1,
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

    def moves(self, state: int) -> Sequence[int]:
        """The legal steps, in rising order."""
        total = state & self._mask
        if total > self.start_at:
            steps, finite, stocks = self._offers[self._seat_mask and self.seat(state) == 1]
        else:
            self.check_state(state)
            steps, finite, stocks = self._offers[2]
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

    def play(self, state: int, step: int) -> int:
        """The state after adding a step."""
        state += self._changes[step] if self._changes else step
        if self.no_repeat:
            state += step - self.last_step(state) << self._width
        if self._seat_mask:
            seat = self.seat(state)
            state += (seat + 1) % self.players - seat << 2 * self._width
        return state

    def outcome(self, state: int) -> Outcome:
        """Who has won, once the target is said or passed or the mover is stuck."""
        total = state & self._mask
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
        """The running total. Without --no-repeat, --supply and --second-steps it is the state itself."""
        return state & self._mask

    def last_step(self, state: int) -> int:
        """The step that --no-repeat forbids, or 0."""
        return state >> self._width & self._mask

    def seat(self, state: int) -> int:
        """The seat to move where the second player has other steps, and otherwise 0."""
        return (state & self._seat_mask) >> 2 * self._width

    def offered(self, seat: int) -> Sequence[int]:
        """Every step that a seat could ever be offered after the opening."""
        return self._offers[seat == 1].steps

    def stock(self, state: int) -> dict[int, int]:
        """How many of each step are left, in order of the steps. Empty unless the supply can run out."""
        stocks = sorted({pair for offer in self._offers for pair in offer.stocks})
        return {step: (state & stock) // (stock & -stock) for step, stock in stocks}

    def state_at(self, total: int, seat: int = 0) -> int:
        """The state with this total in which no step is barred or used up."""
        return total + self._full_stock + (seat << 2 * self._width & self._seat_mask)

    @property
    def reach(self) -> int:
        """The distance from the start to the target."""
        return self.target - self.start_at

    @property
    def one_to(self) -> int | None:
        """k, if the steps are 1 to k, but for any that are never legal and too large to find a period for."""
        if not self.steps.finite or self.steps.runs[0].start != 1:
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
    def partizan(self) -> bool:
        """Whether the second player has other steps than the first."""
        return bool(self._seat_mask)

    @property
    def rationed(self) -> bool:
        """Whether there is a supply that can run out before the game ends."""
        return bool(self._changes)

    def show(self, state: int) -> str:
        """The total, with whatever else the variant remembers."""
        lines = [str(self.total(state))]
        if self.total(state) < self.target:
            if self.last_step(state):
                lines.append(f"not +{self.last_step(state)}")
            if self.partizan:
                lines.append(f"player {self.seat(state) + 1} to move")
            if self.rationed:
                lines.append(f"left: {self._stock_text(state)}")
        return "\n".join(lines)

    def describe(self, state: int, step: int) -> str:
        """A step in words, with the total that it says."""
        total = self.total(state)
        return f"add {step} and say {total + step}" if total else f"say {step}"

    def read_move(self, state: int, text: str) -> int | None:
        """The step for a total that someone says, or for a step written with its plus sign."""
        try:
            number = parse_integer(text.lower().rpartition("say")[2])
        except InputError:
            return None
        step = number if text.strip().startswith("+") else number - self.total(state)
        return step if step in self.moves(state) else None

    def _ends_by_default(self) -> bool:
        """Whether the engine's own rule for a dead end is right, which saves listing the moves twice."""
        return not (self.misere or self._seat_mask or self.players == 1)

    def _stock_text(self, state: int) -> str:
        counts = [(step, count) for step, count in self.stock(state).items() if count]
        words = [str(step) if self.supply == 1 else f"{count}x{step}" for step, count in counts]
        return " ".join(words[:_MOST_SHOWN] + ["..."] * (len(words) > _MOST_SHOWN)) or "nothing"

    def check_state(self, state: int) -> None:
        """Raise `InputError` for a state whose total no play can have."""
        total = self.total(state)
        if state < 0 or total < self.start_at or (total > self.target and self.overshoot == "illegal"):
            raise InputError(f"There is no state {state} in a game from {self.start_at} to {self.target}.")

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
        if self.second_steps and self.players == 1:
            raise InputError("--second-steps needs a second player. Leave it out, or raise --players.")


def _stock_units(offered: Sequence[Sequence[int]], shift: int, width: int) -> dict[int, int]:
    """For each step, the lowest bit of its count within a state."""
    steps = {step for steps in offered for step in steps[: MOST_SUPPLIED_STEPS + 1]}
    if len(steps) > MOST_SUPPLIED_STEPS:
        raise LimitError(f"--supply keeps count of at most {MOST_SUPPLIED_STEPS:,} steps. Offer fewer.")
    return {step: 1 << shift + place * width for place, step in enumerate(sorted(steps))}

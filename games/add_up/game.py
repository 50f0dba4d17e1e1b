"""Add-up as the engine sees it: the rules, with their words, shortcuts and explanations."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from gamesolve import InputError, Solution, Solver
from gamesolve.toolkit import parse_integer, parse_number

from .rules import AddUpRules

_MOST_SHOWN = 24


@frozen
class AddUp(AddUpRules):
    """Take turns adding a step to one total. Whoever moves last wins, unless the game is misère.

    The steps are the numbers that may be added, and a move is one of them. The game ends at the target, or
    when a player has no legal step.
    """

    def policies(self) -> Mapping[str, Callable[[int], object]]:
        """`greedy` always plays the step that goes farthest."""
        if self.multiplies:
            return {
                "greedy": lambda state: max(
                    self.moves(state), key=lambda step: self.total(self.play(state, step))
                )
            }
        return {"greedy": lambda state: self.moves(state)[-1]}

    def plots(self) -> dict[str, dict[str, str]]:
        """`winners` shows who wins for a range of targets and steps."""
        if self.multiplies or self.unit.places or not self.decided_by_total:
            return {}
        return {"winners": {"target": f"{self.start_at + 1}..{self.start_at + 40}", "steps": "1-2..10"}}

    def size_at_least(self, state: int, fixed: frozenset[int]) -> tuple[int, int]:
        """Lower bounds on the states and the moves that can follow a state."""
        from .reach import size_at_least

        return size_at_least(self, state, bool(fixed))

    def notes(self, solution: Solution) -> list[str]:
        """A warning if no play ends on the target, so that something else decides the game."""
        from .reach import misses_the_target

        if not misses_the_target(self):
            return []
        if self.overshoot == "illegal":
            fate = "wins" if self.misere else "loses"
            ending = f"is decided by who gets stuck with no legal step, and so {fate}"
        else:
            stuck = ", or by who gets stuck with no legal step" * bool(
                self.bars_steps or self.rationed or self.forbidden
            )
            ending = f"is decided by who passes it, and so {self.overshoot}{stuck}"
        how = "under these rules" if self.forbidden else "with these steps"
        goal = "The goal, 0" if self.count_down else f"The target, {self.unit.text(self.last_total)}"
        return [f"{goal}, cannot be reached {how}. The game {ending}."]

    def shortcuts(self) -> list[Solver]:
        """The solvers for targets that are too far to explore."""
        from .shortcuts import DivisionSolver, SieveSolver

        return [DivisionSolver(), SieveSolver()]

    def details(self, solution: Solution) -> Mapping[str, object]:
        """The ladder, the period, and the number of complete games."""
        from .details import details

        return details(self, solution)

    def explain(self, solution: Solution) -> Iterable[str]:
        """The winning rule in words."""
        from .explanation import explain

        return explain(self, solution)

    def show(self, state: int) -> str:
        """The total, with whatever else the variant remembers."""
        lines = [self.unit.text(self.spoken(self.total(state)))]
        if self.total(state) < self.last_total:
            if barred := self._barred_after(self.last_step(state)):
                lines.append(f"not {' or '.join(barred)}")
            if self.partizan:
                lines.append(f"player {self.seat(state) + 1} to move")
            if self.rationed:
                lines.append(f"{'steps left' if self.count_down else 'left'}: {self._stock_text(state)}")
        return "\n".join(lines)

    def label(self, state: int, step: Any) -> str:
        """A step, with as many decimal places as any other."""
        return (
            self.unit.text(self._in_units(step))
            if self._in_decimals and step not in self._factors
            else str(step)
        )

    def describe(self, state: int, step: Any) -> str:
        """A step in words, with the number that it leads to."""
        total, text = self.total(state), self.unit.text
        if step in self._factors:
            return f"multiply by {step[1:]} and say {text(total * self._factors[step].times)}"
        step = self._in_units(step)
        if self.count_down:
            left = self.last_total - total - step
            return f"take {text(step)} and {f'leave {text(left)}' if left >= 0 else 'go below 0'}"
        return f"add {text(step)} and say {text(total + step)}" if total else f"say {text(step)}"

    def read_move(self, state: int, text: str) -> Any:
        """The step for a number that someone says, or for a step with its sign: +2, x2 or -2."""
        text, moves, total = text.strip().lower(), self.moves(state), self.total(state)
        if (
            self._factors
            and (name := re.sub(r"^(?:[*×]|multiply by (?=\d+( |$)))", "x", text).partition(" and ")[0])
            in self._factors
        ):
            return name if name in moves else None
        if self.count_down and (taken := re.fullmatch(r"take\s*([\d.]+)(?: and go below 0)?", text)):
            text = f"-{taken[1]}"
        said = text.rpartition("leave" if self.count_down and "leave" in text else "say")[2].strip("$£€ ")
        try:
            number = self.unit.count(parse_number(said) if self._in_decimals else parse_integer(said))
        except InputError:
            return None
        if number.denominator != 1:
            return None
        if text.startswith(("+", self._sign)):
            step = self.unit.amount(int(-number if self.count_down else number))
            return step if step in moves else None
        aim = self.spoken(int(number))
        ways: list[Any] = [name for name, each in self._factors.items() if total * each.times == aim]
        ways = [way for way in (self.unit.amount(aim - total), *ways) if way in moves]
        if len({self.play(state, way) for way in ways}) > 1:
            raise InputError(f"Both +{ways[0]} and {ways[1]} say {said}. Give the step.")
        return ways[0] if ways else None

    @property
    def _sign(self) -> str:
        return "-" if self.count_down else "+"

    def _barred_after(self, last: int) -> list[str]:
        if names := [name for name, factor in self._factors.items() if factor.code == last]:
            return names * self.no_repeat
        barred = {last} if self.no_repeat and last else set()
        if last and any(self.barred_round - last in self.offered(seat) for seat in (0, 1)):
            barred.add(self.barred_round - last)
        return [self._sign + self.unit.text(step) for step in sorted(barred)]

    def _stock_text(self, state: int) -> str:
        counts = [(self.unit.text(step), count) for step, count in self.stock(state).items() if count]
        words = [step if self.supply == 1 else f"{count}x{step}" for step, count in counts]
        if self._factors:
            left = {f"+{step}": count for step, count in counts}
            left |= {name: (state & s) // (s & -s) for name, (_, _, s) in self._factors.items() if state & s}
            words = [name if self.supply == 1 else f"{name}:{count}" for name, count in left.items()]
        return " ".join(words[:_MOST_SHOWN] + ["..."] * (len(words) > _MOST_SHOWN)) or "nothing"

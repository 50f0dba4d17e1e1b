"""Add-up as the engine sees it: the rules, with their shortcuts and explanations."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from gamesolve import Solution, Solver

from .rules import AddUpRules


@frozen
class AddUp(AddUpRules):
    """Take turns adding a step to one total. Whoever moves last wins, unless the game is misère.

    The steps are the numbers that may be added, and a move is one of them. The game ends at the target, or
    when a player has no legal step.
    """

    def policies(self) -> Mapping[str, Callable[[int], Any]]:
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

    def details(self, solution: Solution) -> Mapping[str, Any]:
        """The ladder, the period, and the number of complete games."""
        from .details import details

        return details(self, solution)

    def explain(self, solution: Solution) -> Iterable[str]:
        """The winning rule in words."""
        from .explanation import explain

        return explain(self, solution)

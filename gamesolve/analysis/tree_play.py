"""The nodes that the strategies of a solved tree lead to."""

from math import prod

from gamesolve.errors import UnsupportedError
from gamesolve.results.solution import Solution
from gamesolve.results.tree_positions import tree_of
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.solvers.trees.rationals import fraction


class TreeSteps:
    """Play follows the first equilibrium, which is the one that `behaviour` gives."""

    def __init__(self, solution: Solution) -> None:
        solved, self.root = tree_of(solution)
        self._tree, self._outlook = solved.tree, solved.outlooks[0]
        sets = self._tree.choosing_at(self.root)
        if sets and len(sets[0].members) > 1:
            raise UnsupportedError(
                "The figures here are what the mover expects, who cannot tell this history from others, so "
                "play from it would not bear them out. Leave out --after."
            )

    def payoffs(self, node: int) -> Payoffs:
        """Empty unless the game is over."""
        return self._tree.forks[node].payoffs

    def moves(self, node: int) -> list[tuple[Exact, Payoffs, Exact, int]]:
        """The chance, the reward, the discount and the next node of each whole move that is played."""
        tree, found = self._tree, list[tuple[Exact, Payoffs, Exact, int]]()
        chances = {}
        for steps, child in tree.whole_moves(node):
            for part, _ in steps:
                if part not in chances:
                    chances[part] = self._outlook.chances(part)
            if chance := prod(chances[part][place] for part, place in steps):
                fork, place = tree.forks[steps[-1][0]], steps[-1][1]
                reward = fork.rewards[place] if fork.rewards else tree.rules.nothing
                found.append((fraction(chance), reward, fork.discount_on(place), child))
        return found

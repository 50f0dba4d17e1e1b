"""The solver for games with hidden information, and for any tree."""

from gamesolve.collector import collector_paused
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem, Scope


class Hidden:
    """The sequence form, proved by best replies. For games with `observe`, and for game trees."""

    name = "hidden"
    scope = Scope(eagerness=None, trees=True)

    def refusal(self, problem: Problem) -> str | None:
        """Whatever cannot be solved shows only as the tree is grown, and is refused then."""
        return None

    def solve(self, problem: Problem) -> Answers:
        """Always the whole game, wherever the question starts: a part of it cannot be solved alone."""
        from gamesolve.graph.trees.growth import grow_tree
        from gamesolve.solvers.trees.equilibria import check_recall, solve_tree
        from gamesolve.solvers.trees.held import held_behaviours

        with collector_paused():
            tree = grow_tree(problem.rules.variant(symmetry=False), problem.settings.max_states)
            check_recall(tree)
            problem.rules.exact &= tree.rules.exact
            solved = solve_tree(tree, held_behaviours(tree, problem.rules.fixed_policies), problem.settings)
        return Answers.from_tree(solved)

"""The solver for games with hidden information, and for any tree."""

from gamesolve.errors import UnsupportedError
from gamesolve.rules.protocol import Position
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem


class Hidden:
    """The sequence form, proved by best replies. For games with `observe`, and for game trees."""

    name = "hidden"

    def refusal(self, problem: Problem) -> str | None:
        """Whatever cannot be solved shows only as the tree is grown, and is refused then."""
        return None

    def solve(self, problem: Problem) -> Answers:
        """Always the whole game, wherever the question starts: a part of it cannot be solved alone."""
        from gamesolve.graph.trees.growth import collector_paused, grow_tree
        from gamesolve.solvers.hidden.equilibria import check_recall, solve_tree
        from gamesolve.solvers.hidden.held import held_behaviours

        with collector_paused():
            tree = grow_tree(problem.rules.variant(symmetry=False), problem.settings.max_states)
            check_recall(tree)
            problem.rules.exact &= tree.rules.exact
            solved = solve_tree(tree, held_behaviours(tree, problem.rules.holdings), problem.settings)
        return tree_answers(solved, tree.states, solved.error, solved.notes)


def tree_answers(solved: object, states: int, error: float | None, notes: list[str]) -> Answers:
    """Answers that are looked up by the line of play, in `source`, and never by the state."""
    return Answers(evaluate=refuse_state, states=states, error=error, notes=notes, source=solved)


def refuse_state(position: Position) -> Evaluation:
    """What is best hangs on what each seat has seen and believes, which a state does not say."""
    raise UnsupportedError(
        "In a game tree, a state alone does not say what the players know or believe, so it has no answer "
        "of its own. Name the moves that lead there, with `after`, or read the strategies in `behaviour`."
    )

"""What a solver hands back."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

from attrs import Factory, frozen

from gamesolve.errors import UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.graph.grundy import grundy_values
from gamesolve.graph.seats import SeatFinder
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.problem import Problem
from gamesolve.solvers.renumbering import renumbered

if TYPE_CHECKING:
    from gamesolve.solvers.conway.game_value import GameValue
    from gamesolve.solvers.trees.equilibria import SolvedTree


@frozen(kw_only=True)
class Remarks:
    """What a solver has to add about one position."""

    notes: Sequence[str] = ()
    details: Mapping[str, Any] = Factory(dict)
    explanation: Sequence[str] = ()


@frozen(kw_only=True, eq=False)
class Answers:
    """A way to look up any position that was solved."""

    evaluate: Callable[[Position], Evaluation | None]
    """None for a position that was not solved. That one is then solved afresh; the root never is."""
    evaluate_line: Callable[[Line], Evaluation | None] | None = None
    """Takes its place where the answer hangs on the points scored so far, as who wins does."""
    states: int | None = None
    error: float | None = None
    """None if the numbers are exact; else a bound on their error, relative for those above 1."""
    notes: Sequence[str] = ()
    remark: Callable[[Position], Remarks] | None = None
    seats: Callable[[Any], Sequence[int]] | None = None
    """The seats that can be to move at a state, where seats rotate."""
    seats_alike: bool = False
    """Seats rotate, and the answer at a state is the same for whoever is to move."""
    grundy: Callable[[Position], int | None] | None = None
    """For Grundy values that are worked out only when asked for."""
    game_value: "Callable[[Position], GameValue | None] | None" = None
    """The `GameValue` of a position in a partizan game, or None where it has none."""
    compiled: bool = False
    """The game's rules ran as machine code."""
    graph: Graph | None = None
    """The graph whose every position is answered. Without it, a save keeps only the first few."""
    evaluate_node: Callable[[int], Evaluation] | None = None
    """`evaluate` for a node of `graph`, with seats as the graph has them."""
    layers: Callable[[Any], Any] | None = None
    """Puts the answers in a save's `Files`, as `Layers`, which are compact, and gives those; or else None."""
    tree: "SolvedTree | None" = None
    """For answers that are looked up by the line of play, and never by the state."""

    @classmethod
    def from_tree(cls, solved: "SolvedTree") -> "Answers":
        """The answers of a game tree."""
        states = solved.tree.states
        return cls(evaluate=refuse_state, states=states, error=solved.error, notes=solved.notes, tree=solved)

    @classmethod
    def from_graph(
        cls,
        problem: Problem,
        graph: Graph,
        evaluate: Callable[[int], Evaluation],
        *,
        remark: Callable[[int], Remarks] | None = None,
        error: float | None = None,
        notes: Sequence[str] = (),
    ) -> "Answers":
        """Answers by position from answers by node. Symmetry and merged seats are undone here."""
        rules = problem.rules
        seats = SeatFinder(graph)
        grundy = cache(lambda: grundy_values(graph))

        def find(position: Position) -> int | None:
            node = graph.node(position)
            return graph.node(rules.representative(position)) if node is None and rules.canonical else node

        def evaluate_node(node: int) -> Evaluation:
            # Moves back to the root lead to its representative, so only that one's choice is known to get on.
            if not node and rules.canonical and graph.movers[0] >= 0:
                root = graph.position(0)
                if twin := graph.node(rules.representative(root)):
                    return renumbered(evaluate(twin), rules, graph.position(twin), root)
            return evaluate(node)

        def evaluate_position(position: Position) -> Evaluation | None:
            if (node := find(position)) is None:
                return None
            evaluation = evaluate_node(node)
            if graph.states[node] is not position.state:
                evaluation = renumbered(
                    evaluation, rules, Position(graph.states[node], position.seat), position
                )
            return evaluation.rotated(position.seat or 0) if graph.merged else evaluation

        def remark_on(position: Position) -> Remarks:
            node = find(position)
            return remark(node) if remark and node is not None else Remarks()

        def grundy_of(position: Position) -> int | None:
            values, node = grundy(), find(position)
            return None if values is None or node is None else int(values[node])

        return cls(
            evaluate=evaluate_position,
            states=graph.state_count - _repeats_its_root(problem, graph),
            error=error,
            notes=notes,
            remark=remark_on,
            seats=lambda state: sorted(
                {*seats(state), *seats(rules.representative(Position(state, 0)).state)}
            ),
            seats_alike=graph.merged,
            grundy=grundy_of,
            compiled=graph.compiled,
            graph=graph,
            evaluate_node=evaluate_node,
        )


def refuse_state(position: Position) -> NoReturn:
    """What is best hangs on what each seat has seen and believes, which a state does not say."""
    raise UnsupportedError(
        "In a game tree, a state alone does not say what the players know or believe, so it has no answer "
        "of its own. Name the moves that lead there, with `after`, or read the strategies in `behaviour`."
    )


def _repeats_its_root(problem: Problem, graph: Graph) -> bool:
    """Whether the root, which alone is listed as it stands, is in the graph as its representative too."""
    state = problem.rules.representative(problem.root).state
    seats = range(graph.players) if graph.seats is not None else [problem.root.seat]
    return state != problem.root.state and any(
        graph.node(Position(state, each)) is not None for each in seats
    )

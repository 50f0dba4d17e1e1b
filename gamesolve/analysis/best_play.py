"""The positions that a solution's strategies lead to, found as they are needed."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from gamesolve.errors import UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.graph.limits import check_size
from gamesolve.results.choices import Choices
from gamesolve.results.positions import finish_chance, line_to, table_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming, brief
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact, Number, Payoffs
from gamesolve.rules.probabilities import is_symbolic
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation

if TYPE_CHECKING:
    from gamesolve.analysis.tree_play import TreeSteps


class Transition(NamedTuple):
    chance: Number
    reward: Payoffs
    discount: Exact
    target: int


class BestPlay:
    """Positions are numbered as they are met, from the solution's own, 0. Chance follows the rules alone."""

    def __init__(self, solution: Solution) -> None:
        if solution.value is None and finish_chance(solution) < 1:
            raise UnsupportedError("Play from here can fail to finish, and has no value to bear out.")
        self.line, table = line_to(solution), table_of(solution)
        self.rules, self._most_states = table.problem.rules, table.problem.settings.max_states
        self._tree: TreeSteps | None = None
        if table.is_tree:
            from gamesolve.analysis import tree_play

            self._tree = tree_play.TreeSteps(solution)
        root: Any = self._tree.root if self._tree else self.line.position
        self._positions, self._numbers = [root], {root: 0}
        self._tables = [table]
        self._steps: dict[int, list[Transition]] = {}
        self.payoffs: dict[int, Payoffs] = {}
        """Those of the finished positions whose steps have been asked for."""

    def __len__(self) -> int:
        return len(self._positions)

    def steps(self, number: int) -> list[Transition]:
        """The moves that are played with a chance above 0. None at all if the game is over."""
        if number not in self._steps and self._tree:
            moves = self._tree.moves(node := self._positions[number])
            self._steps[number] = [Transition(*step[:3], self._number(step[3], number)) for step in moves]
            if not moves:
                self.payoffs[number] = self._tree.payoffs(node)
        if number not in self._steps:
            with blaming(self._positions[number].state):
                self._steps[number] = self._find_steps(number)
        return self._steps[number]

    def evaluation(self, number: int) -> Evaluation:
        return self._choices(number).evaluation

    def _choices(self, number: int) -> Choices:
        line = Line(self._positions[number], None, self.rules.nothing)
        self._tables[number], evaluation = self._tables[number].look_up(line)
        return Choices(self._tables[number], line, evaluation)

    def _find_steps(self, number: int) -> list[Transition]:
        position, rules = self._positions[number], self.rules
        stage = rules.stage(*position)
        if stage.mover == FINISHED_NODE:
            self.payoffs[number] = stage.payoffs or rules.nothing
            return []
        chances: Any = stage.probabilities or (
            (1,) if len(stage.moves) == 1 else _played(self._choices(number))
        )
        if stage.probabilities and is_symbolic([chances]):
            raise UnsupportedError("Play cannot be followed with symbols for probabilities. Give numbers.")
        steps = []
        for place, chance in enumerate(chances):
            if chance:
                following = rules.play(position, move := stage.moves[place])
                reward = rules.scored_by(position.state, move, stage.mover)
                discount = rules.discount_on(position, move, following)
                steps.append(Transition(chance, reward, discount, self._number(following, number)))
        return steps

    def _number(self, position: Position | int, before: int) -> int:
        number = self._numbers.setdefault(position, len(self))
        if number == len(self):
            self._positions.append(position)
            self._tables.append(self._tables[before])
            check_size(len(self) // self.rules.players, self._most_states)
        return number


class _AlongGraph(BestPlay):
    """The same, read from the solver's graph. Its positions are the graph's nodes."""

    def __init__(self, solution: Solution, graph: Graph) -> None:
        super().__init__(solution)
        self._graph, self._table = graph, table_of(solution)
        self._positions, self._numbers = [0], {0: 0}

    def steps(self, number: int) -> list[Transition]:
        if number not in self._steps:
            graph, node = self._graph, self._positions[number]
            if graph.movers[node] == FINISHED_NODE:
                self.payoffs[number] = graph.payoffs(node)
            first = graph.first_edge[node]
            self._steps[number] = [
                Transition(
                    chance,
                    graph.reward(first + place),
                    graph.discount_on(first + place),
                    self._number(graph.targets[first + place], number),
                )
                for place, chance in self._chances(number)
                if chance
            ]
        return self._steps[number]

    def _chances(self, number: int) -> Iterable[tuple[int, Any]]:
        graph, node = self._graph, self._positions[number]
        if (mover := graph.movers[node]) == CHANCE_NODE:
            return enumerate(graph.probabilities(node))
        if len(graph.edges(node)) <= 1:
            return [(0, 1)] * len(graph.edges(node))
        if mover >= 0 and (strategies := self._evaluation_at(node).strategies):
            return sorted(strategies[mover].items())
        return enumerate(_played(self._choices(number)))

    def _choices(self, number: int) -> Choices:
        graph, node = self._graph, self._positions[number]
        position = graph.position(node)
        return Choices(self._table, Line(position, None, self.rules.nothing), self._evaluation_at(node))

    def _evaluation_at(self, node: int) -> Evaluation:
        assert self._table.answers.evaluate_node
        return self._table.answers.evaluate_node(node)


def quickest_best_play(solution: Solution) -> BestPlay:
    """Along the solver's graph, where that has a node for each position as it is played."""
    table = table_of(solution)
    graph, problem = table.answers.graph, table.problem
    if graph is None or table.answers.evaluate_node is None or graph.merged or problem.rules.canonical:
        return BestPlay(solution)
    if line_to(solution).position != problem.root or is_symbolic(graph.distribution_table):
        return BestPlay(solution)
    return _AlongGraph(solution, graph)


def _played(choices: Choices) -> Sequence[Any]:
    if choices.chances[0] is None:
        raise UnsupportedError(
            f"The solution has no single way to play at the state {brief(choices.line.position.state)}. "
            "Choose the strategies with --fix."
        )
    return choices.chances

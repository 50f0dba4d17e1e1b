"""The positions that a solution's strategies lead to, found as they are needed."""

from typing import TYPE_CHECKING, Any, NamedTuple

from gamesolve.errors import UnsupportedError
from gamesolve.graph.limits import check_size
from gamesolve.results.choices import Choices
from gamesolve.results.positions import line_to, table_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming, brief
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number, Payoffs
from gamesolve.rules.probabilities import is_symbolic
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation

if TYPE_CHECKING:
    from gamesolve.analysis.tree_play import TreeSteps


class Step(NamedTuple):
    chance: Number
    reward: Payoffs
    target: int


class BestPlay:
    """Positions are numbered as they are met, from the solution's own, 0. Chance follows the rules alone."""

    def __init__(self, solution: Solution) -> None:
        self.line, table = line_to(solution), table_of(solution)
        self.rules, self._most_states = table.problem.rules, table.problem.settings.max_states
        self._tree: TreeSteps | None = None
        if table.is_tree:
            from gamesolve.analysis import tree_play

            self._tree = tree_play.TreeSteps(solution)
        root: Any = self._tree.root if self._tree else self.line.position
        self._positions, self._numbers = [root], {root: 0}
        self._tables = [table]
        self._steps: dict[int, list[Step]] = {}
        self.payoffs: dict[int, Payoffs] = {}
        """Those of the finished positions whose steps have been asked for."""

    def __len__(self) -> int:
        return len(self._positions)

    def steps(self, number: int) -> list[Step]:
        """The moves that are played with a chance above 0. None at all if the game is over."""
        if number not in self._steps and self._tree:
            moves = self._tree.moves(node := self._positions[number])
            self._steps[number] = [Step(p, reward, self._number(child, number)) for p, reward, child in moves]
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

    def _find_steps(self, number: int) -> list[Step]:
        position, rules = self._positions[number], self.rules
        stage = rules.stage(*position)
        if stage.mover == FINISHED_NODE:
            self.payoffs[number] = stage.payoffs or rules.nothing
            return []
        chances: Any = stage.probabilities or (
            (1,) if len(stage.moves) == 1 else self._choices(number).chances
        )
        if chances[0] is None:
            raise UnsupportedError(
                f"The solution has no single way to play at the state {brief(position.state)}. "
                "Choose the strategies with --fix."
            )
        if stage.probabilities and is_symbolic([chances]):
            raise UnsupportedError("Play cannot be followed with symbols for probabilities. Give numbers.")
        return [
            Step(
                chance,
                rules.scored_by(position.state, stage.moves[place], stage.mover),
                self._number(rules.play(position, stage.moves[place]), number),
            )
            for place, chance in enumerate(chances)
            if chance
        ]

    def _number(self, position: Position | int, before: int) -> int:
        number = self._numbers.setdefault(position, len(self))
        if number == len(self):
            self._positions.append(position)
            self._tables.append(self._tables[before])
            check_size(len(self) // self.rules.players, self._most_states)
        return number

"""The positions that a solution's strategies lead to, found as they are needed."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from gamesolve.errors import UnsupportedError
from gamesolve.graph.limits import check_size
from gamesolve.progress import report_progress
from gamesolve.results.choices import Choices
from gamesolve.results.positions import finish_chance, knows_only_winner, line_to, table_of, tree_node
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming, brief
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact, Number, Payoffs
from gamesolve.rules.probabilities import is_symbolic
from gamesolve.rules.protocol import AnyState
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode


class Transition(NamedTuple):
    chance: Number
    reward: Payoffs
    discount: Exact
    target: int


class BestPlay(ABC):
    """Positions are numbered as they are met, from the solution's own, 0. Chance follows the rules alone."""

    def __init__(self, solution: Solution, root: Hashable) -> None:
        if solution.value is None and finish_chance(solution) < 1:
            raise UnsupportedError("Play from here can fail to finish, and has no value to bear out.")
        self.line, self._table = line_to(solution), table_of(solution)
        self.rules = self._table.problem.rules
        self._places: list[Any] = [root]
        """Positions, or nodes of a tree."""
        self._numbers = {root: 0}
        self._steps: dict[int, list[Transition]] = {}
        self.payoffs: dict[int, Payoffs] = {}
        """Those of the finished positions whose steps have been asked for."""

    def __len__(self) -> int:
        return len(self._places)

    def steps(self, number: int) -> list[Transition]:
        """The moves that are played with a chance above 0. None at all if the game is over."""
        if number not in self._steps:
            self._steps[number] = list(self._find_steps(number))
        return self._steps[number]

    def every_position(self) -> Iterator[list[Transition]]:
        """The steps of each position that play can reach, in order."""
        for number, _ in enumerate(self._places):  # which grows as they are found
            yield self.steps(number)
            if not number % 1024:
                report_progress("Following play", number)

    @abstractmethod
    def state(self, number: int) -> AnyState: ...

    @abstractmethod
    def evaluation(self, number: int) -> Evaluation: ...

    @abstractmethod
    def _find_steps(self, number: int) -> Iterator[Transition]:
        """At a finished position there are none, and its payoffs are noted."""

    def _number(self, place: Hashable) -> int:
        number = self._numbers.setdefault(place, len(self))
        if number == len(self):
            self._places.append(place)
            check_size(len(self) // self.rules.players, self._table.problem.settings.max_states)
        return number


class _ByRules(BestPlay):
    def __init__(self, solution: Solution) -> None:
        super().__init__(solution, line_to(solution).position)
        self._tables = {0: self._table}
        """For each position, the likeliest table to hold it: that of the one before."""

    def state(self, number: int) -> AnyState:
        state: AnyState = self._places[number].state
        return state

    def evaluation(self, number: int) -> Evaluation:
        return self._choices(number).evaluation

    def _choices(self, number: int) -> Choices:
        line = Line(self._places[number], None, self.rules.nothing)
        self._tables[number], evaluation = self._tables[number].look_up(line)
        return Choices(self._tables[number], line, evaluation)

    def _find_steps(self, number: int) -> Iterator[Transition]:
        position, rules = self._places[number], self.rules
        with blaming(position.state):
            stage = rules.stage(*position)
            if stage.mover == FINISHED_NODE:
                self.payoffs[number] = stage.payoffs or rules.nothing
                return
            if stage.probabilities and is_symbolic([stage.probabilities]):
                raise UnsupportedError(
                    "Play cannot be followed with symbols for probabilities. Give numbers."
                )
            chances = stage.probabilities or (
                (1,) if len(stage.moves) == 1 else _played(self._choices(number))
            )
            for place, chance in enumerate(chances):
                if chance:
                    following = rules.play(position, move := stage.moves[place])
                    reward = rules.scored_by(position.state, move, stage.mover)
                    discount = rules.discount_on(position, move, following)
                    self._tables.setdefault(target := self._number(following), self._tables[number])
                    yield Transition(chance, reward, discount, target)


class _AlongTree(BestPlay):
    """Play follows the first equilibrium, which is the one that `behaviour` gives."""

    def __init__(self, solution: Solution, start: "TreeNode") -> None:
        solved, root = start.solved, start.number
        super().__init__(solution, root)
        self._tree, self._outlook = solved.tree, solved.outlooks[0]
        sets = self._tree.choosing_at(root)
        if sets and len(sets[0].members) > 1:
            raise UnsupportedError(
                "The figures here are what the mover expects, who cannot tell this history from others, so "
                "play from it would not bear them out. Leave out --after."
            )

    def state(self, number: int) -> AnyState:
        state: AnyState = self._tree.forks[self._places[number]].position.state
        return state

    def evaluation(self, number: int) -> Evaluation:
        """A node has no value that every seat would agree on, and play in a tree always ends."""
        return Evaluation(value=None, endless_probability=0)

    def _find_steps(self, number: int) -> Iterator[Transition]:
        from gamesolve.solvers.trees.rationals import fraction

        tree, node, chances_at = self._tree, self._places[number], cache(self._outlook.chances)
        if not tree.children[node]:
            self.payoffs[number] = tree.forks[node].payoffs
        for parts, child in tree.whole_moves(node):
            if chance := prod(chances_at(part)[place] for part, place in parts):
                fork, place = tree.forks[parts[-1][0]], parts[-1][1]
                reward = fork.rewards[place] if fork.rewards else self.rules.nothing
                yield Transition(fraction(chance), reward, fork.discount_on(place), self._number(child))


def best_play_of(solution: Solution) -> BestPlay:
    if knows_only_winner(solution):
        raise UnsupportedError("That needs best play, and only who wins was proved. Leave out --winner-only.")
    return _AlongTree(solution, node) if (node := tree_node(solution)) else _ByRules(solution)


def _played(choices: Choices) -> Sequence[Number]:
    if choices.chances[0] is None:
        raise UnsupportedError(
            f"The solution has no single way to play at the state {brief(choices.line.position.state)}. "
            "Choose the strategies with --fix."
        )
    return choices.chances

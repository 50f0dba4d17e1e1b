"""The answer: who wins from a position, how, and why."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from sys import float_info
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from gamesolve.errors import GameSolveError
from gamesolve.plugins import name_of
from gamesolve.results.best_line import BestLine, best_line
from gamesolve.results.choices import MOST_LISTED_MOVES, Choices
from gamesolve.results.commentary import Commentary
from gamesolve.results.display import view
from gamesolve.results.fixed_seats import fixed_seats, gains_by_leaving
from gamesolve.results.records import (
    Behaviour,
    Equilibrium,
    Figure,
    Figures,
    FixedSeat,
    MoveValue,
    PositionRow,
    Strategies,
)
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.parameters import values_of
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS, AnyMove, Turn
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE
from gamesolve.solvers.evaluation import Evaluation, Numbers, worth

if TYPE_CHECKING:
    from gamesolve.solvers.conway.game_value import GameValue


def solution_at(table: Table, line: Line) -> "Solution":
    return Solution(Choices.at(table, line))


@frozen(eq=False, repr=False, slots=False)
class Solution:
    """What best play comes to from one position. Figures are Fractions if `exact`, else floats."""

    _choices: Choices = field(alias="choices")

    @property
    def rules(self) -> Any:
        """The game object that was solved."""
        return self._table.problem.game

    @property
    def game(self) -> str:
        """The game's registered name, else that of its class."""
        return name_of(self.rules)

    @property
    def parameters(self) -> Mapping[str, Any]:
        """The values that the game was made with, by field."""
        return values_of(self.rules)

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._table.problem.rules.players

    @property
    def solver(self) -> str:
        """The name of the solver that answered."""
        return self._table.solver

    @property
    def states(self) -> int | None:
        """How many distinct states were met, finished ones included; None if they were not listed."""
        return self._table.answers.states

    @property
    def compiled(self) -> bool:
        """Whether the rules ran as machine code."""
        return self._table.answers.compiled

    @property
    def exact(self) -> bool:
        """Whether the figures are exact Fractions. If not they are floats, and `error` bounds them."""
        return self._table.is_exact

    @cached_property
    def error(self) -> float | None:
        """A bound on the error of values, probabilities and means; relative, for those above 1."""
        if self.exact:
            return None
        error, future = self._table.answers.error or 0.0, self._choices.evaluation.value
        if future and self.value and any(self._line.scored):
            # Points already scored may cancel most of a value, and none of its error.
            error *= max(
                1.0, *(max(1, a, -a) / max(1, b, -b) for a, b in zip(future, self.value, strict=True))
            )
            error += 2 * float_info.epsilon
        return float(error if self._table.numbers_exact else error + float_info.epsilon)

    @property
    def state(self) -> Any:
        """The state that this solution speaks of. One that can change is a copy of the caller's own."""
        return self._table.free_rules.own_copy(self._line.position.state)

    @property
    def seat(self) -> int | None:
        """The seat that is next in rotation, at a finished state too; None in a game with `turn`."""
        return self._line.position.seat

    @property
    def seats_alike(self) -> bool:
        """Whether seats rotate and a state's answer is the same for whoever is to move."""
        return self._table.answers.seats_alike

    @property
    def history(self) -> tuple[str, ...] | None:
        """The labels of the moves that led here; None if the position came from `at`."""
        return self._line.labels

    @property
    def finished(self) -> bool:
        """Whether the game is over here."""
        return self._choices.stage.mover == FINISHED_NODE

    @property
    def to_move(self) -> Turn | None:
        """A seat, `CHANCE` or `SIMULTANEOUS`; None when the game is over."""
        mover = self._choices.stage.mover
        return {CHANCE_NODE: CHANCE, SIMULTANEOUS_NODE: SIMULTANEOUS, FINISHED_NODE: None}.get(mover, mover)

    @property
    def value(self) -> Figures | None:
        """Each seat's expected payoff, with the points already scored; None if there is no single value."""
        return self._choices.in_all(self._choices.evaluation.value)

    @property
    def winner(self) -> int | None:
        """The seat that is certain to end alone on top, if there is one."""
        return self._standings.winner

    @property
    def plies(self) -> int | None:
        """How many moves best play lasts; None if that is endless or random."""
        return self._choices.evaluation.plies

    @property
    def win_probability(self) -> Figures | None:
        """For each seat, the chance of ending alone on top; for a lone player, above 0."""
        return self._table.figures(self._standings.win_probability)

    @property
    def loss_probability(self) -> Figures | None:
        """For each seat, the chance of ending alone at the bottom; for a lone player, below 0."""
        return self._table.figures(self._standings.loss_probability)

    @property
    def tie_probability(self) -> Figure | None:
        """The chance that play ends with the top shared; for a lone player, with 0."""
        return self._table.figure_if_any(self._standings.tie_probability)

    @property
    def endless_probability(self) -> Figure | None:
        """The chance that play never ends."""
        return self._table.figure_if_any(self._choices.evaluation.endless_probability)

    @property
    def expected_moves(self) -> Figure | None:
        """The mean length of play, chance's moves included; None if it is infinite or unknown."""
        return self._table.figure_if_any(self._choices.evaluation.expected_moves)

    @cached_property
    def moves(self) -> tuple[MoveValue, ...] | None:
        """Each legal move, or each that a fixed seat plays. None if there are too many to list."""
        choices = self._choices
        if len(choices.stage.moves) > MOST_LISTED_MOVES:
            return None
        rank_of = {place: rank for rank, places in enumerate(choices.ranks or ()) for place in places}
        return tuple(
            MoveValue(
                move=self._table.free_rules.own_copy(move),
                label=label,
                value=self._choices.in_all(prospect.value),
                plies=prospect.plies,
                probability=self._table.figure_if_any(chance),
                rank=rank_of.get(place),
            )
            for place, (move, label, prospect, chance) in enumerate(
                zip(choices.stage.moves, choices.labels, choices.prospects, choices.chances, strict=True)
            )
        )

    @cached_property
    def best_moves(self) -> tuple[Any, ...] | None:
        """Every move that keeps the mover's value, the best first; None unless one seat chooses."""
        return self._best_moves and tuple(map(self._table.free_rules.own_copy, self._best_moves))

    @cached_property
    def _best_moves(self) -> tuple[AnyMove, ...] | None:
        ranks, moves = self._choices.ranks, self._choices.stage.moves
        return None if ranks is None else tuple(moves[place] for rank in ranks for place in rank)

    @cached_property
    def best_labels(self) -> tuple[str, ...] | None:
        """The labels of `best_moves`."""
        return None if self._best_moves is None else self._choices.labels_of(self._best_moves)

    @property
    def line(self) -> tuple[str, ...]:
        """The labels of best play from here, up to the end, a chance or simultaneous state, or a repeat."""
        return tuple(ply.label for ply in self._best_line.plies)

    @cached_property
    def options(self) -> tuple[tuple[str, ...], ...] | None:
        """At a simultaneous state, the labels of each seat's own moves."""
        return tuple(map(self._choices.labels_of, self._choices.stage.options)) or None

    @cached_property
    def strategies(self) -> Strategies | None:
        """For each seat, the probability of each move that it plays here, by label."""
        return None if self._choices.mixes is None else self._choices.strategies(self._choices.mixes)

    @cached_property
    def equilibria(self) -> tuple[Equilibrium, ...] | None:
        """The Nash equilibria found, in a one-shot game or a tree that is not for one, or two opposed."""
        if (listed := self._choices.evaluation.equilibria) is None:
            return None
        found = (
            Equilibrium(strategies=self._choices.strategies(mixes), value=self._choices.in_all(value) or ())
            for mixes, value in listed
        )
        node = self._choices.tree_node
        return tuple(node.in_full(each, number) if node else each for number, each in enumerate(found))

    @property
    def equilibria_complete(self) -> bool | None:
        """Whether `equilibria` holds every extreme equilibrium."""
        return self._choices.evaluation.equilibria_complete

    @property
    def information_sets(self) -> tuple[int, ...] | None:
        """In a game with `observe`, or a tree: how many each seat has, those with a single move included."""
        node = self._choices.tree_node
        return None if node is None else tuple(map(len, node.tree.sets))

    @cached_property
    def behaviour(self) -> Behaviour | None:
        """There too: each seat's strategy for the whole game, in the solution or the first equilibrium."""
        node = self._choices.tree_node
        return None if node is None else node.behaviour(0)

    @cached_property
    def regret(self) -> Figures | None:
        """What each seat's best reply would gain, found apart from the solver.

        It is given in a tree, for rivals solved in floats who are not two opposed, and with every seat fixed.
        """
        if node := self._choices.tree_node:
            return tuple(node.figures(node.solved.equilibria[0].regret))
        if not isinstance(gains := self._gains_by_leaving, tuple):
            # A graph does not hold a fixed seat's other moves.
            return None if self._table.policies else self._table.figures(self._choices.evaluation.regret)
        # A best reply may have needed floats where the policies did not.
        return tuple(map(float if float in map(type, gains) else self._table.figure, gains))

    @property
    def grundy(self) -> int | None:
        """The Sprague-Grundy value, in an acyclic, impartial game for two that the last mover wins."""
        return self._choices.grundy

    @cached_property
    def game_value(self) -> "GameValue | None":
        """Conway's value of the position, in a partizan game that has one."""
        return self._commentary.game_value()

    @property
    def fixed_policies(self) -> Mapping[int, str]:
        """The name of each fixed seat's policy, in the order of the seats."""
        return dict(sorted(self._table.policies.items()))

    @cached_property
    def fixed(self) -> tuple[FixedSeat, ...] | None:
        """The seats held to a policy, and what that costs each. This solves the game again, unfixed."""
        return fixed_seats(self._choices) if self._table.policies else None

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Sentences that qualify the answer."""
        return self._commentary.notes(self)

    @cached_property
    def details(self) -> Mapping[str, Any]:
        """What the solver and the game add to the answer, by name."""
        return MappingProxyType(self._commentary.details(self))

    @cached_property
    def explanation(self) -> tuple[str, ...]:
        """Why the answer is what it is, in paragraphs."""
        return self._commentary.explanation(self)

    def after(self, *moves: Any) -> "Solution":
        """The solution where these moves, or labels, lead. What they score is added to the value."""
        if len(moves) == 1 and isinstance(moves[0], MoveValue):
            return solution_at(
                self._table, self._choices.line_after(self._choices.held(moves[0]), moves[0].label)
            )
        return solution_at(self._table, follow(self._table.free_rules, self._line, moves))

    def at(self, state: Any, seat: int | None = None) -> "Solution":
        """The solution at any state, counting future payoffs only. `seat` is the one to move."""
        table = self._table
        return solution_at(table, Line(table.position_of(state, seat), None, table.problem.rules.nothing))

    def positions(
        self,
        *,
        result: str | None = None,
        plies: int | None = None,
        unique: bool = False,
        to_move: int | str | None = None,
        sort: str | None = None,
        reverse: bool = False,
        limit: int | None = None,
    ) -> Iterator[PositionRow]:
        """A row for each unfinished position that play can reach from here, the nearest first.

        `result` is the mover's: "win", "loss", "tie" or "draw", which is endless play. `unique` keeps those
        with one best move; with `plies`, one that does it in so many. `sort` is "plies", "value" or "state".
        """
        from gamesolve.results.listing import Listing

        return Listing(self._table, self._line).rows(
            result=result,
            plies=plies,
            unique=unique,
            to_move=to_move,
            sort=sort,
            reverse=reverse,
            limit=limit,
        )

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return view("solution_dict")(self)

    def working(self, form: str = "text") -> str:
        """The steps that a student would write, as "text", as "markdown" or as a "latex" document."""
        return view("working_text")(self, form)

    def write(self, path: str | os.PathLike[str], *, working: bool = False) -> None:
        """Write the answer as .txt, .md, .tex or .json; with `working`, the steps too."""
        view("write_answer")(self, path, working)

    def __str__(self) -> str:
        return view("solution_text")(self)

    def __repr__(self) -> str:
        return f"<Solution of {self.game}: {view('headline')(self)}>"

    def _repr_html_(self) -> str:
        return view("notebook_html")(self)

    @property
    def _table(self) -> Table:
        return self._choices.table

    @property
    def _line(self) -> Line:
        return self._choices.line

    @cached_property
    def _best_line(self) -> BestLine:
        return best_line(self._choices)

    @cached_property
    def _commentary(self) -> Commentary:
        return Commentary(self._choices)

    @cached_property
    def _gains_by_leaving(self) -> Numbers | GameSolveError | None:
        """With every seat fixed: the regret, or why it is not known."""
        try:
            return gains_by_leaving(self._choices)
        except GameSolveError as error:
            return error

    @cached_property
    def _standings(self) -> Evaluation:
        """Who ends on top. With rewards that hangs on the score so far, so it is known only for sure play."""
        evaluation = self._choices.evaluation
        if not self._table.problem.rules.reward or evaluation.endless_probability == 1:
            return evaluation
        if evaluation.certain and evaluation.value:
            return Evaluation.sure(worth(self._line.scored, self._line.weight, evaluation.value), None)
        return evaluation if self._table.answers.evaluate_line else Evaluation(value=None)

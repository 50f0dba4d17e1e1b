"""What kind of payoffs a game has, which settles whether anyone can be said to win.

It is found from the whole game, with no seat fixed, so that every position is spoken of in the same terms.
The solver's graph is used if it covers that, and a small game is explored. Of a large one there is only what
was solved, what its source shows, and a sample. A sample can prove that nobody wins, but never that someone
does: that takes one of the others, or else is said only of a position whose own value bears it out.
No value hangs on the answer: only words do, and the ranks of moves that pay alike.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from enum import StrEnum
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Final
from weakref import WeakKeyDictionary

from attrs import Factory, define, evolve, frozen

from gamesolve.errors import GameSolveError
from gamesolve.graph.explorer import explore
from gamesolve.graph.graph import Graph
from gamesolve.results.records import Figures
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.payoff_table import PayoffTable, written_table
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import CHANCE_NODE, Rulebook
from gamesolve.solvers.evaluation import Evaluation, Numbers, standing

if TYPE_CHECKING:
    from gamesolve.graph.trees.tree import Tree
    from gamesolve.rules.endings import WrittenEndings

_MOST_EXPLORED: Final = 3000
_MOST_SAMPLED_MOVES: Final = 4000
_LONGEST_PLAY: Final = 500


class PayoffKind(StrEnum):
    WIN_OR_LOSE = "win or lose"
    """Every ending is a plain win, loss or tie."""
    POINTS = "points"
    """Two players share a constant total, and whoever gets more wins."""
    PUZZLE = "puzzle"
    """One player, no chance, and a goal that is reached or not."""
    UTILITIES = "utilities"
    """Each player's payoffs are on a scale of their own, so it means nothing to compare them."""


@frozen
class Scoring:
    kind: PayoffKind
    opposed: bool
    """There is one player, or two who share a constant total."""
    has_cycle: Callable[[], bool] = lambda: False
    is_proved: bool = True
    """False where only a sample says that the game is won or lost, so that some position may not be."""

    def kind_at(self, value: Figures | None, chances_tell_value: bool) -> PayoffKind:
        """The kind in whose terms a position of this value can be spoken of."""
        is_borne_out = chances_tell_value or (value and is_win_or_lose([tuple(value)], len(value)))
        return self.kind if self.is_proved or is_borne_out else PayoffKind.UTILITIES

    @property
    def is_race(self) -> bool:
        """Whether a faster win, or a slower loss, is the better move."""
        return self.opposed and self.kind in (PayoffKind.WIN_OR_LOSE, PayoffKind.PUZZLE)


@define
class _Evidence:
    """What is known of how a game pays."""

    endings: set[Payoffs] = Factory(set)
    constant_sum: bool = True
    rewards: bool = False
    chance: bool = False
    seats_alike: bool = False
    has_cycle: Callable[[], bool] = lambda: False

    def add_endings(self, endings: Iterable[Payoffs]) -> None:
        self.endings.update(endings)
        self.constant_sum &= self.rewards or len(set(map(sum, self.endings))) <= 1


_known: WeakKeyDictionary[Rulebook, Scoring] = WeakKeyDictionary()


def scoring_of(table: Table) -> Scoring:
    """The same for all the tables of one solve."""
    if table.free_rules not in _known:
        _known[table.free_rules] = _find(table)
    return _known[table.free_rules]


def remember_scoring(table: Table, scoring: Scoring) -> None:
    """For a saved table, which has lost the graph that showed it."""
    _known[table.free_rules] = scoring


def kind_of_rules(game: AnyGame) -> PayoffKind:
    """For a game that was not solved, and whose figures are themselves from a sample of plays."""
    rules = Rulebook(game)
    try:
        evidence = _from_graph(explore(rules, Line.from_start(rules), merge=True, max_states=_MOST_EXPLORED))
    except GameSolveError:
        evidence = _from_random_plays(rules)
        evidence.add_endings(_written_endings(rules).written or ())
    return _classify(evidence, rules.players).kind


def _find(table: Table) -> Scoring:
    if table.answers.tree:
        return _of_tree(table.answers.tree.tree)
    # Rules of its own, so that a float met here does not mark the solution inexact.
    problem, rules = table.problem, Rulebook(table.free_rules.game)
    if (payoffs := written_table(rules.game)) is not None:
        return _of_payoff_table(payoffs)
    graph: Graph | None = problem.exploration.whole_graph
    if graph is not None and problem.line.labels == () and not problem.rules.fixed_policies:
        return _classify(_from_graph(graph), rules.players)
    graph = table.answers.graph if graph is None else graph
    if plain := _of_plain_game(table, rules, graph):
        return plain
    try:
        whole = explore(rules, Line.from_start(rules), merge=True, max_states=_MOST_EXPLORED)
    except GameSolveError:
        return _of_large_game(table, rules, graph)
    return _classify(_from_graph(whole), rules.players)


def _of_plain_game(table: Table, rules: Rulebook, graph: Graph | None) -> Scoring | None:
    """The usual case, a game that is simply won or lost, which is worth telling without exploring it."""
    if rules.players == 1 or rules.reward:
        return None
    scoring = Scoring(PayoffKind.WIN_OR_LOSE, rules.players == 2, _cycle_test(table, graph))
    if not rules.outcome:
        return scoring
    if table.answers.states is not None and table.answers.states <= _MOST_EXPLORED:
        return None
    if graph is not None:
        return scoring if _are_wins_or_ties(graph.payoff_table) else None
    if (written := _written_endings(rules).written) is not None:
        return scoring if _are_wins_or_ties(written) else None
    ending = _sure_ending(table.answers.evaluate(table.problem.root), rules)
    return evolve(scoring, is_proved=False) if ending and _is_win(ending) else None


def _of_large_game(table: Table, rules: Rulebook, graph: Graph | None) -> Scoring:
    evidence, source = _from_random_plays(rules), _written_endings(rules)
    root = table.answers.evaluate(table.problem.root)
    evidence.has_cycle = _cycle_test(table, graph)
    evidence.constant_sum &= root is None or root.equilibria is None
    evidence.add_endings(filter(None, [_sure_ending(root, rules)]))
    if graph is not None:
        evidence.rewards |= graph.has_rewards
        evidence.add_endings(graph.payoff_table)
        evidence.constant_sum &= graph.totals is not None
        evidence.chance |= graph.has_chance and not table.problem.rules.fixed_policies
        return _classify(evidence, rules.players)
    evidence.rewards |= bool(rules.reward)
    evidence.add_endings(source.written or ())
    scoring = _classify(evidence, rules.players)
    # Layers take only opposed players. A search that could not prove that much says so in its headline.
    is_opposed = (
        source.is_zero_sum
        or (source.written is not None and not rules.reward)
        or table.answers.layers is not None
        or (table.scope.one_position and root is not None and root.value is not None)
    )
    if scoring.kind is PayoffKind.POINTS:
        return scoring if is_opposed else evolve(scoring, kind=PayoffKind.UTILITIES, opposed=False)
    return evolve(scoring, is_proved=scoring.kind is PayoffKind.UTILITIES or source.written is not None)


def _written_endings(rules: Rulebook) -> "WrittenEndings":
    # Only a large game needs its source read, so a small one does not wait for this import.
    from gamesolve.rules.endings import written_endings

    return written_endings(rules)


def _cycle_test(table: Table, graph: Graph | None) -> Callable[[], bool]:
    """Unless what was solved is known to have no cycle, it may have one."""
    if graph is not None:
        return lambda: graph.order is None
    layers = table.answers.layers
    may_cycle = layers is None or layers(None).may_cycle
    return lambda: may_cycle


def _sure_ending(root: Evaluation | None, rules: Rulebook) -> Payoffs | None:
    """The payoffs that best play is known to end with, unless they are all 0, which fits any kind."""
    is_known = root and root.certain and not rules.reward and rules.discount == 1
    value = root.value if root and is_known else None
    return tuple(Fraction(each) for each in value) if value and any(value) else None


def _of_tree(tree: "Tree") -> Scoring:
    """Where much is hidden, the stakes matter and not who ends on top; and nothing is a puzzle."""
    endings = {fork.payoffs for fork in tree.forks if not fork.labels}
    plain = not any(fork.rewards for fork in tree.forks) and is_win_or_lose(endings, tree.players)
    opposed = tree.players == 1 or tree.is_opposed
    return Scoring(PayoffKind.WIN_OR_LOSE if plain and opposed else PayoffKind.UTILITIES, opposed)


def _classify(evidence: _Evidence, players: int) -> Scoring:
    opposed = players == 1 or (players == 2 and evidence.constant_sum)
    if not evidence.rewards and is_win_or_lose(evidence.endings, players):
        kind = PayoffKind.PUZZLE if players == 1 and not evidence.chance else PayoffKind.WIN_OR_LOSE
    elif players == 2 and opposed and (evidence.rewards or _is_a_contest(evidence)):
        kind = PayoffKind.POINTS
    else:
        kind = PayoffKind.UTILITIES
    return Scoring(kind, opposed, evidence.has_cycle)


def is_win_or_lose(endings: Collection[Numbers], players: int) -> bool:
    """Whether the endings are all on one of the usual scales: 1 and -1, a prize of 1, or a forfeit of 1."""
    decided = [ending for ending in endings if any(ending)]
    if players == 1 or not decided:
        return all(ending in ((1,), (-1,)) for ending in decided)
    if all(standing(ending) == (None, None) for ending in decided):
        return False
    return all(map(_is_win, decided)) or any(
        all(_is_shared(ending, prize) for ending in decided) for prize in (1, -1)
    )


def _is_win(payoffs: Collection[object]) -> bool:
    return set(payoffs) == {1, -1}


def _are_wins_or_ties(endings: Iterable[Payoffs]) -> bool:
    return all(_is_win(ending) or not any(ending) for ending in endings)


def _is_shared(ending: Numbers, prize: int) -> bool:
    shares = list(filter(None, ending))
    return set(shares) == {Fraction(prize, len(shares))}


def _is_a_contest(evidence: _Evidence) -> bool:
    """False where the total is not 0 and one seat is ahead however play goes, so that being so is no feat."""
    endings = evidence.endings
    return evidence.seats_alike or not any(map(sum, endings)) or len(set(map(standing, endings))) > 1


def _from_graph(graph: Graph) -> _Evidence:
    return _Evidence(
        endings=set(graph.payoff_table),
        constant_sum=graph.totals is not None,
        rewards=graph.has_rewards,
        chance=graph.players == 1 and graph.has_chance,
        seats_alike=graph.merged,
        has_cycle=lambda: graph.order is None,
    )


def _of_payoff_table(table: PayoffTable) -> Scoring:
    cells: Iterable[int] = range(table.cells)
    if table.cells > _MOST_EXPLORED:
        cells = Random(0).sample(range(table.cells), _MOST_EXPLORED)
    evidence = _Evidence(endings=set(map(table.payoffs, cells)), constant_sum=table.total is not None)
    scoring = _classify(evidence, len(table.shape))
    if table.cells <= _MOST_EXPLORED or scoring.kind in (PayoffKind.POINTS, PayoffKind.UTILITIES):
        return scoring
    # That every cell is a plain win, loss or tie, no sample can show.
    different = set(zip(*table.wholes, strict=True))
    evidence.endings = {tuple(Fraction(each, table.denominator) for each in cell) for cell in different}
    return _classify(evidence, len(table.shape))


def _from_random_plays(rules: Rulebook) -> _Evidence:
    evidence, dice = _Evidence(), Random(0)
    totals: set[Exact] = set()
    moves_left, zero_sum_rewards = _MOST_SAMPLED_MOVES, True
    with suppress(Exception):
        while moves_left > 0:
            line = Line(rules.start(), None, rules.nothing)
            for _ in range(_LONGEST_PLAY):
                moves_left -= 1
                stage = rules.stage(*line.position)
                if stage.payoffs is not None:
                    evidence.endings.add(stage.payoffs)
                    totals.add(sum(line.scored) + line.weight * sum(stage.payoffs))
                    break
                line = line.extended(rules, stage.mover, dice.choice(stage.moves), "")
                evidence.chance |= stage.mover == CHANCE_NODE
                evidence.rewards |= any(line.scored)
                zero_sum_rewards &= not sum(line.scored)
    evidence.constant_sum = len(totals) == 1 if totals else zero_sum_rewards
    return evidence

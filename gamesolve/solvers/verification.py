"""Holding what a solve took on trust against the plain rules: merged states, parts and shortcuts.

A small game is tested at every merger. For plain states the explorer's census has done that already. If they
hold sets, each is asked again in another order. Any other game is played through once more, with nothing
merged that differs inside, so a symmetry costs as much as a solve without it. A larger game is sampled.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice
from math import isclose
from time import process_time
from typing import Final

from gamesolve.collector import collector_paused
from gamesolve.errors import GameSolveError
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.blame import Fault, blame
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.census import SMALL_GAME, may_hide
from gamesolve.rules.checks.merges import Merges
from gamesolve.rules.checks.quick import is_one_of_many
from gamesolve.rules.checks.snapshot import vector_text
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.lines import Line
from gamesolve.rules.mutable.anatomy import hides_a_field
from gamesolve.rules.mutable.seam import refuse_changing
from gamesolve.rules.payoff_table import written_table
from gamesolve.rules.plays import Visit, nearest, random_plays
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import FINISHED_NODE, Rulebook, Stage
from gamesolve.rules.source import is_bundled
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem, Settings, Solver, StateWithLine

_SHARE_OF_TIME, _MOST_SECONDS = 0.03, 1
_SHORT_PLAY, _LONG_PLAY = 1000, 100_000
"""In moves."""

# For merged states.
_LEAST_SAMPLE, _MOVES_EACH = 200, 5
"""In states, and in moves for each of them. A wide game is tested at fewer."""
_UNMERGED = 20
"""How many times larger a game may be with nothing merged."""
_SECONDS_FOR_WHOLE, _SECONDS_IF_HURRIED = 3, 0.1
"""And as many again for each second of the solve."""
_STATES_LOOKED_AT, _FOLLOWED_FOR_SUSPECTS = 100, 300

# For parts.
_SMALL_SUM: Final = 2000
"""In moves."""
_PLAYS_FOR_PARTS, _LAST_STATES, _STATES_ON_THE_WAY = 8, 20, 8

# For shortcuts.
_ENDGAMES, _ENDGAME_MOVES = 2, 500
_POSITIONS_BEFORE_ENDGAME, _MOST_MOVES_COMPARED = 30, 30
_NUMBERS: Final = (int, float, Fraction)
"""A value may also be a formula."""
_FLOAT_SLACK: Final = 1e-9


def check_merges(problem: Problem, answers: Answers, seconds: float) -> None:
    """Test `canonical` and the equality of states, after a solve that took so long."""
    if is_bundled(problem.game):
        return
    # Rules of its own, so that a float met here does not mark the solution inexact.
    rules, root = problem.rules.variant(symmetry=bool(problem.rules.canonical)), problem.root
    states, graph = _some_states(rules, root, answers), answers.graph
    if not rules.seam:
        refuse_changing(problem.game, states)
    if graph and graph.census and not graph.census.has_sets:
        return
    merges = Merges(Walk(rules, root, problem.line.labels or ()))
    hides = may_hide(states)
    # A look a few moves ahead says nothing of the size. Arrays and lists of numbers have little to hide.
    is_hurried = problem.settings.within is not None or (rules.seam and not rules.canonical and not hides)
    allowed = (_SECONDS_IF_HURRIED if is_hurried else _SECONDS_FOR_WHOLE) * (1 + seconds)
    with collector_paused():
        is_whole = _test_every_merger(merges, answers, states, allowed)
    if hides or (rules.canonical and not is_whole):
        deadline = process_time() + min(seconds * _SHARE_OF_TIME, _MOST_SECONDS)
        plays = random_plays(rules, root, _SHORT_PLAY, seed=1)
        budget = Budget(min(_LEAST_SAMPLE, answers.states or _LEAST_SAMPLE), _MOVES_EACH, _MOST_SECONDS)
        while budget or process_time() < deadline:
            merges.along(next(plays), budget)
        length = _length(problem, answers) if rules.canonical or merges.met_look_alikes else 0
        if length > _SHORT_PLAY:
            merges.along(next(random_plays(rules, root, length)), Budget(length, seconds=_MOST_SECONDS))
    if merges.symmetry.settle(_FOLLOWED_FOR_SUSPECTS) and answers.states and answers.error is None:
        merges.symmetry.compare_values(lambda position: _worth(problem.rules, answers.evaluate(position)))


def _test_every_merger(merges: Merges, answers: Answers, states: list[AnyState], seconds: float) -> bool:
    """False if the game is too large for that. `states` are a sample."""
    graph, most = answers.graph, SMALL_GAME
    if graph and graph.census and _ignores_order(merges, graph):
        return True
    # Such an equality is the author's own claim, and what Python has listed once it can list again.
    if graph and not answers.compiled and any(map(hides_a_field, states)):
        most = max(most, len(graph))
    # A solver that lists no states does not say whether the game is small, so the test finds out.
    may_fit = answers.states <= most if answers.states else not is_one_of_many()
    return may_fit and merges.breadth_first(Budget(_UNMERGED * most, _MOVES_EACH, seconds), most)


def _ignores_order(merges: Merges, graph: Graph) -> bool:
    for node, mover in enumerate(graph.movers):
        listed = Stage(mover, payoffs=graph.payoffs(node) if mover == FINISHED_NODE else None)
        children = [graph.states[target] for target in graph.successors(node)]
        if not merges.ignores_order(graph.position(node), listed, children):
            return False
    return True


def _some_states(rules: Rulebook, root: Position, answers: Answers) -> list[AnyState]:
    """From all through the game, since the first may be simpler than the rest."""
    states = [visit.position.state for visit in next(random_plays(rules, root, _STATES_LOOKED_AT))]
    if graph := answers.graph:
        states += [
            graph.states[node] for node in range(len(graph))[:: -(len(graph) // _STATES_LOOKED_AT + 1)]
        ]
    return states


def _length(problem: Problem, answers: Answers) -> int:
    """Moves enough for a random play to end, judging by best play. A game that was not listed may be vast."""
    root = answers.evaluate(problem.root) if answers.states else None
    if root is None or not isinstance(root.expected_moves, _NUMBERS):
        return 0
    return int(min(4 * root.expected_moves, answers.states or 0, _LONG_PLAY))


def _worth(rules: Rulebook, evaluation: Evaluation | None) -> Hashable:
    """What any two positions with the same future must share."""
    if evaluation is None or evaluation.value is None:
        return None
    return evaluation.value, _plies_of_win(rules, evaluation)


def _plies_of_win(rules: Rulebook, evaluation: Evaluation) -> int | None:
    """Elsewhere the length of best play may hang on the order of the moves."""
    is_race = rules.rotates and rules.players <= 2 and not rules.reward and not rules.fixed_policies
    return evaluation.plies if is_race and evaluation.winner is not None else None


def states_to_test(problem: Problem, seconds: float) -> Iterator[StateWithLine]:
    """For `parts`, after a solve that took so long: states with their lines of play, the simplest first.

    They are all those of a small game. Else they are the ends of some random plays, and a few on the way.
    """
    rules, met = problem.rules.variant(), set[AnyState]()
    deadline = process_time() + min(seconds * _SHARE_OF_TIME, _MOST_SECONDS)
    plays = 1 if is_bundled(problem.game) or is_one_of_many() else _PLAYS_FOR_PARTS
    near, is_whole = nearest(Visit(rules, problem.root), _SMALL_SUM)
    for number, play in enumerate(
        [near] if is_whole else random_plays(rules, problem.root, _LONG_PLAY // 10)
    ):
        if number >= plays and process_time() > deadline:
            return
        on_the_way = play[: -_LAST_STATES : len(play) // _STATES_ON_THE_WAY + 1]
        for visit in reversed(near if is_whole else [*on_the_way, *play[-_LAST_STATES:]]):
            if visit.position.state not in met:
                met.add(visit.position.state)
                yield visit.position.state, partial(_line_to, problem, visit)


def _line_to(problem: Problem, visit: Visit) -> list[str]:
    return [*(problem.line.labels or ()), *visit.labels()]


def check_shortcut(
    problem: Problem, shortcut: Solver, answers: Answers, solve_plainly: Callable[[Problem], Answers]
) -> None:
    """Compare a shortcut's answers with the plain solve of some endgames, and with each other."""
    # A table of payoffs is the rules themselves, and would only be solved twice.
    if problem.fixed_seats or written_table(problem.game) is not None:
        return
    rules = problem.rules.variant(symmetry=False)
    # An end that is out of reach costs the whole allowance.
    steps = _SHORT_PLAY if is_bundled(shortcut) or is_one_of_many() else _LONG_PLAY
    for play in islice(random_plays(rules, problem.root, steps), _ENDGAMES):
        endgame = _endgame(play)
        settings = Settings(tie_break=problem.settings.tie_break, compiled=False)
        complaints = _against_itself(answers, play[:: len(play) // _POSITIONS_BEFORE_ENDGAME + 1])
        if endgame:
            small = Problem(rules, Line(endgame[0].position, None, rules.nothing), settings)
            with suppress(GameSolveError):
                complaints = [
                    *_against_plain_solve(answers, small, solve_plainly(small), endgame),
                    *complaints,
                ]
        for visit, complaint in complaints:
            fault = Fault(f"The shortcut {shortcut.name} {complaint}. Mend it, or have it refuse this game.")
            raise blame(fault, visit.position.state, _line_to(problem, visit))
        if not endgame:
            return


def _endgame(play: list[Visit]) -> list[Visit]:
    """All that can follow the earliest position of a play from which that is little, the nearest first."""
    found: list[Visit] = []
    for back in (1 << power for power in range(len(play).bit_length() + 1)):
        future, is_whole = nearest(play[max(len(play) - back, 0)], _ENDGAME_MOVES)
        if not is_whole:
            break
        found = future
    return found if len(found) > 1 else []


def _against_plain_solve(
    answers: Answers, small: Problem, plain: Answers, endgame: list[Visit]
) -> Iterator[tuple[Visit, str]]:
    """Where the players are not opposed, two different answers may both be right."""
    rules, margin = small.rules, (answers.error or 0) + (plain.error or 0)
    if small.merged_graph.deciders and not is_opposed(small.merged_graph):
        return
    for visit in reversed(endgame):
        claimed, true = _evaluated(answers, visit.position), _evaluated(plain, visit.position)
        if not (claimed and claimed.value and true and true.value):
            continue
        if any(_differ(one, other, margin) for one, other in zip(claimed.value, true.value, strict=False)):
            values = vector_text(claimed.value), vector_text(true.value)
            yield visit, "gives the value {}, but by the rules it is {}".format(*values)
        elif len({_plies_of_win(rules, each) for each in (claimed, true)} - {None}) > 1:
            yield (
                visit,
                f"says that best play lasts {claimed.plies} moves, but by the rules it is {true.plies}",
            )
        elif claimed.ranks and not rules.reward and rules.discount == 1:
            moves = rules.stage(*visit.position).moves
            for following in (visit.after(moves[place]) for rank in claimed.ranks for place in rank):
                after = _evaluated(plain, following.position)
                if after and after.value and _differ(after.value[0], true.value[0], margin):
                    yield visit, f"calls {following.labels()[-1]} a best move, but by the rules it is not"


def _against_itself(answers: Answers, visits: list[Visit]) -> list[tuple[Visit, str]]:
    """Whoever chooses gets what their best move leads to. That can be tested however far off the end is."""
    complaints = []
    for visit in visits:
        rules = visit.rules
        if rules.reward or rules.discount != 1:
            break
        stage = rules.stage(*visit.position)
        if stage.mover < 0 or len(stage.moves) > _MOST_MOVES_COMPARED:
            continue
        found = [_evaluated(answers, each.position) for each in (visit, *map(visit.after, stage.moves))]
        payoffs = [each.value[stage.mover] for each in found if each and each.value]
        if len(payoffs) == len(found) and _differ(payoffs[0], max(payoffs[1:]), 2 * (answers.error or 0)):
            complaint = f"gives the mover {payoffs[0]}, but {max(payoffs[1:])} after their best move"
            complaints.append((visit, complaint))
    return complaints


def _evaluated(answers: Answers, position: Position) -> Evaluation | None:
    """A shortcut need not answer for a position that nobody has asked about."""
    with suppress(Exception):
        return answers.evaluate(position)
    return None


def _differ(one: object, other: object, margin: float) -> bool:
    if not (isinstance(one, _NUMBERS) and isinstance(other, _NUMBERS)):
        return False
    if isinstance(one, float) or isinstance(other, float):
        margin += _FLOAT_SLACK
    return not isclose(one, other, rel_tol=margin, abs_tol=margin) if margin else one != other

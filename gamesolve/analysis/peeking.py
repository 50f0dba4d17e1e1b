"""Refusing a policy that uses what its seat cannot see, in a game that is played without being solved."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import isqrt
from random import Random
from typing import Any, NamedTuple

from gamesolve.analysis.playouts import Playout, Playouts, Ply
from gamesolve.errors import LimitError, RulesError, UnsupportedError
from gamesolve.graph.trees.growth import grow_tree
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.rules.policies import PolicyAnswer, any_move_alike, peeking_error
from gamesolve.rules.protocol import AnyMove, Position
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE, FixedPolicy, Rulebook, Stage
from gamesolve.solvers.trees.held import held_behaviours

_MOST_NODES = 50_000
_PLAYS_PER_DEVIATION, _MOST_RESULTS = 10, 20
_MOST_STEPS_VARIED, _RUNS_VARIED, _LONGEST_RUN = 40, 6, 3


class _Turn(NamedTuple):
    """One of a seat's turns in a play."""

    step: int
    state: object
    seen: Hashable
    label: str
    mix: Mapping[str, Number] | None
    """None in the opening, where no policy is asked."""


class PeekingTest:
    """A policy must answer alike throughout an information set.

    A small tree is tested whole, at once. Otherwise the plays that count are varied, in ways that the seat
    cannot see: two plays of a large game seldom meet in a set by themselves. That is no proof: it can miss
    a peek at something that only several moves, far apart, can change unseen.
    """

    def __init__(self, rules: Rulebook, line: Line, playouts: Playouts) -> None:
        self._rules, self._playouts, self._random = rules, playouts, Random(0)
        self._free_rules, self._observe = Rulebook(rules.game, symmetry=False), rules.hook("observe")
        self._seats = [seat for seat, policy in rules.fixed_policies.items() if _reads_the_state(policy)]
        if not self._observe or not self._seats or (not line.labels and self._passes_whole()):
            self._seats = []
        self._opening = list(self._steps_of(line.labels or ())) if self._seats else []
        self._results, self._tested = Counter[Hashable](), Counter[Hashable]()
        self._sets: dict[Hashable, int] = {}
        """A number for each information set, by its seat, what that seat last did, and what it sees."""
        self._unseen_runs: list[range] = []
        self._met: dict[int, tuple[_Turn, list[Ply]]] = {}

    def test(self, playout: Playout, numbers: Sequence[int]) -> None:
        """Test some of the plays that had one result: about 10√n of the n so far, so all of a rare one.

        Luck moves such a count by about √n. A peek that moves it as far is in about ten of those tested.
        """
        if not self._seats:
            return
        result: Hashable = playout.totals
        if result not in self._results and len(self._results) >= _MOST_RESULTS:
            result = frozenset(
                (seat, total > 0, int(total).bit_length()) for seat, total in enumerate(playout.totals)
            )
        self._results[result] += len(numbers)
        due = isqrt(_PLAYS_PER_DEVIATION**2 * self._results[result]) - self._tested[result]
        for number in numbers[:due]:
            self._tested[result] += 1
            self._playouts.one(number, play := self._opening.copy())
            for seat in self._seats:
                self._test_play(play, seat)

    def _passes_whole(self) -> bool:
        with suppress(LimitError, UnsupportedError):  # the tree is large, or play can go round in a cycle
            held_behaviours(grow_tree(self._free_rules, _MOST_NODES), self._rules.fixed_policies)
            return True
        return False

    def _steps_of(self, labels: Sequence[str]) -> Iterator[Ply]:
        rules = self._free_rules
        line = Line.from_start(rules)
        for label in labels:
            stage = rules.stage(*line.position)
            place = rules.stage_labels(line.position.state, stage).index(label)
            yield Ply(line.position, stage, stage.moves[place])
            line = line.extended(rules, stage.mover, stage.moves[place], label)

    def _test_play(self, play: list[Ply], seat: int) -> None:
        turns, last_did = list(self._turns(play, seat)), None
        for turn in turns:
            own = self._sets.setdefault((seat, last_did, turn.seen), len(self._sets))
            last_did = own, turn.label
            if turn.mix is not None:
                self._compare(seat, self._met.setdefault(own, (turn, play)), (turn, play))
        before = enumerate(play[: turns[-1].step if turns else 0])
        steps = [step for step, (_, stage, _) in before if stage.mover != seat and len(stage.moves) > 1]
        steps = self._random.sample(steps, min(len(steps), _MOST_STEPS_VARIED))
        # What is seen may be a sum of hidden moves, so that none can change alone.
        runs = [range(step, step + self._random.randint(2, _LONGEST_RUN)) for step in steps[:_RUNS_VARIED]]
        if self._unseen_runs:
            again = self._random.choices(self._unseen_runs, k=_RUNS_VARIED)
            runs += [run for run in again if run.start in steps]
        for varied in (*(range(step, step + 1) for step in steps), *runs):
            later, variation = [turn for turn in turns if turn.step >= varied.start], play[: varied.start]
            for turn, other in self._alike(play, seat, later, varied, variation):
                self._compare(seat, (turn, play), (other, variation))
                if len(varied) > 1 and varied not in self._unseen_runs:
                    self._unseen_runs.append(varied)

    def _turns(self, play: list[Ply], seat: int) -> Iterator[_Turn]:
        for step, (position, stage, move) in enumerate(play):
            if stage.mover in (seat, SIMULTANEOUS_NODE):
                with blaming(position.state):
                    (label,) = self._rules.labels(position.state, [_part(stage, move, seat)])
                    yield self._turn(step, position, stage, seat, label)

    def _turn(self, step: int, position: Position, stage: Stage, seat: int, label: str) -> _Turn:
        assert self._observe
        chances = stage.held[seat] if stage.held else stage.probabilities
        mix = chances and dict(zip(self._own_moves(position, stage, seat), chances, strict=True))
        return _Turn(step, position.state, self._observe(position.state, seat), label, mix or None)

    def _own_moves(self, position: Position, stage: Stage, seat: int) -> dict[str, AnyMove]:
        moves = stage.options[seat] if stage.options else stage.moves
        return dict(zip(self._rules.labels(position.state, moves), moves, strict=True))

    def _alike(
        self, play: list[Ply], seat: int, turns: list[_Turn], varied: range, variation: list[Ply]
    ) -> Iterator[tuple[_Turn, _Turn]]:
        """Play out a variation, pairing the seat's turns with their twins until it sees a difference."""
        position, twins = play[varied.start].position, 0
        # A variation of the opening may lead where a policy is not defined.
        with suppress(RulesError), blaming(position.state):
            for step in range(varied.start, 2 * len(play)):
                stage = (self._free_rules if step < len(self._opening) else self._rules).stage(*position)
                moves, turn = stage.moves, turns[twins]
                if stage.mover in (seat, SIMULTANEOUS_NODE):
                    twin = self._turn(step, position, stage, seat, turn.label)
                    if twin.seen != turn.seen:
                        return
                    yield turn, twin
                    twins, own = twins + 1, self._own_moves(position, stage, seat)
                    if twins == len(turns) or turn.label not in own:
                        return
                    moves = [move for move in moves if _part(stage, move, seat) == own[turn.label]]
                if not moves:
                    return
                if step < len(play) and step not in varied and play[step].move in moves:
                    move = moves[moves.index(play[step].move)]
                else:
                    move, spare = self._random.sample(moves, 2) if len(moves) > 1 else (moves[0],) * 2
                    if step == varied.start and move == play[step].move:
                        move = spare
                variation.append(Ply(position, stage, move))
                position = self._rules.play(position, move)

    def _compare(self, seat: int, *both: tuple[_Turn, list[Ply]]) -> None:
        (first, _), (second, _) = both
        if first.mix and second.mix and first.mix != second.mix:
            raise peeking_error(seat, *(self._answer(*each) for each in both))

    def _answer(self, turn: _Turn, play: list[Ply]) -> PolicyAnswer:
        labels = [
            self._rules.stage_labels(position.state, stage)[stage.moves.index(move)]
            for position, stage, move in play[: turn.step]
        ]
        return PolicyAnswer(turn.mix or {}, turn.state, labels)


def _reads_the_state(fixed_policy: FixedPolicy) -> bool:
    return fixed_policy is not any_move_alike and vars(fixed_policy).get("choice", fixed_policy) is not None


def _part(stage: Stage, move: Any, seat: int) -> object:
    return move[seat] if stage.mover == SIMULTANEOUS_NODE else move

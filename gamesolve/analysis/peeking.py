"""Refusing a policy that uses what its seat cannot see, in a game that is played without being solved."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from random import Random

from gamesolve.errors import LimitError, RulesError, UnsupportedError
from gamesolve.graph.trees.forks import Fork, Forks
from gamesolve.graph.trees.growth import grow_tree
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Number
from gamesolve.rules.policies import PolicyAnswer, any_move_alike, peeking_error
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import FINISHED_NODE, FixedPolicy, Rulebook
from gamesolve.solvers.trees.held import held_behaviours

_MOST_NODES = 50_000
_MOST_MOVES, _MOST_PLAYS, _LONGEST_PLAY, _VARIATIONS = 200_000, 500, 500, 8


def refuse_peeking(game: AnyGame, fixed_policies: Mapping[int, FixedPolicy], opening: Sequence[str]) -> None:
    """A policy must answer alike throughout an information set. A large game's sets are sampled."""
    if not hook(game, "observe") or not any(map(_reads_the_state, fixed_policies.values())):
        return
    rules = Rulebook(game, symmetry=False)
    if not opening:
        with suppress(LimitError, UnsupportedError):  # the tree is large, or play can go round in a cycle
            held_behaviours(grow_tree(rules, _MOST_NODES), fixed_policies)
            return
    _Sample(rules, fixed_policies, opening).run()


def _reads_the_state(fixed_policy: FixedPolicy) -> bool:
    return fixed_policy is not any_move_alike and vars(fixed_policy).get("choice", fixed_policy) is not None


class _Sample:
    """Random plays, and variations of each in one move. Where that move is hidden, a set is met twice."""

    def __init__(
        self, rules: Rulebook, fixed_policies: Mapping[int, FixedPolicy], opening: Sequence[str]
    ) -> None:
        self._forks, self._holdings, self._random = Forks(rules, rules.start()), fixed_policies, Random(0)
        self._opening, self._moves_seen = self._in_parts(opening), 0
        self._sets: dict[Hashable, int] = {}
        """A number for each information set, by its seat, what that seat last did, and what it sees."""
        self._answers: dict[int, PolicyAnswer] = {}

    def run(self) -> None:
        for _ in range(_MOST_PLAYS):
            played = self._play(self._opening, None)
            for _ in range(_VARIATIONS if played else 0):
                # A variation of the opening may lead where the policy is not defined.
                with suppress(RulesError):
                    self._play(played, self._random.randrange(len(played)))
            if self._moves_seen > _MOST_MOVES:
                return

    def _play(self, script: Sequence[str], varied: int | None) -> list[str]:
        """Follow the script wherever its moves are possible, but for the one that is varied."""
        fork, played, last_did = self._forks.root, list[str](), dict[int, tuple[int, str]]()
        while len(played) < len(self._opening) + _LONGEST_PLAY and self._open(fork).mover != FINISHED_NODE:
            seat, step = fork.mover, len(played)
            own = self._sets.setdefault((seat, last_did.get(seat), fork.seen), len(self._sets))
            if seat in self._holdings and step >= len(self._opening):
                mix = self._asked(fork, own, played)
            else:
                mix = dict(zip(fork.labels, fork.chances or [1] * len(fork.labels), strict=True))
            if step < len(script) and step != varied and script[step] in mix:
                label = script[step]
            else:
                (label,) = self._random.choices(list(mix), list(map(float, mix.values())))
            self._moves_seen += len(fork.labels)
            last_did[seat] = own, label
            played.append(label)
            fork = fork.following[fork.labels.index(label)]
        return played

    def _asked(self, fork: Fork, own: int, played: Sequence[str]) -> Mapping[str, Number]:
        with blaming(fork.position.state, lambda: played):
            chances = self._holdings[fork.mover](fork.position, fork.moves)
        answer = PolicyAnswer.of(fork.labels, chances, fork.position.state, played)
        if (earlier := self._answers.setdefault(own, answer)).mix != answer.mix:
            raise peeking_error(fork.mover, earlier, answer)
        return answer.mix

    def _in_parts(self, labels: Sequence[str]) -> list[str]:
        """A line of play, with each joint move as its seats' moves in turn."""
        fork, parts, rules = self._forks.root, list[str](), self._forks.rules
        for label in labels:
            own: Sequence[str] = [label]
            if joint := self._open(fork).stage:
                options = [rules.labels(fork.position.state, moves) for moves in joint.options]
                own = next(each for each in product(*options) if ",".join(each) == label)
            for part in own:
                fork = self._open(fork).following[fork.labels.index(part)]
            parts += own
        return parts

    def _open(self, fork: Fork) -> Fork:
        with blaming(fork.position.state):
            self._forks.open(fork)
        return fork

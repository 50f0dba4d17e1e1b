"""What can happen at each position. The rules are asked once, however many lines of play lead there."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from math import prod

from gamesolve.errors import UnsupportedError
from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.probabilities import Distribution, is_symbolic
from gamesolve.rules.protocol import AnyMove, AnyState, Position
from gamesolve.rules.rulebook import (
    CHANCE_NODE,
    FINISHED_NODE,
    SIMULTANEOUS_NODE,
    Rulebook,
    Stage,
)
from gamesolve.rules.written_tree import written_nodes

_UNOPENED = -4
_ALWAYS_ASKED_TWICE = 97


class Fork:
    """One choice, chance event or ending. Where all move at once, the seats choose in order, unseen."""

    __slots__ = (
        "chances",
        "chosen",
        "discounts",
        "ends_move",
        "following",
        "labels",
        "mover",
        "moves",
        "payoffs",
        "position",
        "rewards",
        "seen",
        "stage",
    )

    def __init__(self, position: Position, stage: Stage | None = None, chosen: tuple[int, ...] = ()) -> None:
        self.position = position
        self.stage = stage
        """Kept only where all move at once."""
        self.chosen = chosen
        """The places of the moves that the seats before this one have made in a joint move."""
        self.mover = _UNOPENED
        """A seat, `CHANCE_NODE` or `FINISHED_NODE`."""
        self.moves: Sequence[AnyMove] = ()
        self.labels: tuple[str, ...] = ()
        self.following: Sequence[Fork] = ()
        self.chances: Distribution = ()
        self.rewards: Sequence[Payoffs] = ()
        """Empty if no move scores."""
        self.discounts: Sequence[Exact] = ()
        """Each move's factor on what follows. Empty if all are 1."""
        self.payoffs: Payoffs = ()
        self.seen: Hashable = None
        self.ends_move = True
        """False for all but the last part of a joint move. Only a whole move is counted and discounted."""

    def discount_on(self, place: int) -> Exact:
        """The factor on all that follows a move."""
        return self.discounts[place] if self.discounts else 1

    def reordered(self, labels: tuple[str, ...]) -> "Fork":
        """The same fork, with its moves in another order."""
        places, twin = list(map(self.labels.index, labels)), copy(self)
        twin.labels = labels
        twin.moves = [self.moves[place] for place in places]
        twin.following = [self.following[place] for place in places]
        twin.rewards = self.rewards and [self.rewards[place] for place in places]
        twin.discounts = self.discounts and [self.discounts[place] for place in places]
        return twin


class Forks:
    """The forks of one game. A fork is made when it is first led to, and filled in by `open`."""

    def __init__(self, rules: Rulebook, root: Position, *, allow_symbols: bool = False) -> None:
        self._allow_symbols = allow_symbols
        self.rules, self.observe, self.written = rules, rules.hook("observe"), written_nodes(rules.game)
        self.known: dict[Position, Fork] = {}
        self._labels: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._observations = 0
        self.root = self._at(root)

    def open(self, fork: Fork) -> None:
        """Ask the rules about a fork, unless that is done. The caller blames whatever they raise."""
        if fork.mover != _UNOPENED:
            return
        rules, state = self.rules, fork.position.state
        stage = fork.stage or self.stage_at(fork.position)
        mover = stage.mover
        if mover == FINISHED_NODE:
            fork.payoffs, fork.mover = stage.payoffs or (), mover
            return
        played = fork.moves = stage.moves
        if mover == SIMULTANEOUS_NODE:
            mover, played = len(fork.chosen), self._open_part(fork, stage)
        labels = rules.labels(state, fork.moves)
        fork.labels = self._labels.setdefault(labels, labels)
        if self.written and rules.discount == 1:
            fork.following = [self._at(Position(child, None)) for child in self.written[state].children]
        elif played:
            fork.following = [self._at(rules.play(fork.position, move)) for move in played]
        if rules.reward:
            rewards = [rules.scored_by(state, move, stage.mover) for move in played]
            fork.rewards = rewards if any(map(any, rewards)) else ()
        if rules.discount != 1 and played:
            steps = zip(played, fork.following, strict=True)
            fork.discounts = [rules.discount_on(fork.position, move, each.position) for move, each in steps]
        if mover == CHANCE_NODE:
            fork.chances = stage.probabilities or ()
            if rules.probability and not self._allow_symbols and is_symbolic([fork.chances]):
                raise UnsupportedError("A game tree cannot have symbols for probabilities. Give numbers.")
        elif self.observe:
            fork.seen = self._observed(self.observe, state, mover)
        fork.mover = mover

    def _observed(self, observe: Callable[[AnyState, int], Hashable], state: AnyState, seat: int) -> Hashable:
        """An observation that is never equal to another would quietly show the seat everything."""
        seen = observe(state, seat)
        self.rules.check_hashable(seen, "result of `observe`")
        self._observations += 1
        if self._observations < _ALWAYS_ASKED_TWICE or self._observations % _ALWAYS_ASKED_TWICE == 0:
            again = observe(state, seat)
            if again != seen or hash(again) != hash(seen):
                raise Fault(
                    f"`observe`, asked twice for seat {seat}, gives {brief(seen)} and then {brief(again)}, "
                    "which are not equal. Build it from the state alone, of text, numbers and tuples."
                )
        return seen

    def stage_at(self, position: Position) -> Stage:
        if self.written and (node := self.written[position.state]).mover == CHANCE_NODE:
            # What follows a chance of 0 is still part of a written tree, and has its information sets.
            return Stage(CHANCE_NODE, node.labels, None, self.rules.distribution(list(node.chances)))
        return self.rules.stage(*position)

    def _open_part(self, fork: Fork, stage: Stage) -> Sequence[AnyMove]:
        """One seat's part of a joint move. The last seat's gives the joint moves that it completes."""
        seat, sizes = len(fork.chosen), list(map(len, stage.options))
        fork.stage, fork.moves = stage, stage.options[seat]
        if seat + 1 < len(sizes):
            fork.ends_move = False
            fork.following = [Fork(fork.position, stage, (*fork.chosen, own)) for own in range(sizes[seat])]
            return ()
        first = sum(place * prod(sizes[each + 1 :]) for each, place in enumerate(fork.chosen))
        return stage.moves[first : first + sizes[seat]]

    def _at(self, position: Position) -> Fork:
        fork = self.known.get(position)
        if fork is None:
            fork = self.known[position] = Fork(position)
        return fork

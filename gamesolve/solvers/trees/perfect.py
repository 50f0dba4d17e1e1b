"""Subgame-perfect equilibria: each subgame is solved, and stands as its value in the one around it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from gamesolve.graph.trees.subgames import Piece
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.progress import report_progress
from gamesolve.solvers.settings import Settings
from gamesolve.solvers.trees.one_piece import Found, best_play, some_equilibria
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, Values, rational
from gamesolve.solvers.trees.replies import completed, completed_reply
from gamesolve.solvers.trees.sequence_form import Profile, SequenceForm, sequence_form

_MOST_KEPT = 64
_MOST_FORMS = 8
_MOST_NODES_FOR_SEVERAL = 5000


class SubgamePlay(NamedTuple):
    """An equilibrium of a subgame."""

    value: Values
    mixes: Sequence[tuple[InformationSet, Sequence[Rational]]]
    """For the choices of its own piece."""
    later: Sequence["SubgamePlay"] = ()

    def behaviours(self, tree: Tree, held: Mapping[int, Behaviour]) -> list[Behaviour]:
        """Every seat's strategy, if the subgame is the whole game."""
        behaviours = [list(held.get(seat, [ONE] * count)) for seat, count in enumerate(tree.sequence_counts)]
        waiting = [self]
        while waiting:
            play = waiting.pop()
            for own, mix in play.mixes:
                behaviours[own.seat][own.span] = mix
            waiting += play.later
        return behaviours


class FreeForm:
    """A piece's form, and the game that it leaves to the seats that are not held."""

    def __init__(self, form: SequenceForm, held: Mapping[int, Behaviour]) -> None:
        self._whole = form
        self._held = {at: s.part_of(held[s.seat]) for at, s in enumerate(form.sides) if s.seat in held}
        self.form = form.given(self._held)

    def play(self, profile: Profile, later: Sequence[SubgamePlay] = ()) -> SubgamePlay:
        """The free sides' strategies, made sensible wherever they never lead."""
        whole, free = self._whole, iter(profile)
        everyone = [self._held.get(place) or next(free) for place in range(len(whole.sides))]
        places = [place for place in range(len(whole.sides)) if place not in self._held]
        if len(places) == 1 and self._held:
            # The held seats' zeros were dropped from the free form, so it could not say what to do past them.
            everyone[places[0]] = completed_reply(whole, everyone, places[0])
        # Those who are settled first answer again, once the others have been.
        everyone = completed(whole, everyone, places + places[:-1])
        mixes = [
            (own, everyone[place][first:stop])
            for place in places
            for _, first, stop, own in whole.sides[place].decisions
        ]
        return SubgamePlay(self.form.value(profile), mixes, later)


class SubgameInduction:
    """`plays` are equilibria of the whole game. With `opposed`, there is one, and all others pay the same."""

    def __init__(
        self,
        tree: Tree,
        parts: Sequence[Piece],
        held: Mapping[int, Behaviour],
        settings: Settings,
        opposed: bool,
    ) -> None:
        self._tree, self._held, self._settings, self._opposed = tree, held, settings, opposed
        self._several = not opposed and len(tree) <= _MOST_NODES_FOR_SEVERAL
        self._tolerance = settings.tolerance / _nesting(parts)
        self.single_value = True
        """Every subgame is known to have one equilibrium payoff."""
        self.complete = len(parts) == 1
        """`plays` are all the extreme Nash equilibria."""
        self.may_be_bettered = False
        """Seats that are paid alike had too many strategies to try them all."""
        plays: dict[int, list[SubgamePlay]] = {}
        for done, piece in enumerate(parts):
            if not done % 2000:
                report_progress("Solving subgames", done, len(parts))
            found = self._plays(piece, [plays.pop(root) for root in piece.exits])
            plays[piece.root] = (
                found if len(parts) == 1 else _varied(found, _MOST_KEPT if self._several else 1)
            )
        self.plays = plays[0]

    def _plays(self, piece: Piece, options: list[list[SubgamePlay]]) -> list[SubgamePlay]:
        own = piece.sets[0] if len(piece.nodes) == len(piece.sets) == 1 else None
        lone = own if own and own.seat not in self._held and (piece.root or piece.exits) else None
        found: list[SubgamePlay] = []
        for later in islice(product(*options), _MOST_KEPT if len(piece.sets) <= 1 else _MOST_FORMS):
            exits = {root: play.value for root, play in zip(piece.exits, later, strict=True)}
            found += self._lone_choice(lone, exits, later) if lone else self._solved(piece, exits, later)
        if not self._opposed and any(play.value != found[0].value for play in found):
            self.single_value = False
        return found

    def _solved(
        self, piece: Piece, exits: Mapping[int, Values], later: Sequence[SubgamePlay]
    ) -> Iterator[SubgamePlay]:
        free = FreeForm(sequence_form(self._tree, piece, exits), self._held)
        if self._opposed:
            found = Found([best_play(free.form, self._settings, self._tolerance)], True)
        else:
            found = some_equilibria(free.form, self._settings, self._tolerance)
        self.complete &= found.complete
        self.may_be_bettered |= found.may_be_bettered
        self.single_value &= found.complete or (self._tree.players == 2 and free.form.is_opposed())
        return (free.play(profile, later) for profile in found.profiles)

    def _lone_choice(
        self, own: InformationSet, exits: Mapping[int, Values], later: Sequence[SubgamePlay]
    ) -> Iterator[SubgamePlay]:
        """A short way through the commonest piece, which is one node."""
        tree, node = self._tree, own.members[0]
        fork, worths = tree.forks[node], []
        for place, child in enumerate(tree.children[node]):
            worth = exits[child] if child in exits else tuple(map(rational, tree.forks[child].payoffs))
            if fork.discounts:
                worth = tuple([rational(fork.discounts[place]) * each for each in worth])
            if fork.rewards:
                worth = tuple([rational(a) + b for a, b in zip(fork.rewards[place], worth, strict=True)])
            worths.append(worth)
        most = max(worth[own.seat] for worth in worths)
        best = [place for place, worth in enumerate(worths) if worth[own.seat] == most]
        for place in best[:: -1 if self._settings.tie_break == "last" else 1][: 1 if self._opposed else None]:
            mix = [ZERO] * len(worths)
            mix[place] = ONE
            yield SubgamePlay(worths[place], [(own, mix)], later)


def _nesting(parts: Sequence[Piece]) -> int:
    """The most pieces that may need floats on one line of play. Their regrets add up."""
    depths: dict[int, int] = {}
    for piece in parts:
        depths[piece.root] = (len(piece.sets) > 1) + max(map(depths.pop, piece.exits), default=0)
    return max(depths[0], 1)


def _varied(plays: list[SubgamePlay], most: int) -> list[SubgamePlay]:
    """At most so many, with one for each payoff before any second."""
    if len(plays) == 1 or most == 1:
        return plays[:1]
    firsts: dict[Values, SubgamePlay] = {}
    seconds = [play for play in plays if firsts.setdefault(play.value, play) is not play]
    return [*firsts.values(), *seconds][:most]

"""The positions of a small solved game, each with its moves and its value, whichever way it was solved."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import Factory, define

from gamesolve.results.positions import afresh, line_to, representative, scored_by, shown, stage_of, table_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Exact, Number, Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import worth
from gamesolve.views.words import counted, player_name
from gamesolve.views.working.maths import NoWorking

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode

_MOST_RECALLED = 8


class Move(NamedTuple):
    label: str
    chance: Any
    """That it is played, by chance or by the strategies. It may be a formula in the game's symbols."""
    reward: Payoffs
    discount: Exact
    to: "Place"

    @property
    def later(self) -> tuple[Number, ...]:
        """The value of the place that it leads to."""
        if not self.to.value:
            raise NoWorking("The game has no single value to work back to.")
        return self.to.value

    @property
    def worth(self) -> tuple[Number, ...]:
        return worth(self.reward, self.discount, self.later)


@define(eq=False)
class Place:
    name: str
    where: str
    """Such as "at 17" or "after In"."""
    mover: int
    value: tuple[Number, ...] | None
    """What is still to come. None where there is no single value, or no way to finish."""
    is_held: bool = False
    """Chance moves here, or a seat that follows a policy."""
    solution: Solution | None = None
    """None in a tree."""
    moves: list[Move] = Factory(list)
    """Empty at an ending, and where the working goes no further."""
    turn: str = ""
    """Words to follow `where`, if another place differs from this only in whose turn it is."""

    @property
    def is_end(self) -> bool:
        return self.mover == FINISHED_NODE

    @property
    def is_choice(self) -> bool:
        return len(self.moves) > 1 and not self.is_held

    @property
    def solved(self) -> Solution:
        assert self.solution
        return self.solution


def graph_places(starts: Sequence[Solution], *, onward: bool = True, free: bool = False) -> list[Place]:
    """The starts come first. Without `onward`, only they are given their moves.

    With `free`, the moves that a policy never plays are there too, with a chance of 0.
    """
    known: dict[Hashable, Place] = {}
    places: list[Place] = []

    def place_of(solution: Solution) -> Place:
        if (key := representative(solution)) not in known:
            here, stage = afresh(solution), stage_of(solution)
            value = None if stage.payoffs is STUCK else stage.payoffs or here.value
            is_held = bool(stage.probabilities) or len(stage.held or ()) == here.players
            known[key] = Place(_name(here), "", stage.mover, value, is_held, here)
            places.append(known[key])
        return known[key]

    first = set(map(place_of, starts))
    for place in places:
        if place.is_end or not (onward or place in first):
            continue
        here, listed = place.solved, {move.label: move for move in place.solved.moves or ()}
        chances = stage_of(here).probabilities or [move.probability for move in listed.values()]
        played = dict(zip(listed, chances, strict=True))
        for label in _free_labels(here) if free else listed:
            following = here.after(listed.get(label, label))
            place.moves.append(Move(label, played.get(label, 0), *scored_by(following), place_of(following)))
    return places


def _free_labels(solution: Solution) -> Sequence[str]:
    rules = table_of(solution).free_rules
    with blaming(solution.state):
        return rules.stage_labels(solution.state, rules.stage(*line_to(solution).position))


def _name(solution: Solution) -> str:
    """A board goes on one line, and in brackets, as does any name that could run into the next."""
    name = " / ".join(filter(None, map(str.strip, shown(solution).splitlines())))
    return name if re.fullmatch(r"\(.*\)|\[.*\]|[^\s,]*[^\s,.]", name) else f"[{name}]"


def name_apart(places: Sequence[Place], *, by_seat: bool = True) -> None:
    """Unless `by_seat`, places that differ only in whose turn it is keep one name."""
    seats = {place: place.mover if place.mover >= 0 else place.solved.seat for place in places}
    counts = Counter(name for name, _ in {(p.name, seats[p]) for p in places})
    states: dict[str, list[object]] = {}
    for place, seat in seats.items():
        if by_seat and counts[place.name] > 1 and seat is not None:
            place.turn = f" ({player_name(place.solved, seat)}'s turn)"
        alike = states.setdefault(place.name + place.turn, [])
        if (state := representative(place.solved).state) not in alike:
            alike.append(state)
        name = place.name + f" (no. {alike.index(state) + 1})" * bool(alike.index(state))
        place.name, place.where = name + place.turn, "at the start" if name == "start" else f"at {name}"


def tree_places(within: "TreeNode", root: int) -> list[Place]:
    """Those of a tree that hides nothing, under its first equilibrium, from one node on."""
    solved = within.solved
    tree, outlook = solved.tree, solved.outlooks[0]
    known: dict[int, Place] = {}
    for node in (nodes := list(nodes_below(tree.children, root))):
        fork, future, labels = tree.forks[node], outlook.future(node), tree.labels_to(node)
        earlier = f"{counted(len(labels), 'move')}, ending " * (len(labels) > _MOST_RECALLED)
        line = earlier + " then ".join(labels[-_MOST_RECALLED:])
        value = None if future.stuck == 1 else tuple(within.figures(future.means[: tree.players]))
        is_held = fork.mover < 0 or fork.mover in solved.held
        known[node] = Place(line, f"after {line}" if node else "at the start", fork.mover, value, is_held)
    for node in nodes:
        fork = tree.forks[node]
        for at, chance in enumerate(within.figures(outlook.chances(node))):
            reward = fork.rewards[at] if fork.rewards else tree.rules.nothing
            following = known[tree.children[node][at]]
            known[node].moves.append(Move(fork.labels[at], chance, reward, fork.discount_on(at), following))
    return list(known.values())


def nodes_below(children: Sequence[Sequence[int]], root: int) -> Iterator[int]:
    """The nearest first, each once."""
    nodes, seen = [root], {root}
    for node in nodes:
        yield node
        nodes += [child for child in dict.fromkeys(children[node]) if child not in seen]
        seen.update(children[node])


def rounds_from_the_end(places: Sequence[Place]) -> list[list[Place]] | None:
    """Each place comes in the round after the last of those that it leads to. None if there is a cycle."""
    done, rounds = {place for place in places if not place.moves}, []
    while len(done) < len(places):
        ready = [each for each in places if each not in done and all(move.to in done for move in each.moves)]
        if not ready:
            return None
        done.update(ready)
        rounds.append(ready)
    return rounds

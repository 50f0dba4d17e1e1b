"""The positions of a small solved game, each with its moves and its value, whichever way it was solved."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import Factory, define

from gamesolve.results.decisions import figures_of, tree_of
from gamesolve.results.positions import afresh, representative, scored_by, shown, stage_of
from gamesolve.results.solution import Solution
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.views.words import seat_name


class Move(NamedTuple):
    label: str
    chance: Any
    """That it is played, by chance or by the strategies."""
    reward: tuple[Any, ...]
    discount: Any
    to: "Place"


@define(eq=False)
class Place:
    name: str
    where: str
    """Such as "at 17" or "after In"."""
    mover: int
    value: tuple[Any, ...] | None
    """What is still to come. None where there is no single value, or no way to finish."""
    is_held: bool = False
    """Chance moves here, or a seat that follows a policy."""
    solution: Solution | None = None
    """None in a tree."""
    moves: list[Move] = Factory(list)
    """Empty at an ending, and where the working goes no further."""

    @property
    def is_end(self) -> bool:
        return self.mover == FINISHED_NODE

    @property
    def solved(self) -> Solution:
        assert self.solution
        return self.solution


def graph_places(starts: Sequence[Solution], *, onward: bool = True) -> list[Place]:
    """The starts come first. Without `onward`, only they are given their moves."""
    known: dict[Hashable, Place] = {}
    places: list[Place] = []

    def place_of(solution: Solution) -> Place:
        if (key := representative(solution)) not in known:
            here, stage = afresh(solution), stage_of(solution)
            value = None if stage.payoffs is STUCK else stage.payoffs or here.value
            name = " / ".join(filter(None, map(str.strip, shown(here).splitlines())))
            known[key] = Place(name, "", stage.mover, value, bool(stage.probabilities), here)
            places.append(known[key])
        return known[key]

    first = set(map(place_of, starts))
    for place in places:
        here = place.solved
        exact_chances = stage_of(here).probabilities
        for at, move in enumerate((here.moves or ()) if onward or place in first else ()):
            following = here.after(move)
            chance = exact_chances[at] if exact_chances else move.probability
            place.moves.append(Move(move.label, chance, *scored_by(following), place_of(following)))
    return places


def name_apart(places: Sequence[Place], *, by_seat: bool = True) -> None:
    """Unless `by_seat`, places that differ only in whose turn it is keep one name."""
    if by_seat:
        counts = Counter(place.name for place in places if not place.is_end)
        for place in places:
            if counts[place.name] > 1 and not place.is_end:
                seat = place.mover if place.mover >= 0 else place.solved.seat
                place.name += "" if seat is None else f" ({seat_name(place.solved, seat)}'s turn)"
    states: dict[str, list[Any]] = {}
    for place in places:
        alike = states.setdefault(place.name, [])
        if (state := representative(place.solved).state) not in alike:
            alike.append(state)
        place.name += f" (no. {alike.index(state) + 1})" * bool(alike.index(state))
        place.where = "at the start" if place.name == "start" else f"at {place.name}"


def tree_places(solution: Solution, root: int) -> list[Place]:
    """Those of a tree that hides nothing, under its first equilibrium, from one node on."""
    solved, _ = tree_of(solution)
    tree, outlook = solved.tree, solved.outlooks[0]
    known: dict[int, Place] = {}
    for node in (nodes := list(nodes_below(tree.children, root))):
        fork, future, line = tree.forks[node], outlook.future(node), ", ".join(tree.labels_to(node))
        value = None if future.stuck == 1 else tuple(figures_of(solution, future.means[: tree.players]))
        is_held = fork.mover < 0 or fork.mover in solved.held
        known[node] = Place(line, f"after {line}" if node else "at the start", fork.mover, value, is_held)
    for node in nodes:
        fork = tree.forks[node]
        for at, chance in enumerate(figures_of(solution, outlook.chances(node))):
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

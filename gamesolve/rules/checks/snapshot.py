"""All that the rules say about one position, and how two such accounts differ."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.lines import listed
from gamesolve.rules.mutable.anatomy import is_plain
from gamesolve.rules.mutable.seam import Unfrozen
from gamesolve.rules.numbers import Exact, Number, Payoffs
from gamesolve.rules.plays import Visit
from gamesolve.rules.protocol import AnyMove, AnyState, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.stages import (
    CHANCE_NODE,
    FINISHED_NODE,
    SIMULTANEOUS_NODE,
    Stage,
    offered_twice,
)

MOST_MOVES_TRIED, MOST_MOVES_LISTED = 2500, 20_000
"""At one position: by `ask`, which tries each closely, and by a `glance`."""
_SAMPLE_OF_VERY_MANY = 250
_DEEPEST_REHASHED = 4


class Step(NamedTuple):
    """One move, and what comes of it."""

    move: Any
    following: Position
    reward: Payoffs
    probability: Any
    discount: Exact
    """What the game's method gives for the move. 1 if it has none."""

    def visit_after(self, parent: Visit, label: str | None = None) -> Visit:
        return Visit(parent.rules, self.following, parent, self.move, label)


class Snapshot(NamedTuple):
    """All that the rules say about one position."""

    mover: int
    payoffs: Payoffs | None
    steps: dict[Any, Step]
    """By label, or by move after a `glance`, in order. Of very many moves, an evenly spread sample."""
    width: int
    """How many moves there are in all."""
    tier: object
    representative: AnyState

    @property
    def whole(self) -> bool:
        """Whether `steps` holds every move."""
        return len(self.steps) == self.width

    def visits_after(self, parent: Visit) -> list[Visit]:
        """One for each step, if they are by label."""
        return [step.visit_after(parent, label) for label, step in self.steps.items()]


class ChangedInPlace(Exception):
    """The argument names the culprit."""


def ask(rules: Rulebook, position: Position) -> Snapshot:
    """Call each of the rules at a position, watching the state's hash for a change."""
    state = position.state
    hash_of = hash if is_plain(state) else _hash
    own_hash = hash_of(state)

    def unchanged(culprit: str) -> None:
        if hash_of(state) != own_hash:
            raise ChangedInPlace(culprit)

    stage = rules.stage(*position)
    unchanged("`outcome`, `turn`, `moves` or `probability`")
    steps, hashes = {}, []
    for place, label in _labelled_places(rules, state, stage):
        move = stage.moves[place]
        points = points_of(rules, state, stage, place)
        unchanged("`reward` or `label`")
        following = rules.play(position, move)
        if hash_of(state) != own_hash:
            raise ChangedInPlace(f"`play`, given the move {label},")
        steps[label] = Step(move, following, *points)
        if not is_plain(following.state):
            hashes.append((following.state, _hash(following.state)))
    if any(_hash(each) != before for each, before in hashes):
        message = "`play` changes in place a state that it returned earlier. Build a new state each time."
        raise Unfrozen(rules.game, message)
    representative = rules.representative(position).state
    rules.check_hashable(representative, "state from `canonical`")
    tier = rules.tier and rules.tier(state)
    unchanged("`canonical` or `tier`")
    return Snapshot(stage.mover, stage.payoffs, steps, len(stage.moves), tier, representative)


def glance(rules: Rulebook, position: Position) -> Snapshot:
    """As `ask`, but trusting the rules to change nothing, and without labels or a tier."""
    state, stage = position.state, rules.stage(*position)
    steps = {}
    for place, move in enumerate(stage.moves if len(stage.moves) <= MOST_MOVES_LISTED else ()):
        steps[move] = Step(move, rules.play(position, move), *points_of(rules, state, stage, place))
    return Snapshot(stage.mover, stage.payoffs, steps, len(stage.moves), None, None)


def points_of(rules: Rulebook, state: AnyState, stage: Stage, place: int) -> tuple[Payoffs, Any, Exact]:
    """The reward, the probability and the discount of one move."""
    move = stage.moves[place]
    discount = rules.written_discount(state, move) if rules.discount is None else 1
    return (
        rules.scored_by(state, move, stage.mover),
        stage.probabilities and stage.probabilities[place],
        discount,
    )


def _hash(value: Any, depth: int = 0) -> int:
    """A hash that follows a change to any part. From Python 3.14, a tuple remembers its own."""
    own_hash: Any = type(value).__hash__
    if own_hash is tuple.__hash__ and depth < _DEEPEST_REHASHED:
        return hash(tuple([_hash(part, depth + 1) for part in value]))
    return hash(value)


def _labelled_places(rules: Rulebook, state: AnyState, stage: Stage) -> list[tuple[int, str]]:
    count = len(stage.moves)
    places: Sequence[int] = range(count)
    if count > MOST_MOVES_TRIED:
        tried = MOST_MOVES_TRIED if count <= MOST_MOVES_LISTED else _SAMPLE_OF_VERY_MANY
        places = [number * (count - 1) // (tried - 1) for number in range(tried)]
    if stage.mover != SIMULTANEOUS_NODE and count > MOST_MOVES_LISTED:
        labels = _distinct_labels(rules, state, [stage.moves[place] for place in places])
        return list(zip(places, labels, strict=True))
    if stage.mover != SIMULTANEOUS_NODE:
        labels = _distinct_labels(rules, state, stage.moves)
        return [(place, labels[place]) for place in places]
    names = [dict(zip(own, _distinct_labels(rules, state, own), strict=True)) for own in stage.options]
    joint: dict[str, int] = {}
    for place in places:
        label = ",".join([own[entry] for own, entry in zip(names, stage.moves[place], strict=True)])
        if joint.setdefault(label, place) != place:
            raise Fault(
                f"The joint moves {brief(stage.moves[joint[label]])} and {brief(stage.moves[place])} share "
                f"the label {label!r}. Keep commas out of their labels."
            )
    return [(place, label) for label, place in joint.items()]


def _distinct_labels(rules: Rulebook, state: AnyState, moves: Sequence[AnyMove]) -> tuple[str, ...]:
    seen = set()
    for move in moves:
        rules.check_hashable(move, "move")
        if move in seen:
            raise offered_twice(move)
        seen.add(move)
    return rules.labels(state, moves)


def difference(first: Snapshot, second: Snapshot, *, in_order: bool) -> tuple[str, str, str] | None:
    """What is first to differ between two snapshots, and what each of them says of it."""
    if (first.mover, first.payoffs) != (second.mover, second.payoffs):
        return "play", standing_text(first), standing_text(second)
    one, other = first.steps, second.steps
    if not in_order and one.keys() != other.keys():
        # Equal states may word their moves differently. Only the moves themselves must agree.
        labels = {step.move: label for label, step in one.items()}
        if labels.keys() == {step.move for step in other.values()}:
            other = {labels[step.move]: step for step in other.values()}
    if not in_order and not first.whole and first.width == second.width:
        one = {label: step for label, step in one.items() if label in other}
    elif one.keys() != other.keys() or (in_order and list(one) != list(other)):
        return "`moves`", f"offers {listed(list(one))}", f"offers {listed(list(other))}"
    for label, step in one.items():
        twin = other[label]
        if step.following != twin.following:
            results = (f"gives {brief(each.following.state)}" for each in (step, twin))
            return f"`play` of {label}", next(results), next(results)
        if step.reward != twin.reward:
            return f"`reward` for {label}", f"is {vector_text(step.reward)}", f"is {vector_text(twin.reward)}"
        if step.probability != twin.probability:
            return f"`probability` of {label}", f"is {step.probability}", f"is {twin.probability}"
        if step.discount != twin.discount:
            return f"`discount` for {label}", f"is {step.discount}", f"is {twin.discount}"
    if first.tier != second.tier:
        return "`tier`", f"is {brief(first.tier)}", f"is {brief(second.tier)}"
    if in_order and first.representative != second.representative:
        return "`canonical`", f"gives {brief(first.representative)}", f"gives {brief(second.representative)}"
    return None


def is_renamed(first: Snapshot, second: Snapshot) -> bool:
    """Whether they differ only in what their moves are, as the pairs from two equal sets may."""
    one, other = ({step.move for step in each.steps.values()} for each in (first, second))
    return one != other and prospects(first, lambda end: end) == prospects(second, lambda end: end)


def prospects(snapshot: Snapshot, class_of: Callable[[Position], Hashable]) -> Hashable:
    """What a position offers, whatever its moves are called and in whatever order they come."""
    ends = [
        (step, (step.reward, step.discount, class_of(step.following))) for step in snapshot.steps.values()
    ]
    offered: Hashable
    if snapshot.mover == CHANCE_NODE:
        chances: dict[Hashable, Any] = {}
        for step, end in ends:
            chances[end] = chances.get(end, 0) + step.probability
        offered = frozenset(chances.items())
    elif snapshot.mover == SIMULTANEOUS_NODE:
        lines: dict[tuple[int, Any], Counter[Hashable]] = {}
        for step, end in ends:
            for seat_and_move in enumerate(step.move):
                lines.setdefault(seat_and_move, Counter())[end] += 1
        offered = frozenset((seat, frozenset(line.items())) for (seat, _), line in lines.items())
    else:
        offered = frozenset(end for _, end in ends)
    return snapshot.mover, snapshot.payoffs, offered


def standing_text(snapshot: Snapshot | Stage) -> str:
    """Whose turn it is, or how the game ended, to follow the word "play"."""
    if snapshot.mover == FINISHED_NODE:
        return f"is over with the payoffs {vector_text(snapshot.payoffs or ())}"
    who = {CHANCE_NODE: "chance", SIMULTANEOUS_NODE: "every seat"}.get(
        snapshot.mover, f"seat {snapshot.mover}"
    )
    return f"goes on with {who} to move"


def vector_text(numbers: Sequence[Number]) -> str:
    """A number for each seat, in brackets."""
    return f"({', '.join(map(str, numbers))})"

"""Looking at part of a game cheaply: the nearest positions, and seeded random plays that can reach the end.

A rule that fails only cuts the look short. It is for a solver to report, with the shortest line, if it ever
goes there.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from random import Random
from time import process_time
from typing import Final

from gamesolve.rules.protocol import AnyMove, Position
from gamesolve.rules.rulebook import Rulebook, Stage
from gamesolve.rules.state_size import GrowthLimit

_GROWTH_SHOWS, _MEASURED_EVERY = 8, 4
"""In moves from the root."""
_MOST_MOVES_WEIGHED: Final = 12
_MOST_SECONDS: Final = 1
_MOVES_LISTED_PER_STEP: Final = 20
"""Listing so many moves takes about as long as playing one."""
_STEPS_FOR_COUNTLESS_MOVES: Final = 10


class Visit:
    """A position, as one line of play reaches it."""

    __slots__ = ("depth", "label", "move", "parent", "position", "rules")

    def __init__(
        self,
        rules: Rulebook,
        position: Position,
        parent: "Visit | None" = None,
        move: AnyMove = None,
        label: str | None = None,
    ) -> None:
        """A move with no `label` is given one only if a message needs it."""
        self.rules, self.position, self.parent, self.move, self.label = rules, position, parent, move, label
        self.depth: int = parent.depth + 1 if parent else 0

    def after(self, move: AnyMove, label: str | None = None) -> "Visit":
        """The visit that a move leads to."""
        return Visit(self.rules, self.rules.play(self.position, move), self, move, label)

    def is_overgrown(self, limit: GrowthLimit) -> bool:
        """Whether the state has grown so large that going on might take for ever. Only some are measured."""
        is_measured = self.depth >= _GROWTH_SHOWS and not self.depth % _MEASURED_EVERY
        return is_measured and limit.measure(self.position.state).exceeds(limit.largest)

    def labels(self) -> list[str]:
        """The moves that lead here from the root."""
        labels, visit = [], self
        while parent := visit.parent:
            if (label := visit.label) is None:
                stage = self.rules.stage(*parent.position)
                label = self.rules.stage_labels(parent.position.state, stage)[stage.moves.index(visit.move)]
            labels.append(label)
            visit = parent
        return labels[::-1]


def random_plays(rules: Rulebook, root: Position, steps: int, seed: int = 0) -> Iterator[list[Visit]]:
    """One play after another, each with the root first. A play is cut short after about so many steps."""
    dice, growth = Random(seed), GrowthLimit(root.state)

    def any_move(visit: Visit, stage: Stage) -> Visit:
        return visit.after(stage.moves[dice.randrange(len(stage.moves))])

    def same_move(visit: Visit, stage: Stage) -> Visit:
        """This reaches corners, such as a full column, that a fair choice seldom does."""
        may_repeat = visit.parent and type(stage.moves) is tuple and visit.move in stage.moves
        if may_repeat and dice.random() < 0.9:
            return visit.after(stage.moves[stage.moves.index(visit.move)])
        return any_move(visit, stage)

    def roomiest_move(visit: Visit, stage: Stage) -> Visit:
        """This wears all parts of a position down together, where a fair choice ends most of them early."""
        options = [any_move(visit, stage) for _ in range(min(2 * len(stage.moves), _MOST_MOVES_WEIGHED))]
        return max(options, key=lambda each: len(rules.stage(*each.position).moves))

    for style in cycle((any_move, roomiest_move, any_move, same_move)):
        allowed = steps // _MOST_MOVES_WEIGHED if style is roomiest_move else steps
        yield _play(Visit(rules, root), style, allowed, growth)


def _play(
    visit: Visit, choose: Callable[[Visit, Stage], Visit], steps: int, growth: GrowthLimit
) -> list[Visit]:
    play, deadline = [visit], process_time() + _MOST_SECONDS
    with suppress(Exception):
        while steps > 0 and (stage := visit.rules.stage(*visit.position)).moves:
            is_listed = type(stage.moves) is tuple
            steps -= (
                1 + len(stage.moves) // _MOVES_LISTED_PER_STEP if is_listed else _STEPS_FOR_COUNTLESS_MOVES
            )
            visit = choose(visit, stage)
            if visit.is_overgrown(growth) or process_time() > deadline:
                break
            play.append(visit)
    return play


def nearest(start: Visit, moves: int) -> tuple[list[Visit], bool]:
    """A position and those that follow it, as far as so many moves go; and whether they are all that can."""
    found, met, growth = [start], {start.position}, GrowthLimit(start.position.state)
    reached = 0
    with suppress(Exception):
        for visit in found:
            stage, reached = visit.rules.stage(*visit.position), reached + 1
            if (moves := moves - len(stage.moves)) < 0 or visit.is_overgrown(growth):
                break
            for following in map(visit.after, stage.moves):
                if following.position not in met:
                    met.add(following.position)
                    found.append(following)
        else:
            return found, True
    return found[:reached], False

"""Seeded random plays that ask the rules no more than they must, and so can afford to reach the end."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from random import Random
from time import process_time
from typing import Any, Final

from gamesolve.rules.checks.snapshot import Step
from gamesolve.rules.checks.walk import Visit
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook, Stage
from gamesolve.rules.state_size import GrowthLimit

_MOST_MOVES_WEIGHED: Final = 12
_MOST_SECONDS: Final = 1
_MOVES_LISTED_PER_STEP: Final = 20
"""Listing so many moves takes about as long as playing one."""
_STEPS_FOR_COUNTLESS_MOVES: Final = 10


class Played(Visit):
    """A visit whose moves are given their labels only if a message needs them."""

    __slots__ = ("move", "rules")

    def __init__(
        self, rules: Rulebook, position: Position, parent: "Played | None" = None, move: Any = None
    ) -> None:
        super().__init__(position, parent)
        self.rules, self.move = rules, move

    def after(self, move: Any) -> "Played":
        """The visit that a move leads to."""
        return Played(self.rules, self.rules.play(self.position, move), self, move)

    def by(self, step: Step) -> "Played":
        """The same, for a move that has been played already."""
        return Played(self.rules, step.following, self, step.move)

    def labels(self) -> list[str]:
        """The moves that lead here from the root."""
        labels, visit = [], self
        while isinstance(parent := visit.parent, Played):
            stage = self.rules.stage(*parent.position)
            labels.append(
                self.rules.stage_labels(parent.position.state, stage)[stage.moves.index(visit.move)]
            )
            visit = parent
        return labels[::-1]


def random_plays(rules: Rulebook, root: Position, steps: int, seed: int = 0) -> Iterator[list[Played]]:
    """One play after another, each with the root first. A play is cut short after about so many steps."""
    dice, growth = Random(seed), GrowthLimit(root.state)

    def any_move(visit: Played, stage: Stage) -> Played:
        return visit.after(stage.moves[dice.randrange(len(stage.moves))])

    def same_move(visit: Played, stage: Stage) -> Played:
        """This reaches corners, such as a full column, that a fair choice seldom does."""
        may_repeat = visit.parent and type(stage.moves) is tuple and visit.move in stage.moves
        if may_repeat and dice.random() < 0.9:
            return visit.after(stage.moves[stage.moves.index(visit.move)])
        return any_move(visit, stage)

    def roomiest_move(visit: Played, stage: Stage) -> Played:
        """This wears all parts of a position down together, where a fair choice ends most of them early."""
        options = [any_move(visit, stage) for _ in range(min(2 * len(stage.moves), _MOST_MOVES_WEIGHED))]
        return max(options, key=lambda each: len(rules.stage(*each.position).moves))

    for style in cycle((any_move, roomiest_move, any_move, same_move)):
        allowed = steps // _MOST_MOVES_WEIGHED if style is roomiest_move else steps
        yield _play(Played(rules, root), style, allowed, growth)


def _play(
    visit: Played, choose: Callable[[Played, Stage], Played], steps: int, growth: GrowthLimit
) -> list[Played]:
    play, deadline = [visit], process_time() + _MOST_SECONDS
    # A rule that fails is for the solver to report, with the shortest line, if it ever goes there.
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


def whole_future(start: Played, moves: int) -> list[Played] | None:
    """Every position that can follow one, the nearest first. None if they have over so many moves in all."""
    found, met = [start], {start.position}
    with suppress(Exception):
        for visit in found:
            stage = visit.rules.stage(*visit.position)
            if (moves := moves - len(stage.moves)) < 0:
                return None
            for following in map(visit.after, stage.moves):
                if following.position not in met:
                    met.add(following.position)
                    found.append(following)
        return found
    return None

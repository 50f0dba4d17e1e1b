"""The positions that a strip holds, found from the rules alone, outwards from the start."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import prod
from typing import Final, NamedTuple

from attrs import evolve, frozen

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.positions import rules_of, state_of, state_text
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming, brief
from gamesolve.rules.hooks import hook
from gamesolve.rules.protocol import Ending, Position
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.views.diagram.strip.period import period_of
from gamesolve.views.diagram.strip.readings import Reading, Spot, readings_of

MOST_POSITIONS: Final = 30_000
OTHER_VIEWS: Final = "Try --view graph or --view strategy."

_MOST_MOVES, _MOST_DIGITS = 1_000_000, 30
_MOST_SPREAD = 6


class StripVisit(NamedTuple):
    position: Position
    spot: Spot
    mover: int
    radius: int
    """The least window that holds a line of play to it."""

    @property
    def finished(self) -> bool:
        return self.mover == FINISHED_NODE


@frozen
class StripSurvey:
    """Every position that play can reach without leaving a window round the start."""

    reading: Reading
    visits: Sequence[StripVisit]
    """The start first, and then by their radii."""
    complete: bool
    """No move leads out of the window."""
    by_moves: bool
    """The window is so many moves deep, and not so many numbers wide."""
    seats_differ: bool
    """Seats rotate, and the rules may treat them differently."""
    period: int | None
    """That of who wins, along a line of numbers."""

    @property
    def radius(self) -> int:
        return self.visits[-1].radius

    @property
    def may_be_codes(self) -> bool:
        """Whether the numbers lie far apart, as those of bitboards do, and are not what the game shows."""
        places = {visit.spot.place for visit in self.visits}
        room = prod(max(numbers) - min(numbers) + 1 for numbers in zip(*places, strict=True))
        return room > _MOST_SPREAD * len(places) and not self.reading.as_shown

    def within(self, radius: int) -> "StripSurvey":
        visits = [visit for visit in self.visits if visit.radius <= radius]
        return evolve(self, visits=visits, complete=self.complete and radius >= self.radius)


class _UnreadableError(Exception):
    """Its argument is a state that a reading has no place for."""


def survey_of(
    solution: Solution, most_places: Sequence[int], depth: int | None = None, most: int = MOST_POSITIONS
) -> StripSurvey:
    """The window grows until it has `most_places`, given for a line and for a grid, or `most` positions."""
    if hook(solution.rules, "observe") or solution.information_sets is not None:
        raise UnsupportedError(
            "A strip gives each state one answer, but in a game tree the answer hangs on what each player "
            "has seen. Try --view tree or --view table."
        )
    state = solution.state
    for reading in readings_of(solution):
        try:
            return _explored(solution, reading, most_places[len(reading.axes) - 1], depth, most)
        except _UnreadableError as error:
            (state,) = error.args
    raise not_numbers(state)


def not_numbers(state: object) -> UnsupportedError:
    return UnsupportedError(
        "A strip is for states that are whole numbers, pairs of them or dates, but this game has the state "
        f"{brief(state)}. {OTHER_VIEWS}"
    )


def _explored(
    solution: Solution, reading: Reading, most_places: int, depth: int | None, most: int
) -> StripSurvey:
    rules, start = rules_of(solution), Position(state_of(solution), solution.seat)
    origin = _spot(reading, start)
    waiting, met = [(0, 0, start, origin)], {start}
    visits: list[StripVisit] = []
    places: set[tuple[int, ...]] = set()
    moves: dict[Position, list[Position]] = {}
    won: set[Position] = set()
    radius, moves_left, pays_by_seat = 0, _MOST_MOVES, False
    while waiting:
        if waiting[0][0] > radius and (len(places) >= most_places or radius == depth):
            break
        if len(visits) >= most or moves_left < 0:
            # A window that is half explored would pass reachable numbers off as unreachable.
            visits = [visit for visit in visits if visit.radius < waiting[0][0]]
            break
        distance, _, position, spot = heappop(waiting)
        radius = max(radius, distance)
        with blaming(position.state):
            stage = rules.stage(*position)
            if len(stage.moves) > MOST_LISTED_MOVES:
                raise LimitError(
                    f"The state {state_text(solution, position.state)} has over {MOST_LISTED_MOVES:,} moves, "
                    "which is the limit for a strip. Draw a smaller game."
                )
            following = [rules.play(position, move) for move in stage.moves]
            if not following and rules.outcome:
                pays_by_seat |= not isinstance(rules.outcome(position.state), Ending | None)
        visits.append(StripVisit(position, spot, stage.mover, radius))
        places.add(spot.place)
        moves[position] = following
        if stage.payoffs and stage.payoffs[position.seat or 0] > 0:
            won.add(position)
        moves_left -= len(following)
        for each in following:
            if each not in met:
                met.add(each)
                there = _spot(reading, each)
                away = max(abs(a - b) for a, b in zip(there.place, origin.place, strict=True))
                heappush(waiting, (max(away, radius) if depth is None else radius + 1, len(met), each, there))
    if not visits:
        raise LimitError(f"One square of the strip would stand for over {most:,} positions. {OTHER_VIEWS}")
    # The rules' own order of moves may come from a set, and so differ from run to run.
    visits[1:] = sorted(visits[1:], key=lambda visit: (visit.radius, visit.spot, visit.position.seat or 0))
    unlike = pays_by_seat or rules.partizan is not None or bool(rules.fixed_policies)
    has_period = rules.rotates and rules.players == 2 and len(reading.axes) == 1
    period = (
        period_of({each.position: each.spot.place[0] for each in visits}, moves, won) if has_period else None
    )
    return StripSurvey(reading, visits, not waiting, depth is not None, unlike and rules.rotates, period)


def _spot(reading: Reading, position: Position) -> Spot:
    if (spot := reading.spot(position.state)) is None:
        raise _UnreadableError(position.state)
    if max(map(abs, spot.place)) >= 10**_MOST_DIGITS:
        raise LimitError(f"A number on a strip may have {_MOST_DIGITS} digits, and no more. {OTHER_VIEWS}")
    return spot

"""What best play comes to at a square, as a shade and a few characters."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, TypeAlias

from gamesolve.results.positions import line_to, rules_of
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, Verdict, verdict_of
from gamesolve.rules.numbers import Number
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, SIMULTANEOUS_NODE
from gamesolve.views.diagram.strategy import strategy_moves
from gamesolve.views.diagram.strip.survey import StripSurvey, StripVisit
from gamesolve.views.words import decimal_text, short_figure, whole_percentage

PALEST: Final = 8
DARKEST: Final = 100

_LONGEST_FIGURE = 6
_MOVER, _LAST_MOVER = "the player to move", "whoever moves here"


class Mark(NamedTuple):
    """A square's answer. Squares with the same meaning share an entry in the legend."""

    shade: int | None
    """From 0 to `DARKEST`; None for what is neither won nor lost."""
    figure: str
    meaning: str
    style: str = ""
    """What a TikZ picture calls the shade, if it has a name."""


Marker: TypeAlias = Callable[[Sequence[StripVisit]], Mark]
"""It marks a square, given the positions that the square stands for."""

_DEPENDS = Mark(None, "?", "it depends on more than the square shows", "neither")


def _losing(meaning: str, figure: str = "") -> Mark:
    return Mark(DARKEST, figure, meaning, "losing")


def _winning(meaning: str, figure: str = "") -> Mark:
    return Mark(PALEST, figure, meaning, "winning")


def _neither(figure: str, meaning: str) -> Mark:
    return Mark(None, figure, meaning, "neither")


class ResultMarker:
    """Marks speak of the player to move wherever each square has one, and else of the first seat."""

    def __init__(self, solution: Solution, survey: StripSurvey, names: Sequence[str]) -> None:
        self._solution, self._names, self._players = solution, names, solution.players
        rules = rules_of(solution)
        self._rotates, self._scored = rules.rotates, bool(rules.reward)
        has_luck = any(visit.mover in (CHANCE_NODE, SIMULTANEOUS_NODE) for visit in survey.visits)
        self._by_turns = self._players == 2 and not (self._rotates or has_luck)

    def __call__(self, visits: Sequence[StripVisit]) -> Mark:
        positions = [visit.position for visit in visits]
        if self._solution.seats_alike:
            positions = list({position.state: position for position in positions}.values())
        marks = {self._mark(self._solution.at(*position)) for position in positions}
        return marks.pop() if len(marks) == 1 else _DEPENDS

    def _mark(self, here: Solution) -> Mark:
        verdict = verdict_of(here)
        if here.value is None and verdict.winner is None:
            return _neither("none", "no single value is known")
        # With rewards, who wins hangs on the score so far, which a square does not hold.
        if self._scored or not verdict.has_winners:
            return self._by_value(here)
        if self._players == 1:
            return self._alone(here, verdict)
        if verdict.result is Result.TIE:
            return _neither(Result.TIE.label, f"best play ends in {Result.TIE.noun}")
        if verdict.result is Result.ENDLESS:
            return _neither("draw", f"best play {Result.ENDLESS.verb}")
        if verdict.result is None or verdict.seat is None:
            return self._by_chance(here, verdict) if verdict.chances_tell_value else self._by_value(here)
        mark = self._sure(here, verdict.result, verdict.seat)
        if verdict.kind is PayoffKind.POINTS and here.value and not (mark.figure or verdict.value_is_plain):
            seat, name = self._viewpoint(here)
            whose = "that player's" if name == _MOVER else f"{name}'s"
            meaning = f"{mark.meaning} (the figure is {whose} payoff)"
            return mark._replace(figure=_figure(here.value[seat]), meaning=meaning)
        return mark

    def _viewpoint(self, here: Solution) -> tuple[int, str]:
        if self._players == 1:
            return 0, "the player"
        if self._rotates:
            return here.seat or 0, _MOVER
        if self._by_turns and isinstance(here.to_move, int):
            return here.to_move, _MOVER
        return 0, self._names[0]

    def _sure(self, here: Solution, result: Result, seat: int) -> Mark:
        own, name = self._viewpoint(here)
        if self._by_turns and here.finished:
            winner = seat if result is Result.WIN else 1 - seat
            return _neither(f"P{winner + 1}", f"{self._names[winner]} has won")
        if self._players == 2 and not self._rotates:
            is_good = (seat == own) == (result is Result.WIN)
            return _winning(f"{name} {Result.WIN.verb}") if is_good else _losing(f"{name} {Result.LOSS.verb}")
        if self._players == 2:
            if (seat == own) == (result is Result.WIN):
                return _winning(f"{_LAST_MOVER} {Result.LOSS.verb}")
            return _losing(f"the ladder: {_LAST_MOVER} {Result.WIN.verb}")
        if not self._rotates:
            if seat == own:
                return (_winning if result is Result.WIN else _losing)(f"{name} {result.verb}")
            return _neither(f"P{seat + 1}", f"{self._names[seat]} {result.verb}")
        # Every mark says what comes of moving to the square, so that no two read alike.
        steps, wins = (seat - own) % self._players, result is Result.WIN
        if steps == self._players - 1:
            return _losing("move here, and you win") if wins else _winning("move here, and you lose")
        if not steps:
            text = f"move here, and the next player {result.verb}"
            return _winning(text) if wins else _losing(text)
        return _neither(f"+{steps + 1}", f"move here, and the player {steps + 1} after you {result.verb}")

    def _alone(self, here: Solution, verdict: Verdict) -> Mark:
        if verdict.is_puzzle:
            if verdict.result is not Result.SOLVED:
                return _losing("it cannot be solved from here")
            if here.plies is None:
                return _winning("it can be solved from here")
            return _winning("it can be solved from here, in so many moves", str(here.plies))
        if verdict.result is Result.WIN and here.expected_moves is not None:
            mean = decimal_text(here.expected_moves, 3)
            return _winning("the player wins, in so many moves on average", mean)
        return self._by_chance(here, verdict)

    def _by_chance(self, here: Solution, verdict: Verdict) -> Mark:
        if verdict.wins is None:
            return self._by_value(here)
        odds, (seat, name) = verdict.odds(), self._viewpoint(here)
        result, chances = odds or (Result.WIN, verdict.wins)
        # Among three, a bad square for the next player need not be a good one to move to.
        to_move_to = self._rotates and self._players > 2
        chance = chances[(seat - 1) % self._players if to_move_to else seat]
        dark_if_high = to_move_to == (result is Result.WIN)
        darkness = float(chance if dark_if_high else 1 - chance)
        return Mark(
            PALEST + round(darkness * (DARKEST - PALEST)),
            # No result is sure here, though a float may have rounded to 1.
            whole_percentage(min(chance, 0.999)),
            f"the chance that {_LAST_MOVER if to_move_to else name} {result.verb}: "
            f"the {'higher' if dark_if_high else 'lower'}, the darker",
        )

    def _by_value(self, here: Solution) -> Mark:
        seat, name = (0, self._names[0]) if self._by_turns else self._viewpoint(here)
        assert here.value
        return Mark(0, _figure(here.value[seat]), f"what {name} gets from here on")


def strategy_marker(solution: Solution, survey: StripSurvey, name: str, seat: int) -> Marker:
    """It marks the squares that play can come to while one seat keeps to its strategy."""
    numbers = {visit.position: survey.reading.axes[0].label(visit.spot.place[0]) for visit in survey.visits}
    waits = _losing(f"{name} {'aims for these' if solution.winner == seat else 'is not to move'}")
    marks: dict[Position, Mark] = {}
    waiting = [solution]
    for here in waiting:
        position = line_to(here).position
        if position in marks or position not in numbers:
            continue
        following = [here.after(move) for move in strategy_moves(here, seat)]
        waiting += following
        if here.to_move == seat:
            aims = dict.fromkeys(numbers.get(line_to(each).position, "…") for each in following)
            marks[position] = _winning(f"{name} moves to the number after the arrow", f"→{','.join(aims)}")
        else:
            marks[position] = waits

    def mark(visits: Sequence[StripVisit]) -> Mark:
        reached = [marks[visit.position] for visit in visits if visit.position in marks]
        return max(reached, key=lambda each: each.figure, default=Mark(0, "", "play never comes here"))

    return mark


def _figure(number: Number) -> str:
    return short_figure(number, _LONGEST_FIGURE)

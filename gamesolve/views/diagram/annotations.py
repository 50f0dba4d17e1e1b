"""What best play comes to at a position, in a few words and a colour."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from gamesolve.results.positions import finish_chance, has_written_payoffs, rules_of
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, Verdict, verdict_of
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Number
from gamesolve.rules.protocol import SIMULTANEOUS
from gamesolve.views.diagram.colours import GREEN, GREY, LOSING_SHADE, VERMILION, YELLOW, Tone, seat_colour
from gamesolve.views.formulas import formulas_by_seat
from gamesolve.views.words import decimal_text, equilibria_text, seat_name, short_figure

_LONGEST_VALUE, _LONGEST_NAME, _LONGEST_FORMULA = 12, 14, 60
_LONGEST_FORM = 28
_MOST_SEATS = 6


class Annotation(NamedTuple):
    lines: tuple[str, ...]
    tone: Tone


_SURE, _LIKELY = 0.4, 0.16
_UNKNOWN = Tone(GREY, 0, "no single value")
_FORMULA = Tone(GREY, 0, "a formula")
PLAIN: Final = Tone(GREY, 0, "")
_TIE = Tone(GREY, 0.2, Result.TIE.label)
_UNSOLVED = Tone(VERMILION, 0.28, "cannot be solved")
_FAILED = Tone(VERMILION, 0.28, "cannot finish")
_EVEN = Tone(GREY, 0.08, "even")
_ENDLESS = Tone(YELLOW, 0.45, "endless play")


def short_names(solution: Solution, longest: int = _LONGEST_NAME) -> list[str]:
    """A name for each seat: the game's own, if those are short enough and tell the seats apart."""
    seats = range(solution.players)
    if hook(solution.rules, "seat_name"):
        names = [seat_name(solution, seat).removeprefix("the ") for seat in seats]
        # In "player 1 (HTH)", what is in brackets says the most.
        gists = [re.sub(r"^.* \((.+)\)$", r"\1", name) for name in names]
        for tried in (gists, names):
            if len(set(tried)) == len(tried) and all(0 < len(name.strip()) <= longest for name in tried):
                return tried
    return ["player"] if solution.players == 1 else [f"P{seat + 1}" for seat in seats]


class Annotator:
    """Words and colours for the positions of one picture.

    If `relative`, seats are named by their place after the mover. Unless `whole_game`, positions count only
    the points that are still to come, and those do not say who wins.
    """

    names_conway_values = True
    longest_answer = _LONGEST_VALUE
    """In characters. A longer value or chance is rounded."""

    def __init__(self, solution: Solution, *, relative: bool = False, whole_game: bool = False) -> None:
        self.players, self.relative = solution.players, relative
        self.points_only = bool(rules_of(solution).reward) and not whole_game
        self.scored = bool(rules_of(solution).reward) or rules_of(solution).discount != 1
        self.slack = 2 * (solution.error or 0)
        self.names = _places(self.players) if relative else short_names(solution)
        self.colours = [seat_colour(seat) for seat in range(self.players)]

    def in_order(self, here: Solution, by_seat: Sequence[Number]) -> list[Number]:
        """Figures by seat, in the order of `names`."""
        first = (here.seat or 0) if self.relative else 0
        return [*by_seat[first:], *by_seat[:first]]

    def annotation(self, here: Solution) -> Annotation:
        if here.value is None:
            return self._without_value(here)
        verdict, value = verdict_of(here), self.in_order(here, here.value)
        if self.points_only or not verdict.has_winners:
            return self._by_value(here, verdict)
        sure = self._sure(here, verdict)
        if sure is None:
            return self._by_chances(here, verdict) or self._by_value(here, verdict)
        if self.names_conway_values and here.game_value is not None:
            from gamesolve.solvers.conway.game_value import typeset
            from gamesolve.solvers.conway.meaning import in_brief

            worth = f"worth {typeset(in_brief(here.game_value, _LONGEST_FORM))}"
            return Annotation((worth, *sure.lines), sure.tone)
        at_leaf = here.finished and (verdict.kind is PayoffKind.POINTS or has_written_payoffs(here))
        if _goes_without_saying(value) and not at_leaf:
            return sure
        return Annotation((*sure.lines, *self._by_value(here, verdict).lines), sure.tone)

    def figures(self, numbers: Sequence[Number], longest: int = _LONGEST_VALUE) -> str:
        more = ", …" * (len(numbers) > _MOST_SEATS)
        return ", ".join(short_figure(each, longest) for each in numbers[:_MOST_SEATS]) + more

    def chance_text(self, number: Number) -> str:
        """Long fractions are hard to compare, so they get their percentage."""
        text = short_figure(number, self.longest_answer)
        percent = f"{float(number):.1%}"
        return f"{text} ({percent})" if "/" in text and len(text) > 5 and percent != "100.0%" else text

    def _place(self, here: Solution, seat: int) -> int:
        return (seat - (here.seat or 0)) % self.players if self.relative else seat

    def _without_value(self, here: Solution) -> Annotation:
        if not finish_chance(here):
            return Annotation(("a dead end" if here.finished else "cannot finish",), _FAILED)
        if here.equilibria is not None:
            kind = "" if here.equilibria_complete else "known"
            return Annotation((equilibria_text(len(here.equilibria), kind),), _UNKNOWN)
        if not here.details.get("formulas"):
            return Annotation((), _UNKNOWN)
        formulas, result = formulas_by_seat(here)
        verb = result.verb if result else "gets"
        lines = [f"{name} {verb} {each}" for name, each in zip(self.names, formulas, strict=False)]
        return Annotation(tuple(lines) if max(map(len, lines)) <= _LONGEST_FORMULA else (), _FORMULA)

    def _sure(self, here: Solution, verdict: Verdict) -> Annotation | None:
        result, seat = verdict.result, verdict.seat
        if result is None:
            return None
        length = f" in {here.plies}" if here.plies else ""
        if result is Result.UNSOLVED:
            return Annotation((result.label if here.finished else result.noun,), _UNSOLVED)
        if self.players == 1 and verdict.winner == 0:
            tone = Tone(
                self.colours[0], _SURE, "can be solved" if verdict.is_puzzle else self._phrase(here, verdict)
            )
            word = result.label if verdict.is_puzzle else result.verb
            if here.plies is None and here.expected_moves:
                return Annotation((f"{word} in {decimal_text(here.expected_moves, 4)}", "on average"), tone)
            if verdict.is_puzzle:
                return Annotation((f"{word}{length}",), tone)
        if seat is None:
            is_tie = result is Result.TIE
            return (
                Annotation((f"{result.label}{length}",), _TIE)
                if is_tie
                else Annotation((result.verb,), _ENDLESS)
            )
        if self.relative and self.players == 2 and result is Result.WIN:
            return self._for_the_mover(here, seat == here.seat, length)
        name, colour = self.names[self._place(here, seat)], self.colours[self._place(here, seat)]
        strength = _SURE if result is Result.WIN else 0.28
        if result is Result.LOSS and self.players == 1:
            colour = VERMILION
        line = f"{name}{' surely' * (here.plies is None)} {result.verb}{length}"
        return Annotation((line,), Tone(colour, strength, self._phrase(here, verdict)))

    def _phrase(self, here: Solution, verdict: Verdict) -> str:
        return verdict.phrase(lambda seat: self.names[self._place(here, seat)]) or ""

    def _for_the_mover(self, here: Solution, wins: bool, length: str) -> Annotation:
        """The states to move to are the ones that a reader looks for, so only they are dark."""
        own, other = (Result.WIN, Result.LOSS) if wins else (Result.LOSS, Result.WIN)
        meaning = f"the player to move {own.verb}"
        tone = Tone(GREEN, 0.07, meaning) if wins else Tone(LOSING_SHADE, 1, f"{meaning}, so move here")
        return Annotation(
            (f"last mover {other.verb}" if here.finished else f"mover {own.verb}{length}",), tone
        )

    def _by_chances(self, here: Solution, verdict: Verdict) -> Annotation | None:
        odds = verdict.odds(self.slack)
        if (
            odds is None
            or verdict.losses is None
            or here.to_move == SIMULTANEOUS
            or self.players > _MOST_SEATS
        ):
            return None
        value, wins, losses, chances = (
            self.in_order(here, each or ())
            for each in (verdict.value, verdict.wins, verdict.losses, odds.chances)
        )
        one_loser = odds.result is Result.LOSS
        lines = [
            f"{name} {odds.result.verb} {self.chance_text(p)}"
            for name, p in zip(self.names, chances, strict=True)
        ]
        if verdict.tie and not one_loser:
            lines.append(f"{Result.TIE.label} {self.chance_text(verdict.tie)}")
        if verdict.endless:
            lines.append(f"{Result.ENDLESS.verb} {self.chance_text(verdict.endless)}")
        by_value = self._by_value(here, verdict)
        if self._says_more(value, wins, losses):
            return Annotation((*by_value.lines, *lines), by_value.tone)
        leader = self._leader(chances if self.players > 1 else [wins[0] - losses[0]])
        if leader is None:
            return Annotation(tuple(lines), by_value.tone if self.players == 1 else _EVEN)
        meaning = f"{self.names[leader]} is {'likeliest to lose' if one_loser else 'favoured'}"
        return Annotation(tuple(lines), Tone(self.colours[leader], _LIKELY, meaning))

    def _says_more(self, value: Sequence[Number], wins: Sequence[Number], losses: Sequence[Number]) -> bool:
        """Whether the value is more than the chances of a win worth 1, and a loss worth -1 or 0."""
        if all(_size(worth - win) <= 2 * self.slack for worth, win in zip(value, wins, strict=True)):
            return False
        if self.players > 2:
            return self.scored or any(_size(each) > 1 + self.slack for each in value)
        gaps = (worth - (win - loss) for worth, win, loss in zip(value, wins, losses, strict=True))
        return any(_size(gap) > 2 * self.slack for gap in gaps)

    def _by_value(self, here: Solution, verdict: Verdict) -> Annotation:
        value = self.in_order(here, verdict.value or ())
        if here.finished and self.points_only and not any(value) and not has_written_payoffs(here):
            return Annotation(("the end",), _EVEN if verdict.has_winners else PLAIN)
        figures = self.figures(value) if here.finished else self.figures(value, self.longest_answer)
        lines = (f"{verdict.payoff_word(finished=here.finished)} {figures}",)
        if not verdict.has_winners:
            if verdict.result:
                return Annotation((verdict.result.verb, *lines), _ENDLESS)
            return Annotation(lines, self._by_mover(here))
        leader = self._leader(value)
        if leader is None:
            losing = self.players == 1 and value[0] < -self.slack
            return Annotation(lines, Tone(VERMILION, _LIKELY, "below 0") if losing else _EVEN)
        meaning = f"{self.names[leader]} gets {'more' if self.players == 2 else 'most'}"
        return Annotation(
            lines, Tone(self.colours[leader], _LIKELY, meaning if self.players > 1 else "above 0")
        )

    def _by_mover(self, here: Solution) -> Tone:
        """Where payoffs cannot be compared, a colour says only whose move it is."""
        if not isinstance(here.to_move, int) or self.relative or self.players == 1:
            return PLAIN
        return Tone(self.colours[here.to_move], _LIKELY, f"{self.names[here.to_move]} chooses")

    def _leader(self, numbers: Sequence[Number]) -> int | None:
        """The seat that is ahead by more than the error. A lone player is measured against 0."""
        top, second = sorted(numbers, reverse=True)[:2] if len(numbers) > 1 else (numbers[0], 0)
        return numbers.index(top) if top - second > self.slack * max(1, _size(top)) else None


def _size(number: Number) -> Number:
    return max(number, -number)


def _goes_without_saying(value: Sequence[Number]) -> bool:
    """Whether these are the payoffs of a plain win, loss or tie."""
    singled_out = set(value) <= {-1, 1} and 1 in (value.count(1), value.count(-1))
    return singled_out or not any(value)


def _places(players: int) -> list[str]:
    if players <= 3:
        return ["mover", "other"] if players == 2 else ["mover", "next", "previous"]
    return ["mover", *(f"mover+{steps}" for steps in range(1, players))]

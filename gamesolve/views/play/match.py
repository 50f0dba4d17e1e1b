"""The course of a match between one person and the computer."""

from collections.abc import Callable, Iterable
from operator import add
from random import Random
from typing import TYPE_CHECKING, Final

from attrs import evolve, frozen

from gamesolve.errors import InputError, UnsupportedError, did_you_mean
from gamesolve.results.positions import ending_payoffs, stage_of
from gamesolve.results.records import Figures
from gamesolve.results.solution import Solution
from gamesolve.views.play.coaching import Mistake
from gamesolve.views.play.opponent import chances, draw_label
from gamesolve.views.play.typed_moves import after_label
from gamesolve.views.play.viewpoints import Viewpoint, viewpoint_of
from gamesolve.views.terminal import one_line
from gamesolve.views.words import seat_name

if TYPE_CHECKING:
    from gamesolve.analysis.learning import Learner

MOST_UNATTENDED_MOVES: Final = 5000
"""Play stops after this many moves in a row that are not the person's."""

_UNATTENDED_IF_ENDLESS = 100
_COMMANDS: Final = {
    "hint": "hint",
    "undo": "undo",
    "quit": "quit",
    "exit": "quit",
    "help": "help",
    "?": "help",
}
_HELP: Final = "Type a move, or hint, undo or quit."


@frozen(kw_only=True)
class _Moment:
    """All that `undo` takes back."""

    solution: Solution
    round: int = 1
    totals: Figures
    own_moves: int = 0
    mistakes: tuple[tuple[int, Mistake], ...] = ()
    """Each with which of the person's own moves it was, from 1."""
    observed: tuple[tuple[str, str], ...] = ()
    """What the learner and the person played in each round."""


class Match:
    """`ask` returns the next line that the person types, or None at the end of input."""

    def __init__(
        self,
        start: Solution,
        *,
        seat: int,
        rounds: int,
        seed: int | None,
        say: Callable[[str], None],
        ask: Callable[[], str | None],
        view: Viewpoint | None = None,
    ) -> None:
        self._start, self._seat, self._rounds, self._say, self._ask = start, seat, rounds, say, ask
        self._view, self._random = view or viewpoint_of(start, seat), Random(seed)
        self._now = _Moment(solution=start, totals=(0,) * start.players)
        self._earlier: list[_Moment] = []
        may_learn = rounds > 1 and not view and not start.fixed_policies and start.information_sets is None
        self._learner = self._trained_learner() if may_learn else None

    def play(self) -> None:
        """Play every round, or until the person leaves."""
        view = self._view
        if self._start.players > 1:
            self._say(one_line(f"You are {seat_name(self._start, self._seat)}."))
        for line in (*view.opening(learning=self._learner is not None), _HELP):
            self._say(line)
        while self._play_round():
            now = self._now
            totals = tuple(map(add, now.totals, ending_payoffs(now.solution) or ()))
            ending = view.ending(now.solution)
            if self._rounds > 1:
                self._say(one_line(f"{ending} Total: {view.by_seat(totals)}."))
            else:
                self._say("\n".join(["", *view.last_board(now.solution), one_line(ending)]))
            if now.round == self._rounds:
                self._look_back(finished=True)
                return
            self._now = evolve(now, solution=self._start, round=now.round + 1, totals=totals)
        self._look_back(finished=False)

    def _play_round(self) -> bool:
        """False if play was broken off."""
        unattended = 0
        while not (solution := self._now.solution).finished:
            if solution.options or solution.to_move == self._seat:
                unattended = 0
                if not self._take_turn(solution):
                    return False
                continue
            unattended += 1
            endless = solution.endless_probability == 1
            if unattended > (_UNATTENDED_IF_ENDLESS if endless else MOST_UNATTENDED_MOVES):
                why = "Play will never end" if endless else "Play goes on"
                self._say(f"{why}, and you have had no say for {unattended - 1:,} moves, so it stops here.")
                return False
            self._move_unattended(solution)
        return True

    def _move_unattended(self, solution: Solution) -> None:
        mover = stage_of(solution).mover
        label = draw_label(self._view.mix(solution, mover) if mover >= 0 else chances(solution), self._random)
        self._announce(mover, label)
        self._now = evolve(self._now, solution=after_label(solution, label))

    def _announce(self, mover: int, label: str) -> None:
        if (told := self._view.told(self._now.solution, label)) is not None:
            self._say(one_line(f"{self._view.speaker(mover)}: {told}"))

    def _take_turn(self, solution: Solution) -> bool:
        """Ask until the person moves or takes a move back. False if they leave."""
        menu, labels = self._view.menu(solution)
        choices = one_line(f"Your moves: {menu}")
        heading = f"Round {self._now.round} of {self._rounds}. " * (self._rounds > 1)
        self._say("\n".join(["", *self._view.board(solution), heading + choices]))
        while (typed := self._ask()) is not None:
            text = typed.strip()
            command = _command_in(text, labels)
            if command == "quit":
                break
            if command == "undo" and self._earlier:
                self._undo()
                return True
            if command == "undo":
                self._say("There is no move of yours to take back.")
            elif command == "hint":
                self._say(one_line(self._view.hint(solution)))
            elif command == "help" or not (text or text in labels):
                self._say(f"{_HELP} {choices}")
            elif (label := self._read_or_refuse(text, choices)) is not None:
                self._earlier.append(self._now)
                self._move(label)
                return True
        self._say("You left the game.")
        return False

    def _read_or_refuse(self, text: str, choices: str) -> str | None:
        try:
            return self._view.read(self._now.solution, text)
        except InputError as error:
            self._say(one_line(f"{error}{did_you_mean(text.lower(), _COMMANDS)} {choices}"))
            return None

    def _move(self, label: str) -> None:
        now, solution = self._now, self._now.solution
        labels = self._joint_move(solution, label) if solution.options else [label]
        following = after_label(solution, ",".join(labels))
        now = evolve(now, solution=following, own_moves=now.own_moves + 1)
        if self._learner:
            played = labels[1 - self._seat], label
            self._learner.observe(*played)
            now = evolve(now, observed=(*now.observed, played))
        elif mistake := self._view.judge(solution, following, label):
            now = evolve(now, mistakes=(*now.mistakes, (now.own_moves, mistake)))
        self._now = now

    def _joint_move(self, solution: Solution, own: str) -> list[str]:
        labels = []
        for seat in range(solution.players):
            if seat == self._seat:
                labels.append(own)
                continue
            mix = self._view.mix(solution, seat)
            labels.append(self._learner.choose() if self._learner else draw_label(mix, self._random))
            self._announce(seat, labels[-1])
        return labels

    def _undo(self) -> None:
        self._now = self._earlier.pop()
        self._say("Your last move is taken back.")
        if self._learner:
            self._learner = self._trained_learner()

    def _trained_learner(self) -> "Learner | None":
        """The opponent that learns, if it can play this game, having seen the rounds so far."""
        from gamesolve.analysis.learning import Learner

        try:
            learner = Learner(self._start, seat=1 - self._seat, seed=self._random.getrandbits(64))
        except UnsupportedError:
            return None
        for played in self._now.observed:
            learner.choose()
            learner.observe(*played)
        return learner

    def _look_back(self, *, finished: bool) -> None:
        now, text = self._now, None
        if self._learner:
            text = self._learner.habit()
        elif now.mistakes or (finished and now.own_moves):
            text = self._view.review(dict(now.mistakes))
        if text:
            self._say(one_line(text))


def _command_in(text: str, labels: Iterable[str]) -> str | None:
    """A move comes before a command of the same name, which a slash still reaches."""
    if text.lower() in map(str.lower, labels):
        return None
    return _COMMANDS.get(text.lower().removeprefix("/"))

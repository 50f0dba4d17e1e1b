"""The course of a match between one person and the computer."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Final

from attrs import evolve, frozen

from gamesolve.errors import InputError, UnsupportedError, did_you_mean
from gamesolve.results.records import Figures
from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import CHANCE
from gamesolve.views.play import narration
from gamesolve.views.play.coaching import Mistake, hint, judge, outlook, review
from gamesolve.views.play.commands import COMMANDS, HELP, command_in
from gamesolve.views.play.opponent import chances, draw_label, strategies_against
from gamesolve.views.play.typed_moves import after_label, menu, options_of, phrase_of, read_label
from gamesolve.views.terminal import one_line

if TYPE_CHECKING:
    from gamesolve.analysis.learning import Learner

MOST_UNATTENDED_MOVES: Final = 5000
"""Play stops after this many moves in a row that are not the person's."""

_UNATTENDED_IF_ENDLESS = 100


@frozen(kw_only=True)
class _Moment:
    """All that `undo` takes back."""

    solution: Solution
    round: int = 1
    totals: Figures
    own_moves: int = 0
    mistakes: tuple[Mistake, ...] = ()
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
    ) -> None:
        self._start, self._seat, self._rounds, self._say, self._ask = start, seat, rounds, say, ask
        self._random = Random(seed)
        self._now = _Moment(solution=start, totals=(0,) * start.players)
        self._earlier: list[_Moment] = []
        self._learner = self._trained_learner() if rounds > 1 and not start.fixed_policies else None

    def play(self) -> None:
        for line in narration.opening(self._start, self._seat, learning=self._learner is not None):
            self._say(line)
        self._say(HELP)
        while self._play_round():
            now = self._now
            totals = tuple(a + b for a, b in zip(now.totals, now.solution.value or (), strict=True))
            self._say(narration.ending(now.solution, self._seat, totals if self._rounds > 1 else None))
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
                if not self._take_turn():
                    self._say("You left the game.")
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
        mover = solution.to_move
        if mover is CHANCE:
            who, mix = "Chance", chances(solution)
        else:
            assert isinstance(mover, int)
            who = narration.computer_name(solution, mover)
            mix = dict(strategies_against(solution, self._seat)[mover])
        label = draw_label(mix, self._random)
        self._say(one_line(f"{who}: {phrase_of(solution, label)}"))
        self._now = evolve(self._now, solution=after_label(solution, label))

    def _take_turn(self) -> bool:
        """Ask until the person moves or takes a move back. False if they leave."""
        solution = self._now.solution
        choices = one_line(f"Your moves: {menu(solution, self._seat)}")
        labels = {each.label.lower() for each in options_of(solution, self._seat) or ()}
        heading = f"Round {self._now.round} of {self._rounds}. " * (self._rounds > 1)
        self._say("\n".join(["", *narration.board(solution), heading + choices]))
        while (typed := self._ask()) is not None:
            text = typed.strip()
            command = command_in(text, labels)
            if command == "quit":
                break
            if command == "undo" and self._earlier:
                self._undo()
                return True
            if command == "undo":
                self._say("There is no move of yours to take back.")
            elif command == "hint":
                self._say(one_line(hint(solution, self._seat)))
            elif command == "help" or not (text or text in labels):
                self._say(f"{HELP} {choices}")
            elif (label := self._read(text, choices)) is not None:
                self._move(label)
                return True
        return False

    def _read(self, text: str, choices: str) -> str | None:
        try:
            return read_label(self._now.solution, self._seat, text)
        except InputError as error:
            self._say(one_line(f"{error}{did_you_mean(text.lower(), COMMANDS)} {choices}"))
            return None

    def _move(self, label: str) -> None:
        now, solution = self._now, self._now.solution
        self._earlier.append(now)
        labels = self._joint_move(solution, label) if solution.options else [label]
        following = after_label(solution, ",".join(labels))
        now = evolve(now, solution=following, own_moves=now.own_moves + 1)
        if self._learner:
            played = labels[1 - self._seat], label
            self._learner.observe(*played)
            now = evolve(now, observed=(*now.observed, played))
        elif mistake := judge(solution, following, self._seat, label, now.own_moves):
            now = evolve(now, mistakes=(*now.mistakes, mistake))
        self._now = now

    def _joint_move(self, solution: Solution, own: str) -> list[str]:
        labels = []
        for seat, mix in enumerate(strategies_against(solution, self._seat)):
            if seat == self._seat:
                labels.append(own)
                continue
            labels.append(self._learner.choose() if self._learner else draw_label(mix, self._random))
            self._say(one_line(f"{narration.computer_name(solution, seat)}: {labels[-1]}"))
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
        now, start, seat = self._now, self._start, self._seat
        if self._learner:
            if habit := self._learner.habit():
                self._say(one_line(habit))
        elif now.mistakes:
            self._say(one_line(review(now.mistakes)))
        elif finished and now.own_moves and start.value:
            best = outlook(start, seat).text
            self._say(f"You made no mistake. From the start, best play gives you {best}.")

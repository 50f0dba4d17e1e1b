"""The course of a match between one person and the computer."""

from typing import TYPE_CHECKING, Final

from attrs import evolve, frozen

from gamesolve.errors import InputError, UnsupportedError, did_you_mean
from gamesolve.results.positions import scored_by
from gamesolve.results.records import Figures
from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import CHANCE
from gamesolve.views.play import narration
from gamesolve.views.play.coaching import Mistake, hint, judge, outlook, review
from gamesolve.views.play.opponent import chances, draw_label, strategies_against
from gamesolve.views.play.sitting import COMMANDS, HELP, Sitting
from gamesolve.views.play.typed_moves import after_label, menu, options_of, phrase_of, read_label
from gamesolve.views.terminal import one_line

if TYPE_CHECKING:
    from gamesolve.analysis.learning import Learner

MOST_UNATTENDED_MOVES: Final = 5000
"""Play stops after this many moves in a row that are not the person's."""

_UNATTENDED_IF_ENDLESS = 100


@frozen(kw_only=True)
class _Moment:
    solution: Solution
    round: int = 1
    totals: Figures
    own_moves: int = 0
    mistakes: tuple[tuple[int, Mistake], ...] = ()
    """Each with which of the person's own moves it was, from 1."""
    observed: tuple[tuple[str, str], ...] = ()
    """What the learner and the person played in each round."""


class Match(Sitting[_Moment]):
    """A match of a game in which nothing is hidden."""

    _learner: "Learner | None" = None

    def _first_moment(self) -> _Moment:
        return _Moment(solution=self._start, totals=(0,) * self._start.players)

    def play(self) -> None:
        if self._rounds > 1 and not self._start.fixed_policies:
            self._learner = self._trained_learner()
        for line in narration.opening(self._start, self._seat, learning=self._learner is not None):
            self._say(line)
        self._say(HELP)
        while self._play_round():
            now = self._now
            paid = now.solution.value or scored_by(now.solution)[0]
            totals = tuple(a + b for a, b in zip(now.totals, paid, strict=True))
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
                labels = [each.label for each in options_of(solution, self._seat) or ()]
                board = narration.board(solution)
                if not self._take_turn(self._now.round, board, menu(solution, self._seat), labels):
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

    def _hint(self) -> str:
        return hint(self._now.solution, self._seat)

    def _read(self, text: str) -> str:
        try:
            return read_label(self._now.solution, self._seat, text)
        except InputError as error:
            raise InputError(f"{error}{did_you_mean(text.lower(), COMMANDS)}") from None

    def _move(self, label: str) -> None:
        now, solution = self._now, self._now.solution
        labels = self._joint_move(solution, label) if solution.options else [label]
        following = after_label(solution, ",".join(labels))
        now = evolve(now, solution=following, own_moves=now.own_moves + 1)
        if self._learner:
            played = labels[1 - self._seat], label
            self._learner.observe(*played)
            now = evolve(now, observed=(*now.observed, played))
        elif mistake := judge(solution, following, self._seat, label):
            now = evolve(now, mistakes=(*now.mistakes, (now.own_moves, mistake)))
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
        super()._undo()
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
            self._say(one_line(review(dict(now.mistakes))))
        elif finished and now.own_moves and start.value:
            best = outlook(start, seat).text
            self._say(f"You made no mistake. From the start, best play gives you {best}.")

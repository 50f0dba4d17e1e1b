"""A match in a game tree. The person is shown what `observe` gives, and the computer knows no more."""

from fractions import Fraction
from typing import NamedTuple

from gamesolve.errors import InputError, did_you_mean
from gamesolve.graph.trees.names import sight
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.results.positions import line_to
from gamesolve.results.tree_positions import figures_of, mix_at, tree_of
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.lines import find_move, listed
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.solvers.evaluation import standing
from gamesolve.solvers.trees.equilibria import SolvedTree
from gamesolve.solvers.trees.rationals import to_float
from gamesolve.views.play.coaching import Mistake, judge_at_set
from gamesolve.views.play.sitting import COMMANDS, HELP, Sitting
from gamesolve.views.terminal import one_line, printable
from gamesolve.views.tree_text import local_mix_text, short_chance
from gamesolve.views.words import capitalised, figure_text, joined, seat_name


class _Moment(NamedTuple):
    node: int
    scored: Payoffs
    weight: Exact
    round: int
    totals: Payoffs
    mistakes: tuple[Mistake, ...] = ()
    moved: bool = False


class TreeMatch(Sitting[_Moment]):
    """A match of a game with information sets."""

    @property
    def _solved(self) -> SolvedTree:
        return tree_of(self._start)[0]

    @property
    def _tree(self) -> Tree:
        return self._solved.tree

    def _first_moment(self) -> _Moment:
        (_, node), line = tree_of(self._start), line_to(self._start)
        return _Moment(node, line.scored, line.weight, 1, self._tree.rules.nothing)

    def play(self) -> None:
        if self._start.players > 1:
            self._say(one_line(f"You are {seat_name(self._start, self._seat)}."))
        if len(self._solved.equilibria) > 1:
            self._say("The game has several equilibria. The computer plays its part in the first.")
        if not self._tree.hides_nothing:
            self._say(
                "You are told only what your seat can see, and the computer sees only what its own can."
            )
        self._say(HELP)
        while finished := self._play_round():
            now = self._now
            payoffs = self._tree.forks[now.node].payoffs
            paid = tuple(a + now.weight * b for a, b in zip(now.scored, payoffs, strict=True))
            totals = tuple(a + b for a, b in zip(now.totals, paid, strict=True))
            failure = "That is a dead end, so you did not finish. " * (payoffs is STUCK)
            self._say(one_line(failure + self._ending(paid, totals)))
            if now.round == self._rounds:
                break
            self._now = self._first_moment()._replace(
                round=now.round + 1, totals=totals, mistakes=now.mistakes, moved=now.moved
            )
        if mistakes := self._now.mistakes:
            more = f" You made {len(mistakes) - 1:,} more." * (len(mistakes) > 1)
            worst = max(mistakes, key=lambda each: each.cost)
            self._say(one_line(f"Your costliest move was {worst.played}: {worst.reason}{more}"))
        elif finished and self._now.moved:
            self._say("You made no mistake, given what you could see.")

    def _play_round(self) -> bool:
        """False if play was broken off."""
        tree = self._tree
        while tree.children[node := self._now.node]:
            own = tree.set_at[node]
            if own and own.seat == self._seat:
                seen = [f"  {row}" for row in printable(sight(tree, own)).splitlines()]
                if not self._take_turn(self._now.round, seen, listed(own.labels), own.labels):
                    return False
                continue
            chances = list(map(to_float, self._solved.outlooks[0].chances(node)))
            (place,) = self._random.choices(range(len(chances)), chances)
            if tree.hides_nothing:
                who = capitalised(self._name(own.seat).removeprefix("the ")) if own else "Chance"
                self._say(one_line(f"{who}: {tree.forks[node].labels[place]}"))
            self._step(place)
        return True

    @property
    def _own_set(self) -> InformationSet:
        own = self._tree.set_at[self._now.node]
        assert own is not None
        return own

    def _read(self, text: str) -> str:
        labels = self._own_set.labels
        if (place := find_move(text, labels, labels)) is None:
            raise InputError(
                f"{text!r} is not a move here.{did_you_mean(text.lower(), [*labels, *COMMANDS])}"
            )
        return labels[place]

    def _move(self, label: str) -> None:
        own, mistakes = self._own_set, self._now.mistakes
        if mistake := judge_at_set(self._start, own).get(label):
            mistakes = (*mistakes, mistake._replace(played=f"{label} ({sight(self._tree, own)})"))
        self._now = self._now._replace(mistakes=mistakes, moved=True)
        self._step(own.labels.index(label))

    def _step(self, place: int) -> None:
        now, fork = self._now, self._tree.forks[self._now.node]
        points = fork.rewards[place] if fork.rewards else self._tree.rules.nothing
        self._now = now._replace(
            node=self._tree.children[now.node][place],
            scored=tuple(a + now.weight * b for a, b in zip(now.scored, points, strict=True)),
            weight=now.weight * fork.discount_on(place),
        )

    def _hint(self) -> str:
        own = self._own_set
        (worth,) = figures_of(self._start, [self._solved.outlooks[0].expected(own).means[own.seat]])
        advice = local_mix_text(mix_at(self._start, own))
        return f"Hint: {advice}. From what you know, you can then expect {short_chance(worth)}."

    def _ending(self, paid: Payoffs, totals: Payoffs) -> str:
        text = "The game is over."
        if verdict_of(self._start).has_winners and (winner := standing(paid)[0]) is not None:
            text = "You win." if winner == self._seat else f"{capitalised(self._name(winner))} wins."
        text += f" Payoff{'s' * (len(paid) > 1)}: {self._by_seat(paid)}."
        return text + f" Total: {self._by_seat(totals)}." * (self._rounds > 1)

    def _by_seat(self, payoffs: Payoffs) -> str:
        seats = sorted(range(len(payoffs)), key=lambda seat: seat != self._seat)
        return joined(f"{figure_text(Fraction(payoffs[seat]))} to {self._name(seat)}" for seat in seats)

    def _name(self, seat: int) -> str:
        if seat == self._seat:
            return "you"
        return "the computer" if self._start.players == 2 else seat_name(self._start, seat)

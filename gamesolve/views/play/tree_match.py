"""A match in a game tree. The person is shown what `observe` gives, and the computer knows no more."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from gamesolve.errors import did_you_mean
from gamesolve.graph.trees.names import sight
from gamesolve.graph.trees.tree import InformationSet
from gamesolve.results.positions import line_to
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.results.tree_positions import figures_of, mix_at, tree_of, worths_at
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.lines import find_move, listed
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.solvers.evaluation import standing
from gamesolve.solvers.hidden.rationals import to_float
from gamesolve.views.play.commands import COMMANDS, HELP, command_in
from gamesolve.views.terminal import one_line, printable
from gamesolve.views.tree_text import local_mix_text, short_chance
from gamesolve.views.words import capitalised, figure_text, joined, seat_name


class _Mistake(NamedTuple):
    cost: Figure
    text: str


class _Moment(NamedTuple):
    """All that `undo` takes back."""

    node: int
    scored: Payoffs
    weight: Exact
    round: int
    totals: Payoffs
    mistakes: tuple[_Mistake, ...] = ()
    moved: bool = False


class TreeMatch:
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
        (self._solved, node), line = tree_of(start), line_to(start)
        self._tree, self._random = self._solved.tree, Random(seed)
        self._first = self._now = _Moment(node, line.scored, line.weight, 1, self._tree.rules.nothing)
        self._earlier: list[_Moment] = []

    def play(self) -> None:
        """Play every round, or until the person leaves."""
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
            self._say(one_line(self._ending(paid, totals)))
            if now.round == self._rounds:
                break
            self._now = self._first._replace(
                round=now.round + 1, totals=totals, mistakes=now.mistakes, moved=now.moved
            )
        if mistakes := self._now.mistakes:
            more = f" You made {len(mistakes) - 1:,} more." * (len(mistakes) > 1)
            self._say(one_line(max(mistakes, key=lambda each: each.cost).text + more))
        elif finished and self._now.moved:
            self._say("You made no mistake, given what you could see.")

    def _play_round(self) -> bool:
        """False if play was broken off."""
        tree = self._tree
        while tree.children[node := self._now.node]:
            own = tree.set_at[node]
            if own and own.seat == self._seat:
                if not self._take_turn(own):
                    self._say("You left the game.")
                    return False
                continue
            chances = list(map(to_float, self._solved.outlooks[0].chances(node)))
            (place,) = self._random.choices(range(len(chances)), chances)
            if tree.hides_nothing:
                who = capitalised(self._name(own.seat).removeprefix("the ")) if own else "Chance"
                self._say(one_line(f"{who}: {tree.forks[node].labels[place]}"))
            self._step(place)
        return True

    def _take_turn(self, own: InformationSet) -> bool:
        """Ask until the person moves or takes a move back. False if they leave."""
        choices = one_line(f"Your moves: {listed(own.labels)}")
        heading = f"Round {self._now.round} of {self._rounds}. " * (self._rounds > 1)
        seen = [f"  {row}" for row in printable(sight(self._tree, own)).splitlines()]
        self._say("\n".join(["", *seen, heading + choices]))
        while (typed := self._ask()) is not None:
            text = typed.strip()
            command = command_in(text, own.labels)
            if command == "quit":
                break
            if command == "undo" and self._earlier:
                self._now = self._earlier.pop()
                self._say("Your last move is taken back.")
                return True
            if command == "undo":
                self._say("There is no move of yours to take back.")
            elif command == "hint":
                self._say(one_line(self._hint(own)))
            elif command == "help" or not (text or text in own.labels):
                self._say(f"{HELP} {choices}")
            elif (place := find_move(text, own.labels, own.labels)) is None:
                near = did_you_mean(text.lower(), [*own.labels, *COMMANDS])
                self._say(one_line(f"{text!r} is not a move here.{near} {choices}"))
            else:
                self._move(own, place)
                return True
        return False

    def _move(self, own: InformationSet, place: int) -> None:
        """A move is judged by what the seat could expect of it, and not by how it turns out."""
        self._earlier.append(self._now)
        worths, mistakes = worths_at(self._start, own), self._now.mistakes
        best = worths.index(max(worths))
        if (cost := worths[best] - worths[place]) > (self._start.error or 0) ** 0.5:
            text = (
                f"Your costliest move was {own.labels[place]} ({sight(self._tree, own)}): you could expect "
                f"{short_chance(worths[place])} from it, and {short_chance(worths[best])} from "
                f"{own.labels[best]}."
            )
            mistakes = (*mistakes, _Mistake(cost, text))
        self._now = self._now._replace(mistakes=mistakes, moved=True)
        self._step(place)

    def _step(self, place: int) -> None:
        now, fork = self._now, self._tree.forks[self._now.node]
        points = fork.rewards[place] if fork.rewards else self._tree.rules.nothing
        self._now = now._replace(
            node=self._tree.children[now.node][place],
            scored=tuple(a + now.weight * b for a, b in zip(now.scored, points, strict=True)),
            weight=now.weight * self._tree.rules.discount if fork.ends_move else now.weight,
        )

    def _hint(self, own: InformationSet) -> str:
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

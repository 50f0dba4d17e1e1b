"""The distribution of final scores under a solution's strategies."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from sys import float_info
from typing import Any, Final, NamedTuple

from attrs import frozen

from gamesolve.analysis.best_play import BestPlay, best_play_of
from gamesolve.analysis.context import WithContext, context_of
from gamesolve.analysis.score_arrays import endings_by_arrays
from gamesolve.analysis.standings import Standings
from gamesolve.arrays import filled
from gamesolve.errors import LimitError
from gamesolve.graph.tarjan import strong_components
from gamesolve.results.display import view
from gamesolve.results.positions import line_to, table_of
from gamesolve.results.records import Figure, Figures
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Numbers, standing, worth

MOST_POSITIONS: Final = 200_000
MOST_WORK: Final = 5_000_000

_MOST_EXACT_WORK: Final = 500_000
_LARGEST_ELIMINATED: Final = 2000
_NEGLIGIBLE: Final = 1e-12


@frozen(kw_only=True)
class Scores(WithContext):
    """How the final totals fall, rewards and points already scored included.

    Attributes:
        probabilities: For each seat, the chance of each total, from the lowest up.
        win_probability: For each seat, the chance of ending alone on top; for a lone player, above 0.
        loss_probability: The same for ending alone at the bottom, or below 0.
        tie_probability: The chance that play ends with the top shared.
        error: None if the chances are exact; else a bound on their error, given the solution's strategies.
    """

    probabilities: tuple[Mapping[Fraction, Figure], ...]
    win_probability: Figures
    loss_probability: Figures
    tie_probability: Figure
    error: float | None

    def _repr_html_(self) -> str | None:
        return view("scores_html")(self._context, self) if self._context else None


class _Ending(NamedTuple):
    totals: Numbers
    is_endless: bool = False


_Tally = tuple[Numbers, Exact]
"""The points so far, and the discount on what follows."""


class _TooMuchWork(Exception):
    pass


def score_distribution(solution: Solution) -> Scores:
    """The chance of each final total. Play that never ends is paid its value, and is no win, loss or tie."""
    return _distribution(solution)._in_context(context_of(solution))


def _distribution(solution: Solution) -> Scores:
    if endings := _from_chances_of_winning(solution):
        return _summary(endings, solution.players, solution.error)
    play = best_play_of(solution)
    groups = _components(play)
    for is_exact in (True, False) if solution.exact else (False,):
        if not is_exact and (found := _by_arrays(play, groups, solution.players)):
            return found
        try:
            flow = _Flow(play, groups, is_exact)
        except _TooMuchWork:
            continue
        # Nothing is subtracted, so each operation adds at most a rounding or two to any chance.
        error = None if is_exact else flow.dropped + 2 * (flow.work + 1) * float_info.epsilon
        return _summary(flow.endings, solution.players, error)
    raise _too_large(f"takes over {MOST_WORK:,} steps")


def _from_chances_of_winning(solution: Solution) -> dict[_Ending, Figure] | None:
    """Where who wins settles the payoffs, the solver has done the work, however large the game."""
    rules, line = table_of(solution).problem.rules, line_to(solution)
    if solution.players > 2 or rules.discount != 1 or any(line.scored):
        return None
    endings = _plain_endings(table_of(solution).answers)
    wins, losses, tie = solution.win_probability, solution.loss_probability, solution.tie_probability
    if not (endings and wins and losses) or tie is None or solution.endless_probability != 0:
        return None
    by_standing = {standing(payoffs): payoffs for payoffs in endings}
    if len(by_standing) < len(endings):
        return None
    return {
        _Ending(payoffs): wins[top] if top is not None else tie if bottom is None else losses[bottom]
        for (top, bottom), payoffs in by_standing.items()
    }


def _plain_endings(answers: Answers) -> Collection[Payoffs]:
    """Every ending by seat, if that is known and nothing else is paid. Otherwise none."""
    if answers.seats_alike:
        return ()
    if graph := answers.graph:
        return () if graph.has_rewards else graph.payoff_table
    layers = answers.layers(None).layers if answers.layers else ()
    is_scored = any(any(reward) for layer in layers for reward in layer.rewards)
    return () if is_scored else {ending for layer in layers for ending in layer.endings}


def _by_arrays(play: BestPlay, groups: Sequence[Sequence[int]], players: int) -> Scores | None:
    found = len(groups) == len(play) and endings_by_arrays(play, [group[0] for group in groups])
    if not found:
        return None
    endings: dict[_Ending, Figure] = defaultdict(int)
    for totals, chance in found:
        endings[_Ending(totals)] += chance
    operations = len(found) + sum(len(play.steps(number)) for number in range(len(play)))
    return _summary(endings, players, 3 * operations * float_info.epsilon)


def _components(play: BestPlay) -> list[Sequence[int]]:
    """Of all the positions that play reaches, each before those that it leads to."""
    first_edge, targets = filled("q", 1), filled("i", 0)
    for steps in play.every_position():
        targets.extend(step.target for step in steps)
        first_edge.append(len(targets))
        if len(play) > MOST_POSITIONS:
            raise _too_large(f"runs through over {MOST_POSITIONS:,} positions")
    return list(strong_components(first_edge, targets).groups())[::-1]


class _Flow:
    """Probability flows from the first position to the last, kept apart by the points scored on the way."""

    def __init__(self, play: BestPlay, groups: Iterable[Sequence[int]], is_exact: bool) -> None:
        self._play, self._is_exact = play, is_exact
        self._number: type[Fraction] | type[float] = Fraction if is_exact else float
        self._waiting: dict[int, dict[_Tally, Figure]] = defaultdict(lambda: defaultdict(int))
        self._waiting[0][play.line.scored, play.line.weight] = self._number(1)
        self.endings: dict[_Ending, Figure] = defaultdict(int)
        self.work, self.dropped = 0, 0.0
        for group in groups:
            self._drain(group)

    def _drain(self, group: Sequence[int]) -> None:
        play, members = self._play, set(group)
        steps = [step for number in group for step in play.steps(number)]
        inner = [step for step in steps if step.target in members]
        if not inner:
            self._advance(group[0])
        elif len(inner) == len(steps):
            for number in group:
                self._finish(number, play.evaluation(number).value or play.rules.nothing, is_endless=True)
        elif (
            len(group) > _LARGEST_ELIMINATED or play.rules.discount != 1 or any(any(s.reward) for s in inner)
        ):
            self._go_round(group)
        else:
            self._eliminate(group)

    def _advance(self, number: int) -> None:
        steps = self._play.steps(number)
        if not steps:
            self._finish(number, self._play.payoffs[number], is_endless=False)
            return
        arrived = self._waiting.pop(number, {})
        self._spend(len(arrived) * len(steps))
        for chance, reward, discount, target in steps:
            share, there, is_plain = self._number(chance), self._waiting[target], not any(reward)
            for (scored, weight), mass in arrived.items():
                there[scored if is_plain else worth(scored, weight, reward), weight * discount] += (
                    mass * share
                )

    def _finish(self, number: int, payoffs: Numbers, *, is_endless: bool) -> None:
        for (scored, weight), mass in self._waiting.pop(number, {}).items():
            self.endings[_Ending(worth(scored, weight, payoffs), is_endless)] += mass

    def _go_round(self, group: Sequence[int]) -> None:
        """A cycle that scores may give totals without end, so it is followed until little is left on it."""
        if self._is_exact:
            raise _TooMuchWork
        left = entered = self._mass_on(group)
        while left > _NEGLIGIBLE * entered:
            for number in reversed(group):
                self._advance(number)
            self._spend(len(group))
            left = self._mass_on(group)
        self.dropped += left
        for number in group:
            self._waiting.pop(number, None)

    def _mass_on(self, group: Sequence[int]) -> Figure:
        return sum(sum(self._waiting[number].values()) for number in group)

    def _eliminate(self, group: Sequence[int]) -> None:
        """State elimination, on a cycle that scores nothing. A way out is a target and its reward."""
        members, nothing = set(group), self._play.rules.nothing
        rows: dict[int, dict[tuple[int, Payoffs], Any]] = {number: Counter() for number in group}
        sources = defaultdict[int, set[int]](set)
        for number in group:
            for chance, reward, _, target in self._play.steps(number):
                rows[number][target, reward] += self._number(chance)
                sources[target].add(number)
        for number in group:
            row, arrived = rows.pop(number), self._waiting.pop(number, {})
            members.remove(number)
            row.pop((number, nothing), None)
            leaving = sum(row.values())
            row = {way: chance / leaving for way, chance in row.items()}
            before = sources[number] & members
            length = leaving.denominator.bit_length() // 200 if self._is_exact else 0
            self._spend(len(row) * (len(before) + len(arrived)) * (1 + length))
            for source in before:
                through = rows[source].pop((number, nothing))
                for way, chance in row.items():
                    rows[source][way] += through * chance
                    sources[way[0]].add(source)
            for (target, reward), chance in row.items():
                for (scored, weight), mass in arrived.items():
                    self._waiting[target][worth(scored, weight, reward), weight] += mass * chance

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > (_MOST_EXACT_WORK if self._is_exact else MOST_WORK):
            raise _TooMuchWork


def _summary(endings: Mapping[_Ending, Figure], players: int, error: float | None) -> Scores:
    zero: Figure = Fraction(0) if error is None else 0.0
    by_seat = [defaultdict[Fraction, Figure](lambda: zero) for _ in range(players)]
    for (totals, _), chance in endings.items():
        for own, total in zip(by_seat, totals, strict=True) if chance else ():
            own[Fraction(total)] += chance
    ended = ((totals, chance) for (totals, is_endless), chance in endings.items() if not is_endless)
    standings = Standings(ended, players, zero)
    return Scores(
        probabilities=tuple(dict(sorted(own.items())) for own in by_seat),
        win_probability=tuple(standings.wins),
        loss_probability=tuple(standings.losses),
        tie_probability=standings.ties,
        error=error,
    )


def median(probabilities: Mapping[Fraction, Figure]) -> Fraction:
    so_far = zip(probabilities, accumulate(probabilities.values()), strict=True)
    return next(total for total, chance in so_far if 2 * chance >= 1)


def _too_large(what: str) -> LimitError:
    return LimitError(
        f"Finding the distribution of scores {what}, which is the limit. "
        "--simulate N estimates the mean scores and the chances of winning."
    )

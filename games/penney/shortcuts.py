"""Solvers that use Conway's numbers, where listing every run of tosses would take long.

A race is valued from one linear equation for each pattern (see `conway.py`). Picks in turn are a minimax over
those races, and secret picks a matrix game of them. The equations hold only for runs that play can lead to,
so any other state is refused.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import Any, Final

from attrs import evolve

from gamesolve.toolkit import Answers, Branch, Evaluation, Position, Problem, blend, report_progress

from .coin import Coin
from .conway import Conway
from .match_ups import MatchUps
from .tosses import Picks, fixed_length, forestalled_by

MOST_LETTERS_FOR_MARKOV: Final = 5_000
MOST_PATTERNS_FOR_CONWAY: Final = 100
MOST_PICKS_EXPLORED: Final = 8

_UNREACHABLE: Final = "play cannot lead to that state"


class RaceByConway:
    """For a few very long patterns."""

    name = "conway"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        game = problem.game
        if game.coin.symbolic:
            return "its bias is a symbol"
        if not _can_arise(game.coin, game.lettered_patterns, problem.root.state):
            return _UNREACHABLE
        long = sum(map(len, game.lettered_patterns)) > MOST_LETTERS_FOR_MARKOV
        if (
            long and len(game.lettered_patterns) <= MOST_PATTERNS_FOR_CONWAY
        ) or problem.settings.solver == self.name:
            return None
        return "its chain is quick to solve"

    def solve(self, problem: Problem) -> Answers:
        """Answers for any run that the tosses can lead to."""
        game = problem.game
        conway = Conway(game.coin, max(map(len, game.lettered_patterns)))

        def payoffs(run: str) -> Sequence[int | Fraction]:
            return problem.rules.payoffs(game.outcome(run), None)

        @cache
        def evaluate(position: Position) -> Evaluation | None:
            if not _can_arise(game.coin, game.lettered_patterns, position.state):
                return None
            return _race(conway, game.lettered_patterns, position.state, payoffs)

        return Answers(evaluate=evaluate)


class PickByConway:
    """For picks in turn, when there are over `MOST_PICKS_EXPLORED` patterns to pick from."""

    name = "conway"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        if reason := _pick_refusal(problem):
            return reason
        many = len(problem.game.patterns) > MOST_PICKS_EXPLORED
        return None if many or problem.settings.solver == self.name else "it is quick to explore"

    def solve(self, problem: Problem) -> Answers:
        """Answers from the best reply to each pick."""
        match_ups = MatchUps(problem.game.coin, problem.game.length)
        places = {pattern: place for place, pattern in enumerate(match_ups.patterns)}
        best_replies = cache(match_ups.best_replies)

        def best_picks() -> list[str]:
            conceded = {}
            for pattern, place in places.items():
                if place % 64 == 0:
                    report_progress("Answering each pick", place, len(places))
                conceded[pattern] = best_replies(pattern)[1]
            least = min(conceded.values())
            return [pattern for pattern, edge in conceded.items() if edge == least]

        @cache
        def evaluate(picks: Picks) -> Evaluation:
            if picks.first is None:
                return _chosen(0, {places[each]: evaluate(Picks(each)) for each in best_picks()})
            if picks.second is not None:
                return _duel(match_ups.conway, picks)
            taken = places[picks.first]
            return _chosen(
                1,
                {
                    places[reply] - (places[reply] > taken): evaluate(Picks(picks.first, reply))
                    for reply in best_replies(picks.first)[0]
                },
            )

        return _pick_answers(match_ups.coin, evaluate)


class SecretPick:
    """Conway's numbers fill in the payoff matrix, and the minimax solver's linear program does the rest."""

    name = "minimax"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        return _pick_refusal(problem)

    def solve(self, problem: Problem) -> Answers:
        """Answers with one optimal mix, which both players use."""
        match_ups = MatchUps(problem.game.coin, problem.game.length)
        patterns = match_ups.patterns

        @cache
        def evaluate(picks: Picks) -> Evaluation:
            if picks.first is not None:
                return _duel(match_ups.conway, picks)
            mix = _optimal_mix(match_ups)
            branches = [
                Branch(mix[row] * mix[column], (0, 0), evaluate(Picks(patterns[row], patterns[column])))
                for row in mix
                for column in mix
            ]
            return blend(branches, 1, False, strategies=(mix, mix))

        return _pick_answers(match_ups.coin, evaluate)


def _can_arise(coin: Coin, patterns: Sequence[str], run: str) -> bool:
    """Conway's argument holds only for tosses that the game itself can lead to."""
    return coin.can_show(run) and not forestalled_by(run, patterns)


def _pick_refusal(problem: Problem) -> str | None:
    if problem.fixed_seats:
        return "a seat is held to a policy"
    return None if problem.game.coin.can_show(problem.root.state.run) else _UNREACHABLE


def _pick_answers(coin: Coin, evaluate: Callable[[Picks], Evaluation]) -> Answers:
    return Answers(evaluate=lambda at: evaluate(at.state) if coin.can_show(at.state.run) else None)


def _optimal_mix(match_ups: MatchUps) -> dict[int, Fraction]:
    """By place. The game is symmetric, so what is optimal for one player is optimal for the other."""
    from gamesolve.toolkit import solve_matrix_game

    patterns, edge = match_ups.patterns, match_ups.edge
    if not match_ups.coin.fair:
        found = solve_matrix_game([[edge(row, column) for column in patterns] for row in patterns])
        return {place: chance for place, chance in enumerate(found.row) if chance}
    # Swapping the faces reverses the list and changes no odds, so some optimal mix treats twins alike.
    half = range(len(patterns) // 2)
    found = solve_matrix_game(
        [[edge(patterns[a], patterns[b]) + edge(patterns[a], patterns[~b]) for b in half] for a in half]
    )
    return {place: chance / 2 for place, chance in enumerate([*found.row, *found.row[::-1]]) if chance}


def _chosen(seat: int, best: Mapping[int, Evaluation]) -> Evaluation:
    """One move before the best moves, which are given by place."""

    def delay(place: int) -> tuple[bool, Any]:
        """A sure winner hurries, a sure loser stalls, and a race that ends beats one that does not."""
        after = best[place]
        sign = 0 if after.winner is None else 1 if after.winner == seat else -1
        return after.endless_probability == 1, sign * (after.expected_moves or 0)

    ranks = tuple(tuple(rank) for _, rank in groupby(sorted(best, key=delay), delay))
    return blend([Branch(1, (0, 0), best[ranks[0][0]])], 1, False, ranks=ranks)


def _duel(conway: Conway, picks: Picks) -> Evaluation:
    assert picks.first and picks.second
    if picks.first == picks.second:
        return Evaluation.sure((0, 0), 0)
    patterns = (picks.first, picks.second)
    return _race(conway, patterns, picks.run, lambda run: (1, -1) if run == picks.first else (-1, 1))


def _race(
    conway: Conway, patterns: tuple[str, ...], run: str, payoffs: Callable[[str], Sequence[int | Fraction]]
) -> Evaluation:
    """The evaluation once `run` has come. `payoffs` gives those of a run that ends the game."""
    if run.endswith(patterns):
        return Evaluation.sure(payoffs(run), 0)
    coin, nothing = conway.coin, (0,) * len(patterns)
    live = [each for each in patterns if coin.can_show(each) and not forestalled_by(each, patterns)]
    if not live:
        return Evaluation.endless(nothing)
    chances, tosses = conway.race(live, run)
    endings = [
        Branch(chance, nothing, Evaluation.sure(payoffs(pattern), 0))
        for chance, pattern in zip(chances, live, strict=True)
        if chance
    ]
    return evolve(
        blend(endings, 1, False), plies=fixed_length(run, coin.possible, patterns), expected_moves=tosses
    )

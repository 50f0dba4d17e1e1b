"""Backward induction with values: each position's from those of the positions that it leads to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from gamesolve.results.positions import free_options
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Number
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE
from gamesolve.views.words import capitalised, joined, player_name
from gamesolve.views.working.document import Block, Piece, Title, listed, paragraph, step
from gamesolve.views.working.maths import (
    NoWorking,
    Term,
    evaluated,
    extreme,
    is_equal,
    number,
    stated,
    times,
    total,
)
from gamesolve.views.working.one_shot import payoff_grid, profile_steps
from gamesolve.views.working.places import Move, Place

_MOST_MOVES_NAMED = 12


class Valuer:
    """It writes one figure for a value where that tells all, and else one for each seat."""

    def __init__(self, solution: Solution, places: Sequence[Place]) -> None:
        self._solution, seats = solution, range(solution.players)
        vectors = [*(each.value or () for each in places), *(m.reward for each in places for m in each.moves)]
        is_zero_sum = solution.players == 2 and all(is_equal(sum(each), 0) for each in vectors)
        self.seats = range(1) if is_zero_sum else seats
        self._names = [player_name(solution, seat) for seat in seats]

    @property
    def key(self) -> str:
        """How to read a value."""
        if len(self.seats) > 1:
            return f"A value lists what is still to come for {joined(self._names)}, in that order."
        if len(self._names) == 1:
            return "A value is what is still to come, with best play."
        return f"A value is what is still to come for {self._names[0]}, so {self._names[1]} wants it low."

    def rounds(self, rounds: Sequence[Sequence[Place]]) -> Iterator[Block]:
        yield Title("Backward induction")
        yield paragraph(f"Start with the last moves of the game, and work back. {self.key}")
        for count, places in enumerate(rounds, 1):
            yield paragraph(f"Round {count}.")
            for place in places:
                yield from self.steps(place)

    def steps(self, place: Place) -> Iterator[Block]:
        """One place's value."""
        where = capitalised(place.where) + place.turn * (place.mover < 0)
        moves = [move for move in place.moves if move.to.value]
        played = [move for move in moves if move.chance]
        if not moves or (place.is_held and not place.value):
            yield step(f"{where}, there is no way to finish.")
            return
        if not place.value or not played:
            raise NoWorking("The game has no single value to work back to.")
        mean = stated(self._mean(played), self._term(place.value))
        if place.mover == SIMULTANEOUS_NODE and len(place.moves) == 1:
            yield step(f"{where}, nobody has a choice. The value is ", mean, ".")
        elif place.mover == SIMULTANEOUS_NODE:
            yield from self._at_once(place, mean)
        elif not place.is_held:
            yield step(f"{where}, {self._names[place.mover]} ", *self._choice(place, moves, played, mean))
        else:
            who = "chance moves" if place.mover < 0 else f"{self._names[place.mover]} follows the policy"
            yield step(f"{where}, {who} ({joined(each.label for each in played)}). The value is ", mean, ".")

    def departures(self, place: Place) -> Iterator[Block]:
        """What each seat would get by leaving its policy for one move, where every seat has one."""
        solution, mixes = place.solved, place.solved.strategies or ()
        seats = range(solution.players) if place.mover == SIMULTANEOUS_NODE else [place.mover]
        options = (
            [free_options(solution, seat) for seat in seats]
            if solution.options
            else [[m.label for m in place.moves]]
        )
        cells = list(zip(product(*options), place.moves, strict=True))
        for at, seat in enumerate(seats):
            kept = number((place.value or ())[seat])
            for label in (each for each in options[at] if mixes[seat].get(each) != 1):
                terms = []
                for labels, move in (cell for cell in cells if cell[0][at] == label):
                    others = (
                        mixes[s].get(each, 0) for s, each in zip(seats, labels, strict=True) if s != seat
                    )
                    if chance := prod(others):
                        terms.append(times(number(chance), self._worth(move, seat)))
                worth = evaluated(total(terms))
                unequal = "more than" if worth.value > kept.value else "less than"
                verdict = "the same as" if self._is_level(worth.value, kept.value) else unequal
                lead = f"{capitalised(place.where)}, {label} gives {self._names[seat]} "
                yield step(lead, worth, f", which is {verdict} the policy's ", kept, ".")

    def _choice(self, place: Place, moves: list[Move], played: list[Move], mean: Term) -> list[Piece]:
        if len(moves) == 1:
            why = ", as no other move can finish" * (len(place.moves) > 1)
            return [f"must play {played[0].label}{why}. The value is ", mean, "."]
        seat = min(place.mover, len(self.seats) - 1)
        own = {move.label: move.worth[seat] for move in moves}
        figures = list(own.values() if len(own) <= _MOST_MOVES_NAMED else dict.fromkeys(own.values()))
        best = extreme(list(map(number, figures)), least=seat != place.mover)
        comparison = stated(best, number((place.value or ())[seat]))
        options: list[list[Piece]] = [
            [f"{move.label} gives ", evaluated(self._worth(move))] for move in moves
        ]
        options += [[f"{move.label} cannot finish"] for move in place.moves if not move.to.value]
        if len(options) > _MOST_MOVES_NAMED:
            options = [[f"there are {len(options):,} moves"]]
        chosen = joined((move.label for move in played), "or") + " at random" * (len(played) > 1)
        pieces: list[Piece] = [
            "chooses: ",
            *listed(options),
            ". Since ",
            comparison,
            f", the move is {chosen}",
        ]
        if rivals := [m.label for m in moves if not m.chance and self._is_level(own[m.label], best.value)]:
            pieces.append(f" ({joined(rivals, 'or')} has the same value for the mover)")
        return [*pieces, ", and the value is ", mean if len(played) > 1 else self._term(mean.value), "."]

    def _at_once(self, place: Place, mean: Term) -> Iterator[Block]:
        solution, cells = place.solved, [move.worth for move in place.moves]
        table = PayoffTable.of(solution.options or (), list(zip(*cells, strict=True)), exact=solution.exact)
        yield step(f"{capitalised(place.where)}, all move at once. With what follows, the moves are worth:")
        yield payoff_grid(table, len(self.seats))
        yield from profile_steps(solution, table, solution.strategies or ())
        yield step("The value is ", self._term(mean.value), ".")

    def _is_level(self, one: Number, other: Number) -> bool:
        """Whether the solution cannot tell two values apart. `is_equal` would allow for far more rounding."""
        return max(one - other, other - one) <= 2 * (self._solution.error or 0) * max(1, other, -other)

    def _term(self, value: Number | tuple[Number, ...], seat: int | None = None) -> Term:
        if isinstance(value, tuple) and (seat is not None or len(self.seats) == 1):
            value = value[seat or 0]
        return number(value)

    def _worth(self, move: Move, seat: int | None = None) -> Term:
        later = times(number(move.discount), self._term(move.later, seat))
        return total([self._term(move.reward, seat), later]) if any(move.reward) else later

    def _mean(self, moves: Sequence[Move]) -> Term:
        if len(moves) <= _MOST_MOVES_NAMED:
            return total(times(number(move.chance), self._worth(move)) for move in moves)
        chances: defaultdict[tuple[Number, ...], Number] = defaultdict(int)
        for move in moves:
            chances[move.worth] += move.chance
        return total(times(number(chance), self._term(worth)) for worth, chance in chances.items())

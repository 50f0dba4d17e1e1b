"""First-step analysis: an equation for each position, solved by substitution."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, Final, NamedTuple, TypeAlias

from gamesolve.results.solution import Solution
from gamesolve.results.verdict import verdict_of
from gamesolve.views.words import capitalised, joined, player_name
from gamesolve.views.working.document import Block, Tabular, Title, listed, paragraph, step
from gamesolve.views.working.maths import (
    NoWorking,
    Term,
    is_equal,
    less,
    number,
    over,
    series,
    stated,
    times,
    total,
    unknown,
)
from gamesolve.views.working.places import Move, Place

MOST_SUBSTITUTED: Final = 12
_MOST_SEATS = 4

Linear: TypeAlias = dict[Place | None, Any]
"""A factor for each unknown, and a constant under None."""


class Quantity(NamedTuple):
    letter: str
    meaning: str
    at_end: Callable[[Place], Any]
    gained: Callable[[Move], tuple[Any, Any]]
    """What a move adds, and its factor on what follows."""
    found: Callable[[Solution], Any]
    """The solver's figure; None if it has none."""
    event: str = ""
    """What it is the chance of, if it is a chance."""


def chain_steps(places: Sequence[Place], seats: Sequence[int]) -> Iterator[Block]:
    """Every move is taken with its chance. `seats` are those whose values tell all."""
    inner = [place for place in places if not place.is_end]
    indices = {place: place.name for place in inner}
    yield Title("First-step equations")
    if len(set(indices.values())) < len(inner) or not all(map(_suits_an_index, indices.values())):
        indices = {place: str(count) for count, place in enumerate(inner, 1)}
        yield paragraph("Number the positions.")
        yield Tabular([["number", "position"], *([index, place.name] for place, index in indices.items())])
    first, *others = (_System(indices, quantity) for quantity in _quantities(places, seats))
    yield from first.steps(with_series=True)
    for system in others:
        if system.equations == first.equations:
            yield paragraph(f"The same equations give {system.quantity.meaning}.")
        else:
            yield from [Title("How long play lasts")] * (system.quantity.letter == "E")
            yield from system.steps(with_series=False)


def _suits_an_index(name: str) -> bool:
    return re.fullmatch("[A-Za-z0-9]{1,8}", name) is not None


def _quantities(places: Sequence[Place], seats: Sequence[int]) -> Iterator[Quantity]:
    root, moves = places[0].solved, [move for place in places for move in place.moves]
    is_scored = any(any(move.reward) or move.discount != 1 for move in moves)
    verdict, paid = verdict_of(root), {place.value for place in places if place.is_end}
    is_race = verdict.has_winners and all(each in (-1, 0, 1) for own in paid for each in own or ())
    ends_surely = root.expected_moves is not None or bool(root.details.get("expected_moves_formula"))
    has_choices = any(place.is_choice for place in places)
    if has_choices or is_scored or not is_race:
        yield from (_value(root, seat) for seat in seats[:_MOST_SEATS])
    elif len(paid) > 1 or not ends_surely or root.players > 1 or root.plies is not None:
        yield from (_chance_to_win(root, seat) for seat in seats[:_MOST_SEATS])
    if ends_surely and not has_choices and root.plies is None:
        meaning = "the mean number of moves still to come"
        yield Quantity("E", meaning, lambda _: 0, lambda _: (1, 1), lambda solution: solution.expected_moves)


def _value(root: Solution, seat: int) -> Quantity:
    def at_end(place: Place) -> Any:
        if place.value is None:
            raise NoWorking("Play may fail to finish, so its cost has no simple equations.")
        return place.value[seat]

    return Quantity(
        "V",
        f"what {player_name(root, seat)} can still expect to get",
        at_end,
        lambda move: (move.reward[seat], move.discount),
        lambda solution: solution.value and solution.value[seat],
    )


def _chance_to_win(root: Solution, seat: int) -> Quantity:
    def found(solution: Solution) -> Any:
        return solution.win_probability and solution.win_probability[seat]

    def at_end(place: Place) -> Fraction:
        return Fraction(found(place.solved) or 0)

    event = f"{player_name(root, seat)} {verdict_of(root).success.verb}"
    return Quantity("P", f"the chance that {event}", at_end, lambda _: (0, 1), found, event)


class _Elimination(NamedTuple):
    """One unknown is put in terms of those that are left."""

    place: Place
    forms: list[Linear]
    """Its equation, and the same after each pass of substitution."""
    result: Linear
    """The last of those, with the unknown itself taken over to the left."""


class _System:
    def __init__(self, indices: Mapping[Place, str], quantity: Quantity) -> None:
        self._indices, self.quantity = indices, quantity
        self.equations = {place: self._equation(place) for place in indices if place.moves}
        self._values = {place: quantity.found(place.solved) for place in indices}
        self._zeros: list[Place] = []
        self._eliminations: list[_Elimination] = []
        if len(self.equations) == len(indices) <= MOST_SUBSTITUTED:
            self._eliminate()
        if None in self._values.values():
            raise NoWorking("The equations of this game are too many to solve by hand, or have no solution.")

    def steps(self, *, with_series: bool) -> Iterator[Block]:
        letter, meaning = self.quantity[:2]
        yield paragraph(
            "Let ", unknown(letter, None, "x"), f" be {meaning}, from position x. One move gives:"
        )
        for place, equation in self.equations.items():
            yield step(stated(self._unknown(place), self._move_by_move(place) or self._term(equation)))
        if self._eliminations or self._zeros:
            yield from self._substitution()
            yield from self._series() if with_series else ()
        else:
            yield paragraph("These values meet them all:")
            yield step(*listed([self._solved(place)] for place in self._indices), ".")
        root = next(iter(self._indices))
        yield paragraph(f"So {root.where}{root.turn}, {meaning} is ", number(self._values[root]), ".")

    def _equation(self, place: Place) -> Linear:
        equation: Linear = {}
        for move in (each for each in place.moves if each.chance):
            gain, factor = self.quantity.gained(move)
            later = {None: self.quantity.at_end(move.to)} if move.to.is_end else {move.to: 1}
            equation = _plus(_plus(equation, move.chance, {None: gain}), move.chance * factor, later)
        return equation

    def _eliminate(self) -> None:
        """A position that only waits for its one way out goes first, to leave the true loop for last."""
        equations, paying = self.equations, set[Place | None]([None])
        for _ in equations:
            paying |= {place for place, equation in equations.items() if paying & equation.keys()}
        self._zeros = [place for place in equations if place not in paying]
        results: dict[Place, Linear] = {place: {} for place in self._zeros}
        order = sorted(_last_first(equations), key=lambda place: not self._waits(place))
        for place in (each for each in order if each in paying):
            forms = [equations[place]]
            while results.keys() & forms[-1].keys():
                forms.append(_substituted(forms[-1], results))
            rest = {other: factor for other, factor in forms[-1].items() if other is not place}
            if is_equal(stay := forms[-1].get(place, 0), 1):
                raise NoWorking("Play hardly ever leaves a loop, so the equations do not settle the values.")
            results[place] = _plus({}, Fraction(1) / (1 - stay), rest)
            self._eliminations.append(_Elimination(place, forms, results[place]))
        for place in reversed(results):
            results[place] = _substituted(results[place], results)
            value, found = results[place].get(None, 0), self._values[place]
            if found is not None and not is_equal(found, value):
                raise NoWorking("The equations alone do not settle the values of this game.")
            self._values[place] = value

    def _waits(self, place: Place) -> bool:
        onward = {move.to for move in place.moves if move.chance}
        return place in onward and len(onward) == 2

    def _substitution(self) -> Iterator[Block]:
        yield paragraph(
            "Solve them, putting each result into the next." if len(self.equations) > 1 else "Solve it."
        )
        if self._zeros:
            why = (
                f"it never happens that {self.quantity.event}"
                if self.quantity.letter == "P"
                else "nothing more is scored"
            )
            names = joined((place.name for place in self._zeros), "or")
            yield step(
                f"From {names}, {why}, so ", *listed([self._solved(each)] for each in self._zeros), "."
            )
        results: dict[Place, Linear] = {place: {} for place in self._zeros}
        for place, forms, result in self._eliminations:
            name, last = self._unknown(place), forms[-1]
            sides = [side for pair in pairwise(forms) for side in self._pass(*pair, results)]
            if sides:
                yield step(stated(name, *sides))
            if place in last:
                rest = self._term({other: factor for other, factor in last.items() if other is not place})
                quotient = over(rest, less(number(1), number(last[place])))
                yield step(stated(name, quotient, self._term(result)))
            elif not sides and result.keys() == {None}:
                yield step(self._solved(place))
            results[place] = result
        if waiting := [each.place for each in self._eliminations[::-1] if each.result.keys() - {None}]:
            yield paragraph("Then go back through the results.")
            for place in waiting:
                known = total(
                    times(number(factor), number(self._values[other])) if other else number(factor)
                    for other, factor in results[place].items()
                )
                yield step(stated(self._unknown(place), known, number(self._values[place])))

    def _pass(self, before: Linear, after: Linear, results: Mapping[Place, Linear]) -> list[Term]:
        """One pass of substitution, as it is written and as it is tidied."""
        written = total(
            times(number(factor), self._term(results[other]) if other in results else self._unknown(other))
            if other
            else number(factor)
            for other, factor in _constant_first(before)
        )
        return [written, self._term(after)]

    def _series(self) -> Iterator[Block]:
        """Where play has one loop, apart from waiting in one position."""
        loops = [each for each in self._eliminations if each.place in each.forms[-1]]
        loops = [each for each in loops if not self._waits(each.place)] or loops
        if len(loops) != 1 or loops[0].forms[-1].keys() != {None, loops[0].place}:
            return
        place, form = loops[0].place, loops[0].forms[-1]
        first, ratio = number(form[None]), number(form[place])
        if self.quantity.letter == "P":
            gain = f"the chance that {self.quantity.event} before play comes back is "
        else:
            gain = "each time round is worth "
        again = "the next is weighted by " if self.quantity.letter == "V" else "play comes back with chance "
        opening = f"The loop is a geometric series. {capitalised(place.where)}{place.turn}, {gain}"
        yield paragraph(opening, first, f", and {again}", ratio, ".")
        closed = over(first, less(number(1), ratio))
        yield step(stated(self._unknown(place), series(first, ratio), closed, number(self._values[place])))

    def _move_by_move(self, place: Place) -> Term | None:
        """The equation with a term for each move, endings included. None if the moves are many."""
        moves, terms = [move for move in place.moves if move.chance], []
        gains = {self.quantity.gained(move)[0] for move in moves}
        for move in moves:
            gain, factor = self.quantity.gained(move)
            later = number(self.quantity.at_end(move.to)) if move.to.is_end else self._unknown(move.to)
            own = [number(gain)] * (len(gains) > 1 and bool(gain))
            terms.append(times(number(move.chance), total([*own, times(number(factor), later)])))
        shared = [number(gain) for gain in gains if gain and len(gains) == 1]
        return total([*shared, *terms]) if len(moves) <= 6 else None

    def _term(self, form: Linear) -> Term:
        return total(
            times(number(factor), self._unknown(place)) if place else number(factor)
            for place, factor in _constant_first(form)
        )

    def _unknown(self, place: Place) -> Term:
        return unknown(self.quantity.letter, self._values[place], self._indices[place])

    def _solved(self, place: Place) -> Term:
        return stated(self._unknown(place), number(self._values[place]))


def _constant_first(form: Linear) -> list[tuple[Place | None, Any]]:
    return sorted(form.items(), key=lambda item: item[0] is not None)


def _plus(form: Linear, multiple: Any, more: Mapping[Any, Any]) -> Linear:
    summed = form | {key: form.get(key, 0) + multiple * factor for key, factor in more.items()}
    return {key: factor for key, factor in summed.items() if factor != 0}


def _substituted(form: Linear, results: Mapping[Place, Linear]) -> Linear:
    changed: Linear = {}
    for key, factor in form.items():
        changed = _plus(changed, factor, results[key] if key and key in results else {key: 1})
    return changed


def _last_first(equations: Mapping[Place, Linear]) -> list[Place]:
    """Each unknown after those in its equation, as far as cycles allow."""
    order, seen = [], set[Place | None]([None])

    def visit(place: Place | None) -> None:
        if place and place not in seen:
            seen.add(place)
            for other in equations[place]:
                visit(other)
            order.append(place)

    for place in equations:
        visit(place)
    return order

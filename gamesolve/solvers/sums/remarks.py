"""What the solver says of a position: its value, those of its parts and its moves, and where to play."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest

from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import listed
from gamesolve.rules.numbers import number_text
from gamesolve.rules.partizan import LEFT, RIGHT, SIDES
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Remarks
from gamesolve.solvers.conway.game_value import DETAILS, GameValue, value_of
from gamesolve.solvers.conway.meaning import LONGEST_IN_A_SENTENCE, in_brief
from gamesolve.solvers.conway.printing import cut_short
from gamesolve.solvers.sums.valuation import Valuation

_MOST_MOVES = 10_000
_MOST_PARTS_SHOWN = 12
_LONGEST_SHOWN = 600
_TOO_COMPLEX = (
    "The canonical form of the whole sum takes too much work, so it and the temperature are not given. Who "
    "wins was found by playing out the canonical forms of the parts."
)


def remarks_on(rules: Rulebook, valuation: Valuation, position: Position) -> Remarks:
    """The details and the explanation of one position."""
    state, seat = position.state, position.seat or 0
    form, values = valuation.of(state), list(map(value_of, valuation.summands(state)))
    parts = valuation.parts_of(state) if values else []
    with blaming(state):
        moves, shown = rules.stage(state, seat).moves, list(map(rules.show, parts))
        moves = moves if len(moves) <= _MOST_MOVES else ()
        following = [rules.play(position, move).state for move in moves]
        options = dict(zip(rules.labels(state, moves), following, strict=True))
    left = {label: form and valuation.of(option) for label, option in options.items()}
    details: dict[str, object] = {
        **(value_of(form).to_dict() if form else _without_a_form(valuation, state, values)),
        "parts": [{"part": text, **each.to_dict()} for text, each in zip(shown, values, strict=True)],
        "move_values": {label: each and str(value_of(each)) for label, each in left.items()},
    }
    explanation: list[str] = []
    if len(parts) > 1:
        winning = {
            name: each for name, each in options.items() if not valuation.wins_moving_first(each, 1 - seat)
        }
        explanation += [
            f"The position is a sum of {len(parts):,} parts:",
            *_table(shown, values),
            *_where_to_play(SIDES[seat], values, _places(valuation.parts_of, parts, winning)),
        ]
    elif values and (value := values[0]).left_stop != value.right_stop:
        explanation.append(
            f"If Left starts, the fight ends at {number_text(value.left_stop)}; "
            f"if Right starts, at {number_text(value.right_stop)}."
        )
    if len(text := str(details["canonical_form"] or "")) > LONGEST_IN_A_SENTENCE:
        is_shown = len(text) <= _LONGEST_SHOWN
        explanation.append(
            f"In full, the value is {text}." if is_shown else "The value is long; --json has it."
        )
    notes = list(cut_short(text)) if form else [_TOO_COMPLEX]
    return Remarks(details=details, explanation=explanation, notes=notes)


def _without_a_form(valuation: Valuation, state: AnyState, values: list[GameValue]) -> dict[str, object]:
    left, right = (valuation.wins_moving_first(state, seat) for seat in (LEFT, RIGHT))
    mean = number_text(sum(value.mean for value in values))
    return {**dict.fromkeys(DETAILS), "outcome_class": "PLRN"[left + 2 * right], "mean": mean}


def _table(shown: list[str], values: list[GameValue]) -> Iterator[str]:
    pictures = [text.splitlines() or [""] for text in shown[:_MOST_PARTS_SHOWN]]
    width = max(len(row) for picture in pictures for row in picture)
    for number, (picture, value) in enumerate(zip(pictures, values, strict=False), 1):
        worth = f"{in_brief(value, LONGEST_IN_A_SENTENCE)}, temperature {number_text(value.temperature)}"
        for head, row, tail in zip_longest([f"{number}."], picture, [f"worth {worth}"], fillvalue=""):
            yield f"{head:>4} {row:{width}}  {tail}".rstrip()
    if len(shown) > _MOST_PARTS_SHOWN:
        yield f"  and {len(shown) - _MOST_PARTS_SHOWN:,} more; --json lists them all"


def _places(
    parts_of: Callable[[AnyState], list[AnyState]], parts: list[AnyState], options: dict[str, AnyState]
) -> dict[int, list[str]]:
    """The labels of some moves, by the part that each changes. Of equal parts, any will do."""
    before, places = Counter(parts), dict[int, list[str]]()
    for label, option in options.items():
        after = parts_of(option)
        gone = before - Counter(after)
        if len(gone) != 1:
            return {}
        # Among equal parts, it is the first that is no longer in its place.
        alike = [place for place, part in enumerate(parts) if part in gone]
        place = next((place for place in alike if after[place : place + 1] != [parts[place]]), alike[0])
        places.setdefault(place, []).append(label)
    return places


def _where_to_play(side: str, values: list[GameValue], places: dict[int, list[str]]) -> Iterator[str]:
    if not places:
        return
    ways = [f"in part {place + 1} ({listed(places[place])})" for place in sorted(places)]
    more = ", or elsewhere" * (len(ways) > _MOST_PARTS_SHOWN)
    yield f"{side} wins by playing {' or '.join(ways[:_MOST_PARTS_SHOWN])}{more}."
    temperatures = [value.temperature for value in values]
    hottest = max(temperatures)
    if hottest > 0 and all(temperatures[place] < hottest for place in places):
        yield f"Part {temperatures.index(hottest) + 1} is hotter, but no move there wins."

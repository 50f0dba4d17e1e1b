"""Seats, moves and numbers, as people say them."""

from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction

from gamesolve.results.seats import name_of_seat
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Number, number_text

_LONGEST_FRACTION = 44
_LONGEST_IN_A_LABEL = 15
_PLAIN_DENOMINATOR = 99
_MOST_NAMED = 12


def seat_name(solution: Solution, seat: int) -> str:
    """Such as "the first player". People count from 1."""
    with blaming(solution.state):
        return name_of_seat(solution.rules, solution.players, seat)


def move_phrase(solution: Solution, move: object, label: str) -> str:
    """What to do, such as "play 3" or "say 21"."""
    describe = hook(solution.rules, "describe")
    with blaming(solution.state):
        return str(describe(solution.state, move)) if describe else f"play {label}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def joined(items: Iterable[str], conjunction: str = "and") -> str:
    """A list in a sentence, cut short if it is long."""
    words = list(items)
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED - 1 :] = [f"{len(words) - _MOST_NAMED + 1:,} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def decimal_text(number: Number, digits: int = 6) -> str:
    """A number to so many significant digits, however large or small it is."""
    ratio = Fraction(number)
    rounded = Context(prec=digits).divide(Decimal(ratio.numerator), Decimal(ratio.denominator)).normalize()
    return format(rounded, "f" if -7 < rounded.adjusted() < 16 else "e")


def figure_text(number: Number) -> str:
    """A fraction while it is short enough to read; else a decimal."""
    if isinstance(number, float):
        return decimal_text(number, 9)
    text = number_text(number)
    return text if len(text) <= _LONGEST_FRACTION else f"about {decimal_text(number, 9)}"


def short_figure(number: Number, longest: int = _LONGEST_IN_A_LABEL) -> str:
    """Exact while that fits in a label; else rounded, and marked so. What is not ±1 never reads as it."""
    texts = [decimal_text(number, digits) for digits in (4, 8, 12)]
    rounded = next((text for text in texts if text not in ("1", "-1")), texts[0])
    if isinstance(number, float):
        return rounded
    exactly = Fraction(rounded) == number
    # 0.583 and 58.3 read better than 583/1000 and 583/10, but 1/128 and 29/10 read well as they are.
    if exactly and number.denominator % 5 == 0 and max(abs(number.numerator), number.denominator) > 100:
        return rounded
    text = number_text(number)
    return text if len(text) <= longest else rounded if exactly else f"≈{rounded}"


def amount_text(number: Number) -> str:
    """A figure, with its decimal beside it if it is a fraction."""
    text = figure_text(number)
    return f"{text} ({decimal_text(number)})" if "/" in text else text


def shares_text(solution: Solution, value: Iterable[Number]) -> str:
    """Such as "1 to the first player and -1 to the second player"."""
    return joined(f"{amount_text(each)} to {seat_name(solution, seat)}" for seat, each in enumerate(value))


def beside_decimal(number: Number) -> str:
    """For a table: a figure, with its decimal beside it if it is a fraction too long to take in."""
    return amount_text(number) if Fraction(number).denominator > _PLAIN_DENOMINATOR else figure_text(number)


def chance_text(chance: Number) -> str:
    """A probability, with its percentage. What is not certain never reads as 100%."""
    if chance in (0, 1):
        return figure_text(chance)
    percent = decimal_text(100 * chance, 4)
    return f"{figure_text(chance)} ({'over 99.99' if percent == '100' else percent}%)"


def whole_percentage(chance: Number) -> str:
    """What is not certain never reads as 0% or 100%."""
    percent = round(100 * chance)
    return "<1%" if chance > 0 and not percent else ">99%" if chance < 1 and percent == 100 else f"{percent}%"


def mix_text(mix: Mapping[str, Number]) -> str:
    """One seat's strategy, such as "H with probability 1/2 (50%) and T with 1/2 (50%)"."""
    if len(mix) == 1:
        return next(iter(mix))
    return joined(
        f"{label} with {'' if place else 'probability '}{chance_text(chance)}"
        for place, (label, chance) in enumerate(mix.items())
    )

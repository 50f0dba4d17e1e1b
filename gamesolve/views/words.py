"""Seats, moves and numbers, as people say them."""

from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction

from gamesolve.results.seats import name_of_seat
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Number, number_text
from gamesolve.rules.payoff_table import payoff_text

_LONGEST_FRACTION = 44
_LONGEST_IN_A_LABEL = 15
_PLAIN_DENOMINATOR = 99
_MOST_NAMED = 12


def seat_name(solution: Solution, seat: int) -> str:
    """Such as "the first player". People count from 1."""
    with blaming(solution.state):
        return name_of_seat(solution.rules, solution.players, seat)


def player_name(solution: Solution, seat: int) -> str:
    """Its `seat_name`, for a sentence full of figures, where one called 2 must be "player 2"."""
    name = seat_name(solution, seat)
    return f"player {name}" if name.isdecimal() else name


def move_phrase(solution: Solution, move: object, label: str) -> str:
    """What to do, such as "play 3" or "say 21"."""
    describe = hook(solution.rules, "describe")
    with blaming(solution.state):
        return str(describe(solution.state, move)) if describe else f"play {label}"


def held_text(solution: Solution, seat: int) -> str:
    return f"{capitalised(seat_name(solution, seat))} is held to the policy {solution.fixed_policies[seat]}."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def equilibria_text(count: int, kind: str = "") -> str:
    """Such as "no pure equilibrium" or "3 Nash equilibria"."""
    words = f"{count:,}" if count else "no", kind, "equilibria" if count > 1 else "equilibrium"
    return " ".join(filter(None, words))


def unlisted(count: int, most: int) -> str:
    """The line that ends a table of which only so many rows are shown."""
    return f"\n  and {count - most:,} more; --json lists them all" if count > most else ""


def seats_left_out(players: int, most: int) -> list[str]:
    """The note, if one is due, under figures that are given for only so many seats."""
    return [f"These are the first {most} seats; --json has every seat."] * (players > most)


def separator_for(labels: Iterable[str]) -> str:
    return "; " if any("," in label for label in labels) else ", "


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


def short_figure(number: Number, longest: int = _LONGEST_IN_A_LABEL, digits: int = 4) -> str:
    """Exact while that fits in a label; else rounded, and marked so. What is not ±1 never reads as it."""
    texts = [decimal_text(number, each) for each in (digits, 8, 12)]
    rounded = next((text for text in texts if text not in ("1", "-1")), texts[0])
    if isinstance(number, float):
        return rounded
    exactly = Fraction(rounded) == number
    # 0.583 and 58.3 read better than 583/1000 and 583/10, but 1/128 and 29/10 read well as they are.
    if exactly and number.denominator % 5 == 0 and max(abs(number.numerator), number.denominator) > 100:
        return rounded
    text = number_text(number)
    return text if len(text) <= longest else rounded if exactly else f"≈{rounded}"


def written_payoff(payoff: Number, longest: int, digits: int = 4) -> str:
    """As people write payoffs, 58.3 and not 583/10, while that is short."""
    text = payoff_text(Fraction(payoff))
    return text if len(text) <= longest else short_figure(Fraction(payoff), longest, digits)


def bound_text(error: float) -> str:
    """Rounded up, so that the bound still holds."""
    return decimal_text(error * 1.05, 2)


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
    """A probability, with its percentage."""
    return figure_text(chance) if chance in (0, 1) else f"{figure_text(chance)} ({percentage(chance)})"


def percentage(chance: Number, *, certain: bool = False) -> str:
    """What is not certain never reads as 100%, though a float may have rounded to 1."""
    text = decimal_text(100 * chance, 4)
    return "over 99.99%" if text == "100" and not certain else f"{text}%"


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

"""What a value means, in words."""

from fractions import Fraction

from gamesolve.rules.numbers import number_text
from gamesolve.solvers.conway.game_value import GameValue, form_of, short_text
from gamesolve.solvers.conway.printing import OMITTED, tiny_parts

LONGEST_IN_A_SENTENCE = 80

_AMOUNTS = {
    Fraction(1, 4): "a quarter of a move",
    Fraction(1, 2): "half a move",
    Fraction(3, 4): "three quarters of a move",
    Fraction(1): "one move",
    Fraction(3, 2): "a move and a half",
}


def who_wins(value: GameValue, verb: str = "starts") -> str:
    """The outcome class, as the start of a sentence."""
    return {
        "L": f"Left wins whoever {verb}",
        "R": f"Right wins whoever {verb}",
        "N": f"Whoever {verb} wins",
        "P": f"Whoever {verb} loses",
    }[value.outcome_class]


def worth(value: GameValue) -> str:
    """The value and its gist, as in "worth -3/2, a move and a half to Right". If long, only the gist."""
    text = short_text(value, LONGEST_IN_A_SENTENCE)
    if "..." not in text:
        return f"worth {text}, {_gist(value)}"
    return _gist(value) if value.temperature > 0 else f"worth {_gist(value)}"


def in_brief(value: GameValue, longest: int) -> str:
    """The value if its text fits, and else its stops, which say more than the start of that text would."""
    if "..." not in (text := short_text(value, longest)) or value.number is not None:
        return text
    left, right = (short_text(GameValue(stop), longest // 2) for stop in (value.left_stop, value.right_stop))
    return f"{OMITTED} near {left}" if left == right else f"{OMITTED} with stops {left} and {right}"


def _gist(value: GameValue) -> str:
    if value.number is not None:
        return _lead(value.number) if value.number else "no spare move to either side"
    if value.temperature > 0:
        average = f"{_lead(value.mean)} on average" if value.mean else "even on average"
        return f"a fight of temperature {number_text(value.temperature)} that is {average}"
    small = _infinitesimal(value)
    return f"{_lead(value.mean)} plus {small}" if value.mean else small


def _infinitesimal(value: GameValue) -> str:
    form = form_of(value)
    if tiny := tiny_parts(form):
        return f"a minute edge to {'Left' if tiny[1] > 0 else 'Right'}"
    if not form.simple:
        return "an infinitesimal"
    _, ups, star = form.simple
    arrows = f"{'one' if abs(ups) == 1 else abs(ups)} {'up' if ups > 0 else 'down'}{'s' * (abs(ups) > 1)}"
    return " and ".join([arrows] * bool(ups) + [f"a Nim heap of {star}"] * bool(star))


def _lead(amount: Fraction) -> str:
    size = abs(amount)
    moves = _AMOUNTS.get(size) or f"{number_text(size)} {'moves' if size > 1 else 'of a move'}"
    return f"{moves if len(moves) < 40 else 'a lead'} to {'Left' if amount > 0 else 'Right'}"

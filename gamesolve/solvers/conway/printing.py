"""Values as ASCII text, by their short names where they have them."""

from collections.abc import Iterator
from typing import Final

from gamesolve.rules.numbers import number_text
from gamesolve.solvers.conway.arithmetic import add, calculate, negative
from gamesolve.solvers.conway.forms import Form, Simple, number

LONGEST_TEXT: Final = 10_000
OMITTED: Final = "{...}"

_MOST_LEVELS_IF_CUT = 12


class _TooLong(Exception):
    pass


def text_of(form: Form, longest: int = LONGEST_TEXT) -> str:
    """The text. If that would be too long, the options below some level are each left out as `{...}`."""
    try:
        return calculate(_Printer(longest).text, form, None)
    except _TooLong:
        text = OMITTED
    for levels in range(1, _MOST_LEVELS_IF_CUT):
        try:
            text = calculate(_Printer(longest).text, form, levels)
        except _TooLong:
            break
    return text


def tiny_parts(form: Form) -> tuple[Form, int, Form] | None:
    """x, the sign and G, if this is the number x plus or minus Tiny(G), for a G that is more than small."""
    if len(form.left) != 1 or len(form.right) != 1:
        return None
    (left,), (right,) = form.left, form.right
    for sign, base, threat in ((1, left, right), (-1, right, left)):
        answers, blows = (threat.left, threat.right)[::sign]
        if base.number is not None and answers == {base} and len(blows) == 1:
            (blow,) = blows
            size = add(base, negative(blow)) if sign > 0 else add(blow, number(-base.number))
            if size.low[0] > 0:
                return base, sign, size
    return None


class _Printer:
    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._known: dict[tuple[Form, int | None], str] = {}

    def text(self, form: Form, levels: int | None) -> str:
        if form.simple:
            return _simple_text(form.simple)
        if levels == 0:
            return OMITTED
        if (form, levels) not in self._known:
            self._known[form, levels] = self._compound(form, levels and levels - 1)
        if len(text := self._known[form, levels]) > self._longest:
            raise _TooLong
        return text

    def _compound(self, form: Form, levels: int | None) -> str:
        if tiny := tiny_parts(form):
            base, sign, size = tiny
            name = f"{'Tiny' if sign > 0 else 'Miny'}({self.text(size, levels)})"
            return f"{number_text(base.number)}{name}" if base.number else name
        left = self._listed(form.left, levels)
        if form.high[0] != -form.low[0] or negative(form) is not form:
            return f"{{{left}|{self._listed(form.right, levels)}}}"
        if len(form.left) > 1:
            return f"+-{{{left}}}"
        (option,) = form.left
        return f"+-{left}" if option.number is not None or left.startswith("{") else f"+-({left})"

    def _listed(self, options: frozenset[Form], levels: int | None) -> str:
        named = sorted([(option.depth, self.text(option, levels)) for option in options])
        return ",".join([text for _, text in named])


def _simple_text(value: Simple) -> str:
    arrow, count = "^" if value.ups > 0 else "v", abs(value.ups)
    ups = arrow * count if count <= 2 else f"{arrow}{count}"
    star = "*" * value.star if value.star <= 1 else f"*{value.star}"
    return (number_text(value.number) if value.number or not (ups or star) else "") + ups + star


def cut_short(text: str) -> Iterator[str]:
    """A note, if this text of a value is not whole."""
    if OMITTED in text:
        yield f"The canonical form has over {LONGEST_TEXT:,} characters, so deep options stand as {OMITTED}."

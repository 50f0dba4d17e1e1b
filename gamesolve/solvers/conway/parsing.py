"""Reading a value as books and programs write it.

options := list (bars list)*      the longest run of bars divides first, as in 2|0||-1
sum     := term ((+ | -) term | ±term)*
term    := count·term | -term | atoms that stand side by side, and are added: 1/2^3*

A count multiplies only the first atom, as books have it: 2·^* is ^^*.
"""

import re
import unicodedata
from fractions import Fraction
from typing import Final, NamedTuple, NoReturn

from gamesolve.errors import InputError, LimitError
from gamesolve.solvers.conway.arithmetic import add, calculate, from_options, multiple, negative
from gamesolve.solvers.conway.forms import MOST_DEPTH, ZERO, Form, is_dyadic, number, simple

LONGEST_INPUT: Final = 100_000
MOST_DIGITS: Final = 4000
MOST_UPTIMAL_POWER: Final = 100

_FORMS = "Write a value like 3, -1/2, *2, ^, v*, +-1, {2|-1/2} or Tiny(2), or a sum of them."
_PLAIN = str.maketrans("−–∗⋆★⁎∣│⁄×⋅∙₀₁₂₃₄₅₆₇₈₉", "--****||/···0123456789") | {ord("‖"): "||", ord("∥"): "||"}
_TOKEN = re.compile(
    r"""(?P<omitted>\.\.\.|…)
    |(?P<number>[0-9]*[¼½¾⅛⅜⅝⅞]|[0-9]+\s*/\s*[0-9]+|[0-9]*\.[0-9]+|[0-9]+)
    |(?P<tiny>(?:tiny|⧾)(?:_|-(?=[0-9]))?|\+_)
    |(?P<miny>(?:miny|⧿)(?:_|-(?=[0-9]))?|-_)
    |(?P<switch>\+-|±)
    |(?P<ups>[\^↑](?:\[[1-9][0-9]*\]|<[1-9][0-9]*>)|(?:[\^↑]|up)[0-9]+|[\^↑⇑]+|up)
    |(?P<downs>[v↓](?:\[[1-9][0-9]*\]|<[1-9][0-9]*>)|(?:[v↓]|down)[0-9]+|[v↓⇓]+|down)
    |(?P<star>(?:\*|star)[0-9]*)
    |(?P<bars>\|+)
    |(?P<times>[·.])
    |(?P<sign>[-+{}(),∅])""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# What may follow what, side by side. So 2*^ and 2{1|0}, which look like products, are not read as sums.
_RANKS = {"number": 0, "{": 0, "(": 0, "switch": 1, "tiny": 2, "miny": 2, "ups": 3, "downs": 3, "star": 4}


class _Token(NamedTuple):
    kind: str
    text: str
    place: int


def parse(text: str) -> Form:
    """The value that some text stands for."""
    if len(text) > LONGEST_INPUT:
        raise LimitError(f"The value has over {LONGEST_INPUT:,} characters, which is the limit.")
    return calculate(lambda: _Parser(text).whole())


def _uptimal(power: int, *, summed: bool) -> Form:
    """CGSuite's ^<n>, which is up-nth; or its ^[n], which is up + up-second + ... + up-nth."""
    if power > MOST_UPTIMAL_POWER:
        raise LimitError(f"An uptimal has a power over {MOST_UPTIMAL_POWER}, which is the limit.")
    star = simple(Fraction(0), 0, 1)
    before = total = ZERO
    for _ in range(power):
        before, total = total, from_options([total], [star])
    return total if summed else add(total, negative(before))


class _Parser:
    def __init__(self, text: str) -> None:
        # A sign with a subscript, as in +₂, is a tiny.
        self._text = re.sub("(?<=[-+−])(?=[₀-₉])", "_", text).translate(_PLAIN)
        self._tokens: list[_Token] = []
        self._next = self._nesting = place = 0
        while place < len(self._text):
            if self._text[place].isspace():
                place += 1
                continue
            found = _TOKEN.match(self._text, place)
            token = _Token((found and found.lastgroup) or "", found[0] if found else self._text[place], place)
            if token.kind in ("", "omitted"):
                self._refuse(token, "stands for options that were left out" if found else "is not known")
            if len(token.text) > MOST_DIGITS:
                raise LimitError(f"A number has over {MOST_DIGITS:,} digits, which is the limit.")
            self._tokens.append(token._replace(kind=token.text) if token.kind == "sign" else token)
            place += len(token.text)
        self._tokens.append(_Token("end", "", place))

    def whole(self) -> Form:
        if self._peek() == "end":
            raise InputError(f"There is no value to read. {_FORMS}")
        first = self._tokens[0]
        lists, bars = self._options("end")
        if bars:
            return self._divided(lists, bars)
        if len(lists[0]) != 1:
            self._refuse(first, "begins a list of options that has no bar")
        return lists[0][0]

    def _options(self, closing: str) -> tuple[list[list[Form]], list[_Token]]:
        lists, bars = [self._list(closing)], []
        while self._peek() == "bars":
            bars.append(self._take())
            lists.append(self._list(closing))
        self._expect(closing)
        return lists, bars

    def _list(self, closing: str) -> list[Form]:
        if self._accept("times") or self._accept("∅") or self._peek() in ("bars", closing):
            return []
        options = [self._sum()]
        while self._accept(","):
            options.append(self._sum())
        return options

    def _divided(self, lists: list[list[Form]], bars: list[_Token]) -> Form:
        longest = max(len(bar.text) for bar in bars)
        place, *others = [place for place, bar in enumerate(bars) if len(bar.text) == longest]
        if others:
            self._refuse(bars[others[0]], "is a second bar of that length: add braces, or write 2|0||-1")
        left = [self._divided(lists[: place + 1], bars[:place])] if place else lists[0]
        right = [self._divided(lists[place + 1 :], bars[place + 1 :])] if bars[place + 1 :] else lists[-1]
        return from_options(left, right)

    def _sum(self) -> Form:
        total = self._term()
        while self._peek() in ("+", "-", "switch"):
            sign = "+" if self._peek() == "switch" else self._take().kind
            term = self._term()
            total = add(total, negative(term) if sign == "-" else term)
        return total

    def _term(self, copies: int = 1) -> Form:
        self._nesting += 1
        if self._nesting > MOST_DEPTH + 1:
            raise LimitError(f"The value is nested over {MOST_DEPTH:,} deep, which is the limit.")
        sign = self._take().kind if self._peek() in ("+", "-") else "+"
        if self._peek() == "number" and self._peek(1) == "times":
            token, _ = self._take(), self._take()
            if (count := self._number(token)).denominator != 1:
                self._refuse(token, "is not a whole number of copies")
            total = self._term(copies * int(-count if sign == "-" else count))
        else:
            total = self._atoms(copies, negated=sign == "-")
        self._nesting -= 1
        return total

    def _atoms(self, copies: int, *, negated: bool) -> Form:
        kind, first = self._peek(), self._atom()
        following, rest = self._tokens[self._next], self._beside(ZERO, _RANKS[kind])
        if negated:
            # Before a number, the sign belongs to that alone: -1^ is -1 plus up.
            first, rest = negative(first), rest if kind == "number" else negative(rest)
        if kind not in ("ups", "downs") and multiple(rest, copies) is not rest:
            self._refuse(following, "may be copied too, or not: write brackets as in 2·(1*), or 2·1 + *")
        return add(multiple(first, copies), rest)

    def _beside(self, total: Form, rank: int) -> Form:
        while self._peek() != "switch" and _RANKS.get(self._peek(), 0) > rank:
            rank = _RANKS[self._peek()]
            total = add(total, self._atom())
        return total

    def _atom(self) -> Form:
        token = self._take()
        kind, digits = token.kind, re.sub(r"\D", "", token.text)
        if kind == "number":
            return number(self._number(token))
        if kind == "star":
            return simple(Fraction(0), 0, int(digits or 1))
        if kind in ("ups", "downs") and token.text[-1] in "]>":
            uptimal = _uptimal(int(digits), summed=token.text[-1] == "]")
            return uptimal if kind == "ups" else negative(uptimal)
        if kind in ("ups", "downs"):
            doubled = token.text.count("⇑") + token.text.count("⇓")
            count = int(digits) if digits else 1 if len(token.text.strip("vV^↑↓⇑⇓")) else len(token.text)
            return simple(Fraction(0), (count + doubled) * (1 if kind == "ups" else -1))
        if kind in ("switch", "tiny", "miny"):
            return self._named(token)
        if kind not in ("{", "("):
            self._refuse(token, "stands where a value should")
        lists, bars = self._options("}" if kind == "{" else ")")
        if bars:
            return self._divided(lists, bars)
        if kind == "{" or len(lists[0]) != 1:
            self._refuse(token, "has no bar between Left's options and Right's")
        return lists[0][0]

    def _named(self, token: _Token) -> Form:
        """±G is {G | -G}, and takes a list too. Tiny(G) is {0 || 0 | -G}."""
        if self._peek() in ("{", "("):
            lists, bars = self._options("}" if self._take().kind == "{" else ")")
            options = [self._divided(lists, bars)] if bars else lists[0]
        elif self._peek() in ("switch", "tiny", "miny"):
            self._refuse(self._take(), "needs brackets round it")
        else:
            options = [self._atom()]
        if token.kind == "switch":
            return from_options(options, [negative(option) for option in options])
        if len(options) != 1:
            self._refuse(token, "takes one value")
        tiny = from_options([ZERO], [from_options([ZERO], [negative(options[0])])])
        return tiny if token.kind == "tiny" else negative(tiny)

    def _number(self, token: _Token) -> Fraction:
        text = "".join(token.text.split())
        if not text.isascii():
            return int(text[:-1] or 0) + Fraction(unicodedata.numeric(text[-1]))
        if re.search("/0+$", text) or not is_dyadic(value := Fraction(text)):
            self._refuse(token, "is the value of no finite game: a denominator must be a power of 2")
        return value

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[min(self._next + ahead, len(self._tokens) - 1)].kind

    def _take(self) -> _Token:
        token = self._tokens[self._next]
        self._next += token.kind != "end"
        return token

    def _accept(self, kind: str) -> bool:
        return self._peek() == kind and bool(self._take())

    def _expect(self, kind: str) -> None:
        if (token := self._take()).kind == kind:
            return
        if token.kind == "end":
            raise InputError(f"Cannot read the value {self._near(token)!r}: a closing {kind} is missing.")
        hint = ": write + for a sum, and 3·^ for copies" * (token.kind in _RANKS)
        self._refuse(token, f"cannot come there{hint}")

    def _refuse(self, token: _Token, problem: str) -> NoReturn:
        what = "the end" if token.kind == "end" else f"{token.text[:20]!r}, at character {token.place + 1},"
        raise InputError(f"Cannot read the value {self._near(token)!r}: {what} {problem}. {_FORMS}")

    def _near(self, token: _Token) -> str:
        start, stop = max(0, token.place - 40), token.place + 40
        return "…" * (start > 0) + self._text[start:stop] + "…" * (stop < len(self._text))

"""Strings that are made at run time. What is asked of one letter is looked up in a table from CPython."""

from collections.abc import Callable, Iterable, Mapping
from operator import index
from typing import Any

from gamesolve.compiler.library.annotations import End
from gamesolve.compiler.library.models import MODELS, by_class, method, models
from gamesolve.compiler.library.ordering import bounded, reverse, same_items
from gamesolve.compiler.library.primitives import (
    at,
    concatenated,
    extend,
    frozen_as,
    is_known,
    push,
    require,
    special,
    tells_bools,
    text,
    unsupported,
    view,
)

_ASCII = "".join(map(chr, range(128)))
_DIGITS = "0123456789"


@models(str)
@by_class
def as_string(value: object = "", /) -> object:
    if type(value) is str:
        return value
    if type(value) is bool or type(value) is int:
        tells_bools()
        return ("True" if value else "False") if type(value) is bool else _digits(value, 10)
    if method := special(value, "__str__"):
        return method(value)
    return unsupported(
        "`str` is compiled only for ints, bools, strings and constants", "Keep moves and states as tuples."
    )


def _digits(number: int, base: int, width: int = 0) -> Any:
    letters: list[str] = []
    rest = abs(number)
    while rest or not letters or len(letters) + (number < 0) < width:
        letters.append(at(_DIGITS, rest % base))
        rest //= base
    if number < 0:
        letters.append("-")
    reverse(letters)
    return frozen_as(letters, str)


@models(format)
@by_class
def formatted(value: object, spec: str = "", /) -> object:
    if is_known(spec) and not special(value, "__format__"):
        if spec == "":
            return str(value)
        if type(value) is int and spec in ("+", "+d"):
            return ("" if value < 0 else "+") + str(value)
        if (
            type(value) is int
            and spec[-1] in "bd"
            and (len(spec) == 1 or (spec[0] == "0" and spec[:-1].isdigit()))
        ):
            return _digits(value, 2 if spec[-1] == "b" else 10, int(spec[:-1] or 0))
    return unsupported(
        "this format is not compiled", "Keep moves and states as tuples, and format them in `label`."
    )


@models(bin)
def binary(number: int, /) -> object:
    return ("-0b" if number < 0 else "0b") + _digits(abs(index(number)), 2)


def parsed(letters: str, base: int) -> int:
    negative = letters[:1] == "-"
    require(len(letters) > negative and 2 <= base <= 10, "a string is not plain digits")
    number = 0
    for letter in letters[negative:]:
        require(0 <= _DIGITS.find(letter) < base, "a string is not plain digits")
        number = number * base + _DIGITS.find(letter)
    return -number if negative else number


@models(chr)
def letter_of(code: int, /) -> str:
    require(0 <= code < len(_ASCII), "`chr` goes beyond ASCII")
    return at(_ASCII, code)


@models(ord)
def code_of(letter: str, /) -> int:
    require(len(text(letter)) == 1, "`ord` gets other than one letter")
    return ord(at(text(letter), 0))


@method("__add__", str)
def joined(left: str, right: object) -> object:
    return concatenated(str, left, right) if isinstance(right, str) else NotImplemented


@method("join", str)
def join(separator: str, iterable: Iterable[str], /) -> object:
    letters: list[str] = []
    for number, item in enumerate(iterable):
        if number and separator:
            _spell(letters, separator)
        _spell(letters, item)
    return frozen_as(letters, str)


@by_class
def _spell(letters: list[str], word: str) -> None:
    count = len(word)
    if is_known(count) and count == 1 and type(word) is str:
        push(letters, word if is_known(word) else word[0])
    else:
        extend(letters, text(word))


def _matches(letters: str, place: int, part: str) -> bool:
    count = len(part)
    if is_known(count) and count == 1:
        return at(letters, place) == part
    return same_items(view(letters, place, count), text(part))


def _span(letters: str, part: str, start: End, stop: End) -> range:
    """The places at which a part might begin."""
    text(part)
    first = 0 if start is None else start if start > 0 else bounded(start, len(letters), 0)
    return range(first, bounded(stop, len(letters), len(letters)) - len(part) + 1)


@method("find", str)
def find(string: str, part: str, start: End = None, stop: End = None, /) -> int:
    letters = text(string)
    for place in _span(letters, part, start, stop):
        if _matches(letters, place, part):
            return place
    return -1


@method("rfind", str)
def find_last(string: str, part: str, start: End = None, stop: End = None, /) -> int:
    letters = text(string)
    places = _span(letters, part, start, stop)
    for place in range(places.stop - 1, places.start - 1, -1):
        if _matches(letters, place, part):
            return place
    return -1


def _or_error(search: Callable[[str, str, End, End], int]) -> Callable[..., int]:
    def found(string: str, part: str, start: End = None, stop: End = None, /) -> int:
        if (place := search(string, part, start, stop)) < 0:
            raise ValueError
        return place

    return found


MODELS.update({str.index: _or_error(find), str.rindex: _or_error(find_last)})


@method("__contains__", str)
def holds(string: str, part: str) -> bool:
    return find(string, part) >= 0


@method("count", str)
def count_of(string: str, part: str, start: End = None, stop: End = None, /) -> int:
    letters, found, free = text(string), 0, 0
    for place in _span(letters, part, start, stop):
        if is_known(len(part)) and len(part) == 1:
            found += _matches(letters, place, part)
        elif place >= free and _matches(letters, place, part):
            found, free = found + 1, place + len(part)
    return found


@method("startswith", str)
@by_class
def starts_with(string: str, part: str | tuple[str, ...], /) -> bool:
    if isinstance(part, tuple):
        return any(string[: len(text(each))] == each for each in part)
    return string[: len(text(part))] == part


@method("endswith", str)
@by_class
def ends_with(string: str, part: str | tuple[str, ...], /) -> bool:
    parts = part if isinstance(part, tuple) else (part,)
    return any(len(text(each)) <= len(string) and string[len(string) - len(each) :] == each for each in parts)


@method("removeprefix", str)
def without_prefix(string: str, part: str, /) -> str:
    return string[len(part) :] if string.startswith(text(part)) else string


@method("removesuffix", str)
def without_suffix(string: str, part: str, /) -> str:
    return string[: len(string) - len(part)] if string.endswith(text(part)) else string


@method("replace", str)
def replace(string: str, old: str, new: str, count: int = -1, /) -> str:
    require(len(text(old)) > 0, "`replace` is not compiled for an empty string")
    return text(new).join(split(string, old, count))


@method("split", str)
def split(string: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
    letters, start = text(string), 0
    words: list[str] = []
    if sep is None:
        require(maxsplit < 0, "`maxsplit` is given without a separator")
        for place in range(len(letters) + 1):
            if place == len(letters) or at(letters, place).isspace():
                if place > start:
                    push(words, view(letters, start, place - start))
                start = place + 1
        return words
    require(len(text(sep)) > 0, "the separator is empty")
    while len(words) != index(maxsplit) and (place := find(letters, sep, start)) >= 0:
        push(words, view(letters, start, place - start))
        start = place + len(sep)
    push(words, view(letters, start, len(letters) - start))
    return words


@method("partition", str)
def partition(string: str, sep: str, /) -> tuple[str, str, str]:
    words = split(string, text(sep), 1)
    return (words[0], sep, words[1]) if len(words) == 2 else (string, "", "")


def _stripper(left: bool, right: bool) -> Callable[..., object]:
    def stripped(string: str, chars: str | None = None, /) -> object:
        letters, start, stop = text(string), 0, len(string)
        while (
            left
            and start < stop
            and (letters[start].isspace() if chars is None else letters[start] in text(chars))
        ):
            start += 1
        while (
            right
            and start < stop
            and (letters[stop - 1].isspace() if chars is None else letters[stop - 1] in text(chars))
        ):
            stop -= 1
        return view(letters, start, stop - start)

    return stripped


MODELS.update(
    {str.strip: _stripper(True, True), str.lstrip: _stripper(True, False), str.rstrip: _stripper(False, True)}
)


@method("ljust", str)
def padded_right(string: str, width: int, fill: str = " ", /) -> str:
    require(len(text(fill)) == 1, "the fill is not one letter")
    return string + fill * (index(width) - len(string))


@method("rjust", str)
def padded_left(string: str, width: int, fill: str = " ", /) -> str:
    require(len(text(fill)) == 1, "the fill is not one letter")
    return fill * (index(width) - len(string)) + string


@method("zfill", str)
def zero_filled(string: str, width: int, /) -> str:
    require(string[:1] not in ("+", "-"), "`zfill` meets a sign")
    return padded_left(string, width, "0")


@method("translate", str)
def translated(string: str, table: Mapping[int, str | int | None], /) -> str:
    if not is_known(table):
        unsupported(
            "`translate` is compiled only with a constant table", "Make the table once, outside the method."
        )
    return "".join([letter.translate(table) for letter in string])


def _recased(change: Callable[[str], str]) -> Callable[[str], str]:
    def recased(string: str) -> str:
        # The small sigma alone depends on where it stands.
        require("Σ" not in string, "a Greek sigma changes case")
        return "".join([change(letter) for letter in string])

    return recased


def _of_every_letter(test: Callable[[str], bool]) -> Callable[[str], bool]:
    def holds_for_all(string: str) -> bool:
        return len(string) > 0 and all(test(letter) for letter in string)

    return holds_for_all


MODELS.update({change: _recased(change) for change in (str.upper, str.lower, str.swapcase)})
MODELS.update(
    {
        test: _of_every_letter(test)
        for test in (str.isdigit, str.isalpha, str.isalnum, str.isspace, str.isdecimal)
    }
)


@method("isupper", str)
def is_upper(string: str) -> bool:
    require(all(letter.isascii() for letter in string), "a letter is beyond ASCII")
    return any(letter.isupper() for letter in string) and not any(letter.islower() for letter in string)


@method("islower", str)
def is_lower(string: str) -> bool:
    require(all(letter.isascii() for letter in string), "a letter is beyond ASCII")
    return any(letter.islower() for letter in string) and not any(letter.isupper() for letter in string)

"""The faces of a coin or die, and patterns of them, as people type them.

Inside the game a pattern is a string with one character, a letter, for each toss. Where every face is one
character, it is its own letter. Otherwise each face is given a private-use character, which is never shown.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Final

from attrs import frozen

from gamesolve import InputError, LimitError

MOST_FACES: Final = 10_000
LONGEST_PATTERN: Final = 10_000

_FIRST_PRIVATE_LETTER = 0xF0000
_FORMS = "Write the faces like HT, 1-6, A-Z or red,green,blue."
_DASHES = r"\-\u2010\u2011\u2012\u2013\u2014\u2212"
_THROUGH = rf"(?:[{_DASHES}…]|\.{{2,3}})"
_NUMBER_RANGE = re.compile(rf"(-?\d{{1,9}}){_THROUGH}(-?\d{{1,9}})")
_CHARACTER_RANGE = re.compile(rf"([^\W_]){_THROUGH}([^\W_])")
_BETWEEN_FACES = rf"[\s,;{_DASHES}+/.>]"


@frozen(slots=False)
class Faces:
    """The faces by name, in order."""

    names: tuple[str, ...]

    def __str__(self) -> str:
        """Text that reads back as these faces."""
        run_together = "".join(self.names)
        try:
            if self.are_letters and _names_in(run_together) == list(self.names):
                return run_together
        except InputError:
            pass
        return ",".join(self.names) + "," * (len(self.names) == 1)

    @cached_property
    def are_letters(self) -> bool:
        """Whether each face is one character."""
        return all(len(name) == 1 for name in self.names)

    @cached_property
    def letter_of(self) -> dict[str, str]:
        """By name, the letter that stands for a face."""
        return {
            name: name if self.are_letters else chr(_FIRST_PRIVATE_LETTER + place)
            for place, name in enumerate(self.names)
        }

    def written(self, pattern: str) -> str:
        """A pattern as people read it. Faces of several characters have spaces between them."""
        if self.are_letters:
            return pattern
        return " ".join([self.names[ord(letter) - _FIRST_PRIVATE_LETTER] for letter in pattern])

    def short(self, pattern: str) -> str:
        """A written pattern, cut down to fit in a sentence."""
        if len(pattern) <= 40:
            return self.written(pattern)
        return f"{self.written(pattern[:16])}...{self.written(pattern[-16:])}"

    def read_patterns(self, given: Any) -> tuple[str, ...]:
        """Several patterns, from text or from a collection of them."""
        return tuple(map(self.read_pattern, self._parted(given.strip()) if isinstance(given, str) else given))

    def read_pattern(self, given: Any) -> str:
        """One pattern, from text or from a sequence of faces."""
        text = _upper(" ".join(map(str, given)) if isinstance(given, tuple | list) else str(given)).strip()
        names = self._letters_in(text) if self.are_letters else self._names_in_pattern(text)
        if not names:
            example = self.written(("".join(self.letter_of.values()) * 3)[:3])
            raise InputError(f"A pattern is empty. Give each at least one letter, as in {example}.")
        if len(names) > LONGEST_PATTERN:
            raise InputError(f"A pattern has {len(names):,} letters, but the limit is {LONGEST_PATTERN:,}.")
        for name in names:
            if name not in self.letter_of:
                raise InputError(
                    f"The pattern {_cut_short(text)} has {name!r}, which is not in the alphabet "
                    f"{_cut_short(str(self))}. Correct it, or give --alphabet."
                )
        return "".join(map(self.letter_of.__getitem__, names))

    def _parted(self, text: str) -> list[str]:
        """Semicolons part patterns, or else commas do. Spaces do too, unless they part the faces of one."""
        if ";" in text and ";" not in self.letter_of:
            return text.split(";")
        pieces, words = text.split(","), re.findall(r"[^\s,]+", text)
        if not self.are_letters or (len(pieces) > 1 and all(len(word) == 1 for word in words)):
            return pieces
        return re.split(r"\s*,\s*|\s+", text)

    def _letters_in(self, text: str) -> list[str]:
        return [each for each in text if each in self.letter_of or not re.fullmatch(_BETWEEN_FACES, each)]

    def _names_in_pattern(self, text: str) -> list[str]:
        names: list[str] = []
        for word in re.findall(r"[^\s,]+", text):
            if word in self.letter_of:
                names.append(word)
            elif any(re.search(_BETWEEN_FACES, name) for name in self.names):
                names += self._run_together(word)
            else:
                names += [
                    name for part in re.split(_BETWEEN_FACES, word) for name in self._run_together(part)
                ]
        return names

    def _run_together(self, word: str) -> list[str]:
        """The one way to cut a word into faces. A word that has none is left whole, to be refused."""
        if word in self.letter_of:
            return [word]
        sizes = set(map(len, self.names))
        # By where a face ends, where it begins: once for each way to get that far, up to two.
        begins: list[list[int]] = [[0]]
        for end in range(1, len(word) + 1):
            starts = (
                end - size for size in sizes if size <= end and word[end - size : end] in self.letter_of
            )
            begins.append([start for start in starts for _ in begins[start]][:2])
        if len(begins[-1]) > 1:
            raise InputError(
                f"{_cut_short(word)} can be cut into faces in two ways. Put spaces between them."
            )
        names, end = [], len(word)
        while end and begins[end]:
            names.append(word[begins[end][0] : end])
            end = begins[end][0]
        return [word] if end else names[::-1]


def read_faces(given: Any) -> Faces:
    """Text such as HT, 1-6, A-Z0-9 or red,green,blue; or a collection of faces."""
    if isinstance(given, str):
        names = _names_in(given)
    elif isinstance(given, Iterable):
        names = [_upper(str(each)).strip() for each in given]
        if any(not name or re.search(r"[\s,]", name) for name in names):
            raise InputError("A face must not be empty, nor hold a space or a comma.")
    else:
        names = _names_in(str(given))
    if not names:
        raise InputError("The alphabet is empty. Give a letter for each face, as in HT or ABC.")
    _check_count(len(names))
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"The alphabet has {name!r} twice. Give each face once, and use --weights.")
    return Faces(tuple(names))


def _names_in(text: str) -> list[str]:
    text = _upper(text).strip()
    if (
        text[:1] + text[-1:] in ("()", "[]", "{}")
        and re.search(r"\w", text)
        and re.search(r"[-,\s]|\w\w", text)
    ):
        text = re.sub(r"""(['"])([^\s,]+?)\1""", r"\2", text[1:-1])
    if die := re.fullmatch(r"D?([2-9])|D?([1-9]0|12)", text):
        sides = die[1] or die[2]
        if text not in ("10", "12"):
            raise InputError(
                f"For a die with {sides} sides, write --alphabet 1-{sides}; else list the faces with commas."
            )
    if re.fullmatch(rf"H{_THROUGH}T", text):
        raise InputError(f"{text} could be two faces or a range of 13. Write HT, or H-S,T.")
    text = re.sub(rf"(?<=\w)(?:\s+TO\s+|\s+{_THROUGH}\s+)(?=-?\w)", "..", text)
    if re.fullmatch(r"\w+(\s*[/|;]\s*\w+)+", text):
        text = re.sub("[/|;]", ",", text)
    text = re.sub(r"(?<=\S)\s+(?:AND|OR)\s+(?=\S)", ",", text)
    listed = bool(re.search(r"[\s,]", text))
    return [name for piece in re.findall(r"[^\s,]+", text) for name in _names_in_piece(piece, listed)]


def _names_in_piece(piece: str, listed: bool) -> list[str]:
    """`listed` says that the alphabet is a list, in which a word is one face."""
    if numbers := _NUMBER_RANGE.fullmatch(piece):
        first, last = int(numbers[1]), int(numbers[2])
        _check_range(piece, first < last)
        _check_count(last - first + 1)
        width = len(numbers[1]) if numbers[1].startswith("0") else 0
        return [str(number).zfill(width) for number in range(first, last + 1)]
    if listed and re.fullmatch(r"\.{2,}|…", piece):
        raise InputError(f"The alphabet has dots where faces are left out. {_FORMS}")
    if listed and _CHARACTER_RANGE.sub("", piece):
        return [piece]
    if re.search(rf"\w{_THROUGH}\w{_THROUGH}\w|\d\d{_THROUGH}|{_THROUGH}\d\d", piece):
        raise InputError(f"The alphabet {piece} is not a range. {_FORMS}")

    def spelt_out(found: re.Match[str]) -> str:
        characters = "".join(map(chr, range(ord(found[1]), ord(found[2]) + 1)))
        _check_range(found[0], len(characters) > 1 and (characters.isalpha() or characters.isdigit()))
        return _upper(characters)

    return list(_CHARACTER_RANGE.sub(spelt_out, piece))


def _check_range(text: str, rises: bool) -> None:
    if not rises:
        raise InputError(f"{text} is not a range that rises through numbers, or through letters. {_FORMS}")


def _check_count(count: int) -> None:
    if count > MOST_FACES:
        raise LimitError(f"The alphabet has {count:,} faces, but the limit is {MOST_FACES:,}.")


def _upper(text: str) -> str:
    return "".join([each if len(each.upper()) > 1 else each.upper() for each in text])


def _cut_short(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:16]}...{text[-16:]}"

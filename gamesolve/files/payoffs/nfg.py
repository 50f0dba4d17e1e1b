"""Gambit's strategic-form files. In them the first player's move changes fastest."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import prod
from typing import TypeVar

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import read_cell
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import (
    PayoffTable,
    check_table_size,
    common_denominator,
    distinct_labels,
    numbered,
)

Item = TypeVar("Item")

_TOKEN = re.compile(r'"(?:\\"|[^"])*+"|[{}"]|[^\s{},"]+')
_NUMBER = re.compile(r"[-+\u2212]?[\d.][-+\d./eE]*")


def read_nfg(text: str, source: str) -> PayoffTable:
    """The table in the text of an .nfg file."""
    return _Reader(text, source).table()


def reversed_axes(flat: Sequence[Item], shape: Sequence[int]) -> list[Item]:
    """Cells in which the first index changes fastest, put so that the last does."""
    blocks = [flat]
    for count in shape[:-1]:
        blocks = [block[move::count] for block in blocks for move in range(count)]
    return list(chain.from_iterable(blocks))


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.tokens: Iterator[re.Match[str]] = _TOKEN.finditer(text)
        self.token, self.position = "", 0
        self._advance()

    def table(self) -> PayoffTable:
        for allowed in (("NFG",), ("1",), ("R", "D")):
            self._expect(self.token in allowed, "the header NFG 1 R")
        self._string("the game's title")
        names = self._strings("a player's name")
        self._check(bool(names), "at least one player")
        labels = self._moves(len(names))
        if self.token.startswith('"'):
            self._string("a comment")
        shape = list(map(len, labels))
        by_seat = self._outcomes(shape) if self.token == "{" else self._payoffs(shape)
        ratios = {token: (read_cell(token, "pair") or ())[0] for token in set(chain(*by_seat))}
        common = common_denominator({below for _, below in ratios.values()}, len(ratios))
        wholes = {token: above * (common // below) for token, (above, below) in ratios.items()}
        return PayoffTable(
            labels,
            tuple(reversed_axes(list(map(wholes.__getitem__, own)), shape) for own in by_seat),
            common,
            names=_names(names),
        )

    def _moves(self, players: int) -> tuple[tuple[str, ...], ...]:
        self._expect(self.token == "{", "{ before the strategies")
        given: list[int | list[str]] = []
        for _ in range(players):
            if self.token == "{":
                given.append(self._strings("a strategy's label"))
                self._check(bool(given[-1]), "at least one strategy in the list before")
            else:
                self._check(_is_index(self.token, 1, 10**30), f"strategies for each of the {players} players")
                given.append(int(self._advance()))
        self._expect(self.token == "}", f"}} after the strategies of {players} players")
        check_table_size([own if isinstance(own, int) else len(own) for own in given], self.source)
        return tuple(numbered(own) if isinstance(own, int) else distinct_labels(own) for own in given)

    def _payoffs(self, shape: Sequence[int]) -> list[list[str]]:
        tokens = self._rest(prod(shape) * len(shape), "payoffs")
        self._check_all(tokens, {token for token in set(tokens) if not _is_number(token)}, "a payoff")
        return [tokens[seat :: len(shape)] for seat in range(len(shape))]

    def _outcomes(self, shape: Sequence[int]) -> list[list[str]]:
        outcomes = [["0"] * len(shape)]
        self._advance()
        while self.token == "{":
            self._advance()
            self._string("an outcome's name")
            outcomes.append([self._expect(_is_number(self.token), "a payoff for each player") for _ in shape])
            self._expect(self.token == "}", f"}} after {len(shape)} payoffs")
        self._expect(self.token == "}", "} after the outcomes")
        tokens, last = self._rest(prod(shape), "outcome numbers"), len(outcomes) - 1
        wrong = {token for token in set(tokens) if not _is_index(token, 0, last)}
        self._check_all(tokens, wrong, f"an outcome number from 0 to {last}")
        cells = [outcomes[int(token)] for token in tokens]
        return [[cell[seat] for cell in cells] for seat in range(len(shape))]

    def _rest(self, count: int, what: str) -> list[str]:
        tokens = _TOKEN.findall(self.text, self.position)
        if len(tokens) != count:
            raise InputError(
                f"{self.source}, from line {self._line()}: the strategies call for {count:,} {what}, but "
                f"there are {len(tokens):,}. Check that the file is whole, and that decimals have points."
            )
        return tokens

    def _check_all(self, tokens: Sequence[str], wrong: set[str], wanted: str) -> None:
        if wrong:
            place = next(place for place, token in enumerate(tokens) if token in wrong)
            self.tokens = islice(_TOKEN.finditer(self.text, self.position), place, None)
            self._advance()
            self._check(False, wanted)

    def _strings(self, what: str) -> list[str]:
        self._expect(self.token == "{", f"{{ before {what}")
        strings = []
        while self.token != "}":
            strings.append(self._string(what))
        self._advance()
        return strings

    def _string(self, what: str) -> str:
        quoted = self._expect(self.token.startswith('"') and len(self.token) > 1, f"{what}, in quotes")
        return quoted[1:-1].replace('\\"', '"').replace("\r\n", "\n")

    def _expect(self, found: bool, wanted: str) -> str:
        self._check(found, wanted)
        return self._advance()

    def _check(self, found: bool, wanted: str) -> None:
        if not found:
            instead = brief(self.token) if self.token else "the end of the file"
            raise InputError(f"{self.source}, line {self._line()}: expected {wanted}, but found {instead}.")

    def _advance(self) -> str:
        taken, match = self.token, next(self.tokens, None)
        self.token, self.position = (match[0], match.start()) if match else ("", len(self.text))
        return taken

    def _line(self) -> int:
        return self.text.count("\n", 0, self.position) + 1


def _is_number(token: str) -> bool:
    return bool(_NUMBER.fullmatch(token) and read_cell(token, "pair"))


def _is_index(token: str, least: int, most: int) -> bool:
    return token.isdecimal() and len(token) < 100 and least <= int(token) <= most


def _names(names: Sequence[str]) -> tuple[str, ...] | None:
    """Names that can begin a sentence."""
    if not any(name.strip() for name in names):
        return None
    return tuple(f"player {name}" if name[0].isdigit() else name for name in distinct_labels(names))

"""Gambit's strategic-form files. In them the first player's move changes fastest."""

from collections.abc import Sequence
from itertools import chain, islice
from math import prod
from typing import TypeVar

from gamesolve.errors import InputError
from gamesolve.files.gambit_tokens import NUMBER, TOKEN, TokenReader, is_whole, sentence_names
from gamesolve.files.payoffs.cells import read_cell
from gamesolve.rules.payoff_table import (
    PayoffTable,
    check_table_size,
    common_denominator,
    distinct_labels,
    numbered,
)

Item = TypeVar("Item")


def read_nfg(text: str, source: str) -> PayoffTable:
    """The table in the text of an .nfg file."""
    return _NfgReader(text, source).table()


def reversed_axes(flat: Sequence[Item], shape: Sequence[int]) -> list[Item]:
    """Cells in which the first index changes fastest, put so that the last does."""
    blocks = [flat]
    for count in shape[:-1]:
        blocks = [block[move::count] for block in blocks for move in range(count)]
    return list(chain.from_iterable(blocks))


class _NfgReader(TokenReader):
    def table(self) -> PayoffTable:
        self.header("NFG", "1")
        names = self._strings("a player's name")
        self.check(bool(names), "at least one player")
        labels = self._moves(len(names))
        if self.token.startswith('"'):
            self.string("a comment")
        shape = list(map(len, labels))
        by_seat = self._outcomes(shape) if self.token == "{" else self._payoffs(shape)
        ratios = {token: (read_cell(token, "pair") or ())[0] for token in set(chain(*by_seat))}
        common = common_denominator({below for _, below in ratios.values()}, len(ratios))
        wholes = {token: above * (common // below) for token, (above, below) in ratios.items()}
        return PayoffTable(
            labels,
            tuple(reversed_axes(list(map(wholes.__getitem__, own)), shape) for own in by_seat),
            common,
            names=sentence_names(names) if any(map(str.strip, names)) else None,
        )

    def _moves(self, players: int) -> tuple[tuple[str, ...], ...]:
        self.expect(self.token == "{", "{ before the strategies")
        given: list[int | list[str]] = []
        for _ in range(players):
            if self.token == "{":
                given.append(self._strings("a strategy's label"))
                self.check(bool(given[-1]), "at least one strategy in the list before")
            else:
                given.append(self.whole(f"strategies for each of the {players} players", 1))
        self.expect(self.token == "}", f"}} after the strategies of {players} players")
        check_table_size([own if isinstance(own, int) else len(own) for own in given], self.source)
        return tuple(numbered(own) if isinstance(own, int) else distinct_labels(own) for own in given)

    def _payoffs(self, shape: Sequence[int]) -> list[list[str]]:
        tokens = self._rest(prod(shape) * len(shape), "payoffs")
        self._check_all(tokens, {token for token in set(tokens) if not _is_number(token)}, "a payoff")
        return [tokens[seat :: len(shape)] for seat in range(len(shape))]

    def _outcomes(self, shape: Sequence[int]) -> list[list[str]]:
        outcomes = [["0"] * len(shape)]
        self.advance()
        while self.token == "{":
            self.advance()
            self.string("an outcome's name")
            outcomes.append([self.expect(_is_number(self.token), "a payoff for each player") for _ in shape])
            self.expect(self.token == "}", f"}} after {len(shape)} payoffs")
        self.expect(self.token == "}", "} after the outcomes")
        tokens, last = self._rest(prod(shape), "outcome numbers"), len(outcomes) - 1
        wrong = {token for token in set(tokens) if not is_whole(token, 0, last)}
        self._check_all(tokens, wrong, f"an outcome number from 0 to {last}")
        cells = [outcomes[int(token)] for token in tokens]
        return [[cell[seat] for cell in cells] for seat in range(len(shape))]

    def _rest(self, count: int, what: str) -> list[str]:
        tokens = TOKEN.findall(self.text, self.position)
        if len(tokens) != count:
            raise InputError(
                f"{self.source}, from line {self.line(self.position)}: the strategies call for "
                f"{count:,} {what}, but there are {len(tokens):,}. Check that the file is whole, and that "
                "decimals have points."
            )
        return tokens

    def _check_all(self, tokens: Sequence[str], wrong: set[str], wanted: str) -> None:
        if wrong:
            place = next(place for place, token in enumerate(tokens) if token in wrong)
            self.tokens = islice(TOKEN.finditer(self.text, self.position), place, None)
            self.advance()
            self.check(False, wanted)

    def _strings(self, what: str) -> list[str]:
        self.expect(self.token == "{", f"{{ before {what}")
        strings = []
        while self.token != "}":
            strings.append(self.string(what))
        self.advance()
        return strings


def _is_number(token: str) -> bool:
    return bool(NUMBER.fullmatch(token) and read_cell(token, "pair"))

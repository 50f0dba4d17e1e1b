"""The words, strings and braces of Gambit's tables and trees, taken one at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from gamesolve.errors import InputError
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import distinct_labels

TOKEN: Final = re.compile(r'"(?:\\"|[^"])*+"|[{}"]|[^\s{},"]+')
NUMBER: Final = re.compile(r"[-+\u2212]?[0-9.][-+0-9./eE]*")


class TokenReader:
    """`token` is the next one to be taken, and is empty at the end. Every error gives a line."""

    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.tokens: Iterator[re.Match[str]] = TOKEN.finditer(text)
        self.token, self.position, self._last_position = "", 0, 0
        self.advance()

    def header(self, kind: str, version: str) -> str:
        """Take the header, and return the title that follows it."""
        for allowed in ((kind,), (version,), ("R", "D")):
            self.expect(self.token in allowed, f"the header {kind} {version} R")
        return self.string("the game's title")

    def string(self, what: str) -> str:
        if self.token == '"':
            raise self.error("a quotation mark is never closed, here or on an earlier line")
        quoted = self.expect(self.token.startswith('"'), f"{what}, in quotes")
        return quoted[1:-1].replace('\\"', '"').replace("\r\n", "\n")

    def whole(self, what: str, least: int = 0, most: int = 10**30) -> int:
        return int(self.expect(is_whole(self.token, least, most), what))

    def expect(self, found: bool, wanted: str) -> str:
        self.check(found, wanted)
        return self.advance()

    def check(self, found: bool, wanted: str) -> None:
        if found:
            return
        if not self.token:
            raise self.error(f"expected {wanted}, but found the end of the file", self._last_position)
        raise self.error(f"expected {wanted}, but found {brief(self.token, 60)}{self._likely_cause()}")

    def advance(self) -> str:
        taken, match, self._last_position = self.token, next(self.tokens, None), self.position
        self.token, self.position = (match[0], match.start()) if match else ("", len(self.text))
        return taken

    def error(self, problem: str, position: int | None = None) -> InputError:
        line = self.line(self.position if position is None else position)
        return InputError(f"{self.source}, line {line}: {problem}.")

    def line(self, position: int) -> int:
        return len(re.findall("\r\n?|\n", self.text[:position])) + 1

    def _likely_cause(self) -> str:
        if self.token[0] in "“”„":
            return '. Use straight quotes, as in "this"'
        if re.fullmatch(r"\d,\d", self.text[max(self.position - 2, 0) : self.position + 1]):
            return ". A comma parts two numbers here, so write decimals with a point"
        return ""


def is_whole(token: str, least: int, most: int) -> bool:
    return token.isdecimal() and len(token) < 100 and least <= int(token) <= most


def sentence_names(names: Sequence[str]) -> tuple[str, ...]:
    """Players' names that differ, and that can begin a sentence."""
    return tuple(f"player {name}" if name[0].isdigit() else name for name in distinct_labels(names))

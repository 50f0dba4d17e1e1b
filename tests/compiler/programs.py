"""Small programs in the compiled language, made from its grammar."""

import re
from pathlib import Path

from hypothesis import strategies

PRELUDE = """
import bisect, copy, math, operator
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from fractions import Fraction
from functools import cache, cached_property, partial, reduce
from itertools import *
from typing import NamedTuple
import attrs

class Colour(Enum):
    RED = 1
    BLUE = 2
    def other(self): return Colour.RED if self is Colour.BLUE else Colour.BLUE
class Rank(IntEnum):
    LOW = 0
    HIGH = 5
class Point(NamedTuple):
    x: int
    y: int = 2
    def moved(self, by): return self._replace(x=self.x + by)
    @property
    def size(self): return abs(self.x) + abs(self.y)
@dataclass(frozen=True, order=True)
class Card:
    rank: int
    suit: str = "ab"
    def worth(self): return self.rank + len(self.suit)
@dataclass(frozen=True)
class Trump(Card):
    def worth(self): return 2 * super().worth()
@attrs.frozen
class Token:
    square: int = attrs.field(converter=abs)
    trail: tuple = attrs.Factory(tuple)

TABLE = [3, -1, 4, 1, -5, 9, 2, 6]
RAGGED = [[1, 2], [], [3], [0, 5, 7, 2, 2, 9]]
WALLS = {(0, 1), (2, 2), (1, 0), (3, 1), (-1, 2), (2, 0)}
PRIMES = frozenset([2, 3, 5, 7, 11, 13, 67])
NAMES = {"a": 1, "ab": -2, "X": 3, "": 4}
LARGE = {(n, n % 3): n * n for n in range(-3, 12)}
BOARDS = {"X.O", "XX.", "...", "O", "OXO", ".", "X", "..", "XO", "OO."}
BYTES = bytes([5, 4, 255, 0])

def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def splits(n):
    if n <= 0: yield ()
    for part in range(1, min(n, 2) + 1):
        for rest in splits(n - part): yield (part, *rest)
def evens(items):
    for item in items:
        if item % 2: continue
        if item > 6: return
        yield item
def grow(items, item=0, *, twice=False):
    items.append(item)
    if twice: items += [item]
    return items
@cache
def divisors(n): return [each for each in range(1, n + 1) if n % each == 0]
@cache
def tally(items): return {each: {each, items.count(each)} for each in items}
def counter():
    count = 0
    def step(by):
        nonlocal count
        count += by
        return count
    return step
"""

START = """
def run(state):
    a, b, p, o, w, t, s, f, g, c = state
    x, y, z = a, b, o
    xs = list(t); ys = [a, 1]; d = {1: a}; q = deque(t); u = s
    ss = {e for e in t if e >= 0}; ps = {(a % 4, 1)}
"""
LOCALS = "x, y, z, xs, ys, ss, ps, d, q, u"

GRAMMAR = Path(__file__).with_name("grammar.txt").read_text("utf-8")
RULES = {
    kind: [rule.replace("\n| ", "\n") for rule in re.split(r"\n(?!\| )", rules.strip())]
    for kind, rules in re.findall(r"^\[(\w+)\]\n(.*?)(?:\n\n|\Z)", GRAMMAR, re.MULTILINE | re.DOTALL)
}
PLAINEST = {
    "int": "x",
    "small": "a % 5",
    "bool": "p",
    "float": "b / 4",
    "fraction": "Fraction(b % 7, 3)",
    "list": "xs",
    "tuple": "t",
    "pair": "(a % 3, b % 3)",
    "seq": "t",
    "set": "f",
    "pairs": "g",
    "dict": "d",
    "str": "s",
    "iterator": "iter(t)",
    "items": "t",
    "rows": "g",
    "hashable": "a",
    "any": "o",
    "statement": "y += 1",
}
HOLE = re.compile(f"<({'|'.join([*RULES, 'block'])})>")


def indented(text):
    return "".join(f"    {line}\n" for line in text.splitlines())


def filled(rule, choose, depth):
    """A rule with its holes filled. `choose` picks one of a list."""

    def fill(hole):
        kind = "statement" if hole[1] == "block" else hole[1]
        text = filled(choose(RULES[kind]), choose, depth - 1) if depth > 0 else PLAINEST[kind]
        return "\n" + indented(text).rstrip() if hole[1] == "block" else f"({text})"

    return HOLE.sub(fill, rule)


def program(statements):
    return PRELUDE + START + "".join(map(indented, statements)) + f"    return {LOCALS}\n"


def forgiving(statement):
    errors = "LookupError, ValueError, ArithmeticError, StopIteration"
    return f"try:\n{indented(statement)}except ({errors}):\n    y = -99"


@strategies.composite
def programs(draw):
    def choose(options):
        return draw(strategies.sampled_from(options))

    statements = [
        filled(choose(RULES["statement"]), choose, choose([1, 2, 2, 3])) for _ in range(choose([1, 2, 3, 4]))
    ]
    return program(forgiving(each) if choose([True, False]) else each for each in statements)

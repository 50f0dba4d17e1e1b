"""Small programs in the compiled language, made from its grammar."""

import re
from pathlib import Path

from compiler.harness import module_of
from hypothesis import assume, strategies

PRELUDE = """
import bisect, copy, math, operator
from collections import Counter, defaultdict, deque, namedtuple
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
    def scaled(self, by): return self.x * by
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
def adder(by): return lambda e: e + by
def composed(outer, inner): return lambda e: outer(inner(e))
def twice(function, e): return function(function(e))
def descend(n, function): return function(n) if n <= 0 else descend(n - 1, adder(n)) + function(1)
def passed_on(function):
    def wrapper(*rest, **keywords): return function(*rest, **keywords)
    return wrapper
@passed_on
def shifted(e, *, by=1): return e + by
@passed_on
def forwarded(e, *, by=1): return shifted(e, by=by) * 2
def options(e, **more): return (e, len(more)) if more else e
@cache
def halved(e): return e // 2 if isinstance(e, int) else e / 2
NOT_A_NUMBER, LAST_THREE = math.nan, deque([1], maxlen=3)
def counter():
    count = 0
    def step(by):
        nonlocal count
        count += by
        return count
    return step
"""

# A class is a heading with its fields, then `COMMON`, then some of `SPECIAL`.
HEADINGS = [
    "@dataclass(frozen=True, order=True)\nclass Thing:\n    m: int\n    n: int",
    "@dataclass(frozen=True, order=True, slots=True)\nclass Thing:\n    m: int\n    n: int = 1",
    "@dataclass(unsafe_hash=True)\nclass Thing:\n    m: int\n    n: int",
    "@dataclass(frozen=True)\nclass Thing:\n    m: int\n    n: int",
    "@dataclass(frozen=True, order=True)\nclass Thing:\n    m: int\n    n: int = field(compare=False)",
    "@dataclass(frozen=True, order=True)\nclass Base:\n    m: int\n"
    "@dataclass(frozen=True)\nclass Thing(Base):\n    n: int",
    "@dataclass(frozen=True, order=True)\nclass Base:\n    m: int\n    n: int\nclass Thing(Base):",
    "class Thing(NamedTuple):\n    m: int\n    n: int",
    "class Thing(namedtuple('Base', 'm n')):",
    "@attrs.frozen(order=True)\nclass Thing:\n    m: int\n    n: int",
    "@attrs.frozen\nclass Thing:\n    m: int = attrs.field(converter=abs)\n    n: int = 0",
    "@attrs.frozen(order=True)\nclass Thing:\n    m: int = attrs.field(order=abs)\n    n: int",
    "@attrs.frozen\nclass Thing:\n    m: int = attrs.field(eq=abs)\n    n: int",
    "class Thing:\n    __match_args__ = 'm', 'n'\n    def __init__(self, m, n): self.m, self.n = m, n",
]
COMMON = """
    def moved(self, by): return Thing(self.m + by, self.n)
    @property
    def both(self): return self.m + self.n
"""
SPECIAL = [
    "def __add__(self, other): return Thing(self.m + other.m, self.n - other.n)",
    "def __mul__(self, times): return Thing(self.m * times, self.n)",
    "def __neg__(self): return Thing(self.n, self.m)",
    "def __lt__(self, other): return self.n < other.n",
    "def __gt__(self, other): return self.m % 2 > other.m % 2",
    "def __eq__(self, other): return self is not other and self.m == getattr(other, 'm', None)\n"
    "    def __hash__(self): return self.m",
    "def __ne__(self, other): return self.m != getattr(other, 'm', None)",
    "def __hash__(self): return 7",
    "def __bool__(self): return self.m > 0",
    "def __len__(self): return abs(self.n) % 3",
    "def __iter__(self): yield from (self.n, 4)",
    "def __contains__(self, item): return item == 2",
    "def __getitem__(self, place): return (9, 8, 7)[place]",
    "def __setattr__(self, name, value): object.__setattr__(self, name, min(value, 2))",
    "def __post_init__(self): assert self.m != 1",
    "def __getattribute__(self, name): return 3 if name == 'both' else object.__getattribute__(self, name)",
]
PLAIN_CLASS = HEADINGS[0] + COMMON
INSTANCES = """
THINGS = [Thing(m, n) for m in (-1, 0, 2, 3) for n in (0, 1, 2)]
PRICES = {each: 1 for each in THINGS[1:]}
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
USES_OF_A_CLASS = [
    *RULES["object"],
    *(rule for rule in RULES["int"] + RULES["bool"] if "<object>" in rule),
    *(rule.removeprefix("z = ") for rule in RULES["edge"] if "<object>" in rule),
]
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
    "object": "Thing(a % 3, b % 2)",
    "function": "lambda e: e - y",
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


def program(statements, thing=PLAIN_CLASS):
    return PRELUDE + thing + INSTANCES + START + "".join(map(indented, statements)) + f"    return {LOCALS}\n"


def forgiving(statement):
    errors = "LookupError, ValueError, ArithmeticError, StopIteration"
    return f"try:\n{indented(statement)}except ({errors}):\n    y = -99"


@strategies.composite
def programs(draw):
    def choose(options):
        return draw(strategies.sampled_from(options))

    kinds = [choose(["statement"] * 5 + ["edge"]) for _ in range(choose([1, 2, 3, 4]))]
    statements = [filled(choose(RULES[kind]), choose, choose([1, 2, 2, 3])) for kind in kinds]
    thing = PLAIN_CLASS
    if choose([False, True]):
        special = draw(strategies.lists(strategies.sampled_from(SPECIAL), max_size=2))
        thing = choose(HEADINGS) + COMMON + "".join(f"    {each}\n" for each in special)
        statements.insert(0, f"z = {filled(choose(USES_OF_A_CLASS), choose, 1)}")
    source = program([forgiving(each) if choose([True, False]) else each for each in statements], thing)
    assume(can_be_defined(source))
    return source


def can_be_defined(source):
    """A decorator may refuse a method, as `order=True` does `__lt__`, and Python 3.11 some f-strings."""
    try:
        module_of(source)
    except (TypeError, AttributeError, ValueError, SyntaxError):
        return False
    return True

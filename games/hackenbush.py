"""Hackenbush. A set of edges is an integer with a bit for each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import field, frozen
from attrs.converters import optional

from gamesolve import InputError, LimitError, Partizan

from .fields import switch

MOST_EDGES = 300
GROUND = "0"

# Books also write L for bLue and E for grEen.
_COLOURS = {"b": "B", "l": "B", "blue": "B", "r": "R", "red": "R", "g": "G", "e": "G", "green": "G"}


class Edge(NamedTuple):
    """An edge of the picture. One of a stalk has the stalk's number, and any other has 0."""

    name: str
    ends: frozenset[str]
    colour: str
    stalk: int = 0


def read_stalks(given: str | Iterable[str]) -> str:
    """Words such as BRB, with commas between them."""
    words = re.findall(r"[^\s,;+]+", given.lower() if isinstance(given, str) else " ".join(given).lower())
    for word in words:
        if set(word) - set(_COLOURS):
            raise InputError(
                f"{word!r} is not a stalk. Spell it from the ground up in B, R and G, as in BRB."
            )
    return ",".join("".join(map(_COLOURS.__getitem__, word)) for word in words)


def read_edges(given: str | Iterable[Iterable[object]]) -> str:
    """Edges such as 0-1:B with commas between them, or triples such as (0, 1, "blue")."""
    if not isinstance(given, str):
        given = ",".join(each if isinstance(each, str) else " ".join(map(str, each)) for each in given)
    edges = []
    for text in filter(str.strip, re.split(r"[,;\n]", given)):
        found = re.fullmatch(r"\s*(\w+)[-–\s]+(\w+)[:=\s]+(\w+)\s*", text)
        if not found or found[3].lower() not in _COLOURS:
            raise InputError(f"{text.strip()!r} is not an edge. Write its ends and B, R or G, as in 0-1:B.")
        one, other = (GROUND if end.lower() == "ground" else end for end in found.groups()[:2])
        edges.append(f"{one}-{other}:{_COLOURS[found[3].lower()]}")
    return ",".join(edges)


@frozen
class Hackenbush(Partizan[int, int]):
    """Left cuts a blue edge, Right a red one, and either a green one. What loses its footing falls.

    Whoever cannot cut loses. The move 2:3 cuts the third edge of the second stalk, and 1-2 cuts that edge.
    """

    stalks: str | None = field(
        default=None,
        converter=optional(read_stalks),
        metadata={"help": "Stalks from the ground up, such as BRB,RG. With no edges either, it is BR,BR,R."},
    )
    edges: str | None = field(
        default=None,
        converter=optional(read_edges),
        metadata={"help": "Any graph, such as 0-1:B,1-2:R,2-0:G. The ground is 0."},
    )
    misere: bool = field(default=False, converter=switch, metadata={"help": "Whoever cannot cut wins."})

    _picture: list[Edge] = field(init=False, repr=False, eq=False)
    _neighbours: list[int] = field(init=False, repr=False, eq=False)
    _grounded: int = field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        stalks = "BR,BR,R" if self.stalks is None and self.edges is None else self.stalks
        edges = [*_edges_of_stalks(stalks or ""), *_edges_of_graph(self.edges or "")]
        if len(edges) > MOST_EDGES:
            raise LimitError(
                f"The picture has {len(edges):,} edges, which is past the limit of {MOST_EDGES}."
            )

        def meeting(ends: frozenset[str]) -> int:
            return sum(1 << place for place, edge in enumerate(edges) if edge.ends & ends)

        object.__setattr__(self, "_picture", edges)
        object.__setattr__(self, "_neighbours", [meeting(edge.ends - {GROUND}) for edge in edges])
        object.__setattr__(self, "_grounded", meeting(frozenset([GROUND])))
        if loose := self.start() ^ self._joined(self._grounded, self.start()):
            name = edges[loose.bit_length() - 1].name
            raise InputError(f"The edge {name} is not connected to the ground. Call the ground 0.")

    def start(self) -> int:
        """Every edge."""
        return (1 << len(self._picture)) - 1

    def moves_for(self, standing: int, seat: int) -> list[int]:
        """The edges that are not the other player's colour."""
        theirs = "RB"[seat]
        return [n for n, edge in enumerate(self._picture) if standing >> n & 1 and edge.colour != theirs]

    def play(self, standing: int, cut: int) -> int:
        """What still reaches the ground."""
        return self._joined(self._grounded, standing ^ 1 << cut)

    def parts(self, standing: int) -> Iterator[int]:
        """Pictures that meet only in the ground."""
        while standing:
            yield (part := self._joined(standing & -standing, standing))
            standing ^= part

    def show(self, standing: int) -> str:
        """Each stalk as a word, and then the other edges."""
        words: dict[object, str] = {}
        for place, edge in enumerate(self._picture):
            if standing >> place & 1:
                key, start = (edge.stalk, "") if edge.stalk else (edge.name, f"{edge.name}:")
                words[key] = words.get(key, start) + edge.colour
        return " ".join(words.values()) or "nothing"

    def label(self, standing: int, cut: int) -> str:
        """The edge's name."""
        return self._picture[cut].name

    def describe(self, standing: int, cut: int) -> str:
        """A cut in words."""
        edge = self._picture[cut]
        return (
            f"cut edge {edge.name.partition(':')[2]} of stalk {edge.stalk}"
            if edge.stalk
            else f"cut {edge.name}"
        )

    def _joined(self, seeds: int, standing: int) -> int:
        """The standing edges that the seeds reach without passing through the ground."""
        reached = fresh = seeds & standing
        while fresh:
            place = fresh.bit_length() - 1
            found = self._neighbours[place] & standing & ~reached
            reached, fresh = reached | found, fresh ^ 1 << place | found
        return reached


def _edges_of_stalks(stalks: str) -> Iterator[Edge]:
    for stalk, word in enumerate(stalks.split(","), 1):
        below = GROUND
        for height, colour in enumerate(word, 1):
            yield Edge(top := f"{stalk}:{height}", frozenset([below, top]), colour, stalk)
            below = top


def _edges_of_graph(edges: str) -> Iterator[Edge]:
    """The second edge between 1 and 2 is named 1-2/2."""
    count: Counter[str] = Counter()
    for name, colour in re.findall(r"([^,]+):(.)", edges):
        count[name] += 1
        yield Edge(name + f"/{count[name]}" * (count[name] > 1), frozenset(name.split("-")), colour)

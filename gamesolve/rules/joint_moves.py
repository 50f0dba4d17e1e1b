"""Every combination of the seats' moves, without listing them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any


class JointMoves(Sequence[tuple[Any, ...]]):
    """What `itertools.product` gives, for `moves` at a simultaneous state. It needs no check for gaps."""

    def __init__(self, *options: Iterable[Any]) -> None:
        self.options = tuple(map(tuple, options))

    def __len__(self) -> int:
        return prod(map(len, self.options))

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return product(*self.options)

    def __getitem__(self, place: Any) -> Any:
        chosen = range(len(self))[place]
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        entries = []
        for own in reversed(self.options):
            chosen, entry = divmod(chosen, len(own))
            entries.append(own[entry])
        return tuple(reversed(entries))

    def __repr__(self) -> str:
        return f"JointMoves({', '.join(map(repr, self.options))})"

"""The types that the library's signatures share. The compiler reads no annotation: it infers its own."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key")
Result = TypeVar("Result")

Members: TypeAlias = set[Item] | frozenset[Item]
Real: TypeAlias = float | Fraction
End: TypeAlias = int | None
"""A part of a slice."""
Comparison: TypeAlias = Callable[[Any, Any], bool]
"""Such as `operator.lt`."""

"""Letters for the probabilities in a mix, as in best:p,random:1-p, which a sweep gives values."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Final, TypeAlias

from gamesolve.errors import InputError
from gamesolve.rules.numbers import Exact, number_text, parse_number, read_number
from gamesolve.rules.parameters import Parameter
from gamesolve.rules.policies import Policy

Fixes: TypeAlias = Mapping[Any, Policy]
"""The policy of each fixed seat, by its number or its name."""

_LETTER: Final = r"[^\W\d]\w*"
_WEIGHT: Final = re.compile(rf":\s*(1(?=\s*-)|{_LETTER})((?:\s*-\s*(?:{_LETTER}|[\d./]+))*)\s*(?=,|$)")


def letters_in(fix: Fixes) -> dict[str, Parameter]:
    """Each as if it were a field."""
    weights = (
        found[0] for policy in fix.values() if isinstance(policy, str) for found in _WEIGHT.finditer(policy)
    )
    names = (name for weight in weights for name in re.findall(_LETTER, weight))
    return {name: Parameter(name, Fraction, None, parser=parse_number) for name in names}


def with_values(fix: Fixes, values: Mapping[str, object]) -> Fixes:
    """The policies, with numbers for those letters."""

    def number(term: str) -> Exact:
        return read_number(values[term])[0] if term in values else parse_number(term)

    def weight(found: re.Match[str]) -> str:
        if not set(re.findall(_LETTER, found[0])) & set(values):
            return found[0]
        first, *others = (number(term.strip()) for term in (found[1] + found[2]).split("-"))
        if not 0 <= (chance := first - sum(others)) <= 1:
            raise InputError(f"{found[0][1:].strip()} is {number_text(chance)}, which is no probability.")
        return f":{number_text(chance)}"

    return {seat: _WEIGHT.sub(weight, each) if isinstance(each, str) else each for seat, each in fix.items()}

"""Readers for the fields of several games."""

from attrs.converters import to_bool

from gamesolve import InputError
from gamesolve.toolkit import parse_integer


def switch(given: bool) -> bool:
    """A field that is on or off. Text is read, since to Python "false" is true."""
    text: object = given
    if not isinstance(text, str):
        return given
    try:
        return bool(text) and to_bool(text.strip().lower())
    except ValueError:
        raise InputError(f"{text!r} is neither true nor false.") from None


def listed_number(text: str) -> int:
    """One whole number of a list, where 6/3 more likely means two numbers than one."""
    if "/" in text:
        raise InputError(f"{text!r} is not a whole number. Put commas between numbers.")
    return parse_integer(text)

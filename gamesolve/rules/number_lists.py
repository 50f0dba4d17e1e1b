"""Lists of numbers, in which a comma or a space may part two numbers or the thousands of one."""

import re

from gamesolve.errors import InputError

_GROUPED = re.compile(
    r"(?<![\d^])(?<!\d\.)[1-9]\d{0,2}(?P<mark>[, \u00a0\u202f])\d{3}(?:(?P=mark)\d{3})*(?!\d)"
)


def without_thousands(text: str) -> str:
    """1,000 is one number, since none is written 000 by itself; but 1,100 stays two.

    It raises `InputError` for a list such as 1,5,100,000, whose last number could begin in two places.
    """

    def joined(found: re.Match[str]) -> str:
        mark, groups = found["mark"], found[0].split(found["mark"])
        if not any(group[0] == "0" for group in groups):
            return found[0]
        before, after = text[: found.start()], text[found.end() :]
        in_a_list = (before[-1:] == mark and before[-2:-1].isdigit()) or (
            after[:1] == mark and after[1:2].isdigit()
        )
        if in_a_list and any(group[0] != "0" for group in groups[1:]):
            raise InputError(
                f"In {text!r}, {found[0]} could be one number or more. Write each with digits alone."
            )
        return "".join(groups)

    return _GROUPED.sub(joined, text)

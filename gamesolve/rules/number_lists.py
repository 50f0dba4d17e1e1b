"""Lists of numbers, in which a comma may part two numbers or the thousands of one."""

import re

_GROUPED = re.compile(r"(?<![\d^])(?<!\d\.)[1-9]\d{0,2}(,\d{3})+(?!\d)")


def without_thousands(text: str) -> str:
    """1,000 is one number, since none is written 000 by itself; but 1,100 stays two."""
    return _GROUPED.sub(lambda found: found[0].replace(",", "") if ",0" in found[0] else found[0], text)

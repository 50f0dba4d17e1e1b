"""The cells of LaTeX's matrices, arrays and tabulars."""

import re

from gamesolve.errors import InputError

_TABLE = re.compile(
    r"\\begin\{([pbBvV]?(?:small)?matrix\*?|(array|tabular))\}(?:\[\w\])?(?(2)\s*\{(?:[^{}]|\{[^{}]*\})*\})"
    r"(.*?)\\end\{\1\}",
    re.DOTALL,
)
_FACTOR = re.compile(r"(.*[=:])?\s*([-\d.\s/]+[a-z]?|.*frac.*|.*\\(?!centering|noindent|displaystyle)[a-z]+)")
_SPAN = re.compile(r"\\multicolumn\{([2-9])\}\{[^{}]*\}([^&]*?)(?=&|\\\\|$)")
# Each pattern in turn gives way to what it prints.
_PRINTED = {
    r"\\c(?:line|midrule(?:\(\w*\))?)\{[^{}]*\}": "",
    r"\\(?:hline|(?:top|mid|bottom)rule|left|right|displaystyle)\b": "",
    r"\\multicolumn\{1\}\{[^{}]*\}|\\multirow\{[^{}]*\}\{[^{}]*\}|\\phantom\{[^{}]*\}": "",
    r"\\(?:text|math)\w*|\\(?:underline|emph|mbox|boxed)\b|(?<!\\)\$|\\[!()]": "",
    r"\\[dt]?frac\s*(?:\{([-\d]+)\}|(\d))\s*(?:\{(\d+)\}|(\d))": r" \1\2/\3\4",
    r"\\[,; ]|~|\\q?quad\b": " ",
    r"\\([%$#_])": r"\1",
    r"(?<!\d)[{}]+|[{}]+(?!\d)": "",
    r"\s+": " ",
}


def latex_tables(text: str, source: str) -> list[tuple[str, list[list[str]]]]:
    """The rows of each table in a text, with the name just before it, such as `A =`."""
    if "\\begin{" not in text:
        return []
    pieces, tables = _TABLE.split(re.sub(r"(?<!\\)%.*", "", text)), []
    for place in range(0, len(pieces) - 1, 4):
        before, kind, _, body, after = pieces[place : place + 5]
        before = re.sub(r"\\(?:begin|end)\{[^{}]*\}|\\left.|\\right.|\\[][]|[$,(\[]|\\q?quad", "", before)
        title = before.strip().rpartition("\n")[2]
        if kind != "tabular" and (_FACTOR.fullmatch(title) or re.match(r"\s*(\\right.)?\s*[-+^'/]", after)):
            raise InputError(f"{source} has a factor, a power or a sum with a matrix. Write out the result.")
        # A cell that spans several columns stands in the first of them.
        body = _SPAN.sub(lambda span: span[2] + "&" * (int(span[1]) - 1), body)
        rows = [
            list(map(_printed, re.split(r"(?<!\\)&", row))) for row in re.split(r"\\\\(?:\[[^]]*\])?", body)
        ]
        tables.append((title, [row for row in rows if any(row)]))
    return tables


def _printed(cell: str) -> str:
    for pattern, replacement in _PRINTED.items():
        cell = re.sub(pattern, replacement, cell)
    return cell.strip()

"""Matrices as programs print them: nested lists, numpy's and JSON, or LaTeX. They become a grid."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from gamesolve.errors import InputError
from gamesolve.files.payoffs.grid import Grid, Row, trimmed
from gamesolve.files.payoffs.latex import latex_tables
from gamesolve.files.payoffs.spelling import MANY_PLAYERS_ADVICE

Nest: TypeAlias = "str | list[Nest] | tuple[Nest, ...]"

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'[^'\n]*'|[][();]|[^][()\s,;]+""")
_JSON = re.compile(r'\s*(?:(?://|#).*\n\s*)*+(?:\[\s*)?\{\s*"')
_COMMENT = re.compile(r"^[ \t]*(?://|#).*", re.MULTILINE)
_NESTED = re.compile(r"\[\s*(?:[\w.]*array\(\s*)?[\[(]")
_NOT_CELLS = re.compile(r"[^\n]*?[=:]\s*$|[\s(]*$|[\s\S]*\n[\s(]*$")
_ONE_LIST = re.compile(r"\s*\[([^][;]*)\],?\s*")
_WITH_SEMICOLONS = re.compile(r"\s*(?:\w+\s*=\s*)?\[([^][]*[;\n][^][]*)\];?\s*")
_CALL = re.compile(r"\b(?:\w+\.)*(?:array|matrix|tensor)\(", re.IGNORECASE)
_DEEPEST = 3


def array_grid(text: str, source: str, layout: str | None) -> Grid | None:
    """The arrays in a text, one under the other. None if it holds none."""
    tables: list[tuple[str, Any]]
    if _JSON.match(text):
        tables = _json_tables(_COMMENT.sub("", text), source)
    elif tables := latex_tables(text, source):
        # Only a tabular or an array has a place for labels, and those may be numbers.
        return Grid(source, _stacked(tables, source), "[" if "matrix}" in text else "&")
    elif "[" not in text[:10_000]:
        return None
    elif matrix := _WITH_SEMICOLONS.fullmatch(text) if not _NESTED.search(text) else None:
        tables = [("", [_TOKEN.findall(row) for row in re.split(r"[;\n]", matrix[1]) if row.strip()])]
    elif not layout and all(_ONE_LIST.fullmatch(line) for line in text.splitlines() if line.strip()):
        tables = nested_lists(f"[{text}]", source)
    elif (start := _NESTED.search(text)) and _NOT_CELLS.match(_CALL.sub("", text[: start.start()])):
        tables = nested_lists(text, source)
    else:
        return None
    (_, table), *others = tables
    if others or len(table) != 2 or not all(each and isinstance(each[0], list) for each in table):
        return Grid(source, _stacked(tables, source), "[")
    # A list of two lists of lists holds a matrix for each player, or else two rows of pairs.
    blocks = _stacked(list(zip("AB", table, strict=True)), source)
    if len(table[0][0]) != 2:
        return Grid(source, blocks, "[")
    return Grid(source, _stacked(tables, source), "[", {"blocks": blocks})


def _stacked(tables: Sequence[tuple[str, Any]], source: str) -> list[Row]:
    """The rows of each table, after its title if there are several, with a blank line between tables."""
    rows: list[list[str]] = []
    for title, table in tables:
        rows += [[title]] if len(tables) > 1 and re.search(r"\w", title) else []
        rows += [*cells_of(table, source), []]
    return trimmed(Row(*each) for each in enumerate(rows, 1))


def nested_lists(text: str, source: str) -> list[tuple[str, Any]]:
    """Each list of lists in a text, with the words just before it. A tuple stays a tuple."""
    text = re.sub(r"\bFraction\((-?\d+), *1\)", r"\1", text)
    text = re.sub(r"\bFraction\((-?\d+), *(\d+)\)", r"\1/\2", text)
    text = re.sub(r"\b(?:np|numpy)\.(?:float|u?int)\d*\(([^()]*)\)", r"\1", text)
    text = re.sub(r"\b(?:\w+\.)*array\((\[[^()]*\])(?:,\s*dtype=[\w.]+)?\)", r"\1", text)
    found, end = [], 0
    while start := _NESTED.search(text, end):
        before = _CALL.sub("", text[end : start.start()]).strip(" \t\r\n(),;")
        nest, end = _nest(_TOKEN.finditer(text, start.start()), source)
        found.append(("".join(before.splitlines()[-1:]), nest))
    return found


def cells_of(table: Sequence[Any], source: str) -> list[list[str]]:
    """The rows of a list of lists, with any innermost pair written as one cell."""
    rows = []
    for number, row in enumerate(table, 1):
        if isinstance(row, str):
            raise InputError(
                f"{source}, row {number}: {row!r} is not a list of payoffs. Put each row in brackets."
            )
        rows.append([cell if isinstance(cell, str) else _pair_text(cell, source) for cell in row])
    return rows


def _pair_text(cell: Sequence[Any], source: str) -> str:
    if not all(isinstance(each, str) for each in cell):
        raise InputError(f"{source} has lists more than {_DEEPEST} deep. {MANY_PLAYERS_ADVICE}")
    return f"({'; '.join(cell)})"


def _nest(tokens: Iterator[re.Match[str]], source: str) -> tuple[Any, int]:
    """The list that the first token opens, and where it ends."""
    open_lists: list[list[Nest]] = []
    for token in tokens:
        word = token[0]
        if word in "[(":
            open_lists.append([])
        elif word in "])":
            closed = open_lists.pop()
            if not open_lists:
                return closed, token.end()
            open_lists[-1].append(closed if word == "]" else tuple(closed))
        elif word == "...":
            raise InputError(
                f"{source} has dots where numpy left numbers out. Write the array with numpy.savetxt, "
                "or pass it to solve()."
            )
        elif word != ";":
            open_lists[-1].append(_cell(word))
    raise InputError(f"{source} has a bracket that is never closed. Check that it is whole.")


def _cell(word: str) -> str:
    if word[0] == word[-1] == '"' and len(word) > 1:
        try:
            return str(json.loads(word))
        except ValueError:
            return word[1:-1]
    return "" if word in ("null", "None") else word[1:-1] if word[0] == word[-1] == "'" else word


def _json_tables(text: str, source: str) -> list[tuple[str, Any]]:
    """A list of records, or an object with one or two matrices and perhaps their labels."""
    try:
        data = json.loads(
            text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_members
        )
        if isinstance(data, list) and all(isinstance(each, dict) for each in data):
            keys = list(dict.fromkeys(key for each in data for key in each))
            return [("", [keys, *([_plain(each.get(key)) for key in keys] for each in data)])]
        lists = {key: _plain(each) for key, each in data.items() if isinstance(each, list) and each}
    except (ValueError, RecursionError, AttributeError) as error:
        raise InputError(f"{source} is not JSON that holds payoffs: {error}.") from None
    labels = {
        key[:3].casefold(): each for key, each in lists.items() if all(isinstance(one, str) for one in each)
    }
    down, across = labels.get("row") or labels.get("ind"), labels.get("col")
    tables = [(key, each) for key, each in lists.items() if all(isinstance(one, list) for one in each)]
    if not tables:
        raise InputError(f"{source} holds no list of rows. Write the payoffs like [[1, -1], [-1, 1]].")
    if down and len(tables) == 1 and len(rows := tables[0][1]) != len(down):
        raise InputError(f"{source} has {len(down):,} labels for {len(rows):,} rows. Give each row one.")
    if down and across and all(len(table) == len(down) for _, table in tables):
        for _, table in tables:
            labelled = ([label, *row] for label, row in zip(down, table, strict=True))
            table[:] = [["rows \\ columns", *across], *labelled]
    return tables


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The standard reader would keep only the last of two tables under one key."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) != value:
            raise ValueError(f"the key {key!r} comes twice")
    return members


def _plain(value: object) -> Any:
    return list(map(_plain, value)) if isinstance(value, list) else "" if value is None else str(value)

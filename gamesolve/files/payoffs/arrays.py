"""Matrices as programs print them: nested lists, numpy arrays and JSON. They become rows like any file's."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import MANY_PLAYERS_ADVICE
from gamesolve.files.payoffs.grid import Hints, Row, is_word, question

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


def array_rows(text: str, hints: Hints) -> tuple[list[Row], Hints] | None:
    """The rows of the arrays in a text, and what their form settles. None if it holds none."""
    if "[" not in text[:10_000] and not text.lstrip().startswith("{"):
        return None
    if _JSON.match(text):
        tables = _json_tables(_COMMENT.sub("", text), hints.source)
    elif matrix := _WITH_SEMICOLONS.fullmatch(text) if not _NESTED.search(text) else None:
        tables = [("", [_TOKEN.findall(row) for row in re.split(r"[;\n]", matrix[1]) if row.strip()])]
    elif not hints.layout and all(_ONE_LIST.fullmatch(line) for line in text.splitlines() if line.strip()):
        tables = [("", nested_lists(f"[{text}]", hints.source)[0][1])]
    elif (start := _NESTED.search(text)) and _NOT_CELLS.match(_CALL.sub("", text[: start.start()])):
        tables = nested_lists(text, hints.source)
    else:
        return None
    if len(tables) == 1 and _is_one_for_each_player(tables[0][1], hints):
        tables, hints = [("", each) for each in tables[0][1]], hints._replace(layout="blocks")
    rows: list[Row] = []
    for title, table in tables:
        number = rows[-1].number + 2 if rows else 1
        if len(tables) > 1 and re.search(r"\w", title):
            rows.append(Row(number, [title]))
            number += 1
        rows += (Row(place, cells) for place, cells in enumerate(cells_of(table, hints.source), number))
    labelled = any(is_word(cell) for row in rows if len(row.cells) > 1 for cell in row.cells[:2])
    return rows, hints._replace(labels=hints.labels or (None if labelled else "none"), printed=True)


def nested_lists(text: str, source: str) -> list[tuple[str, Any]]:
    """Each list of lists in a text, with the words just before it. A tuple stays a tuple."""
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


def _is_one_for_each_player(table: Sequence[Any], hints: Hints) -> bool:
    """Whether a list of depth three holds two matrices, and not rows of pairs."""
    if len(table) != 2 or any(
        isinstance(each, str) or not each or isinstance(each[0], str) for each in table
    ):
        return False
    if not all(isinstance(each, str) for each in table[0][0]):
        return False
    if hints.layout:
        return hints.layout == "blocks"
    if len(table[0][0]) != 2 or isinstance(table[0][0], tuple):
        return len(table[0][0]) != 2
    sign = "the innermost lists could be pairs of payoffs in one table, or the rows of two"
    raise question(hints.source, sign, "blocks")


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
        return [
            (
                key,
                [
                    ["rows \\ columns", *across],
                    *([label, *row] for label, row in zip(down, table, strict=True)),
                ],
            )
            for key, table in tables
        ]
    return tables


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The standard reader would keep only the last of two tables under one key."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) != value:
            raise ValueError(f"the key {key!r} comes twice")
    return members


def _plain(value: Any) -> Any:
    return list(map(_plain, value)) if isinstance(value, list) else "" if value is None else str(value)

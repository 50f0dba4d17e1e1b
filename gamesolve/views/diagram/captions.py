"""What a picture is of: its title, and the answer in a sentence."""

from collections.abc import Iterator
from numbers import Number
from pathlib import Path
from typing import Any

from gamesolve.results.positions import rules_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import line_text
from gamesolve.rules.parameters import parameters_of
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.written_tree import title_of, written_nodes
from gamesolve.views.json_form import plain
from gamesolve.views.words import capitalised, seat_name, short_figure

_LEADING_SETTINGS, _LONGEST_SETTING = 2, 48


def game_title(solution: Solution) -> str:
    """The game and its settings, such as "add-up: target 21; steps 1-3"."""
    if title := title_of(solution.rules):
        return title
    given, table = solution.parameters, getattr(solution.rules, "table", None)
    if "path" in given and (isinstance(table, PayoffTable) or written_nodes(solution.rules)):
        return ": ".join(filter(None, [Path(given["path"]).stem, given.get("sheet")]))
    if "payoffs" in given and isinstance(table, PayoffTable):
        size = "\N{MULTIPLICATION SIGN}".join(map(str, table.shape))
        is_nameless = solution.game in ("matrix", "MatrixGame")
        return f"Payoff matrix, {size}" if is_nameless else solution.game
    if solution.game == "GameTree":
        return "Game tree"
    settings = "; ".join(_settings(solution))
    return f"{solution.game}: {settings}" if settings else solution.game


def circumstances(solution: Solution) -> Iterator[str]:
    """Sentences on where play is taken up, and on who is not free to choose."""
    if solution.history:
        yield f"{capitalised(line_text(solution.history))}."
    for seat, policy in solution.fixed_policies.items():
        yield f"{capitalised(seat_name(solution, seat))} is held to the policy {policy}."


def on_discount(solution: Solution) -> Iterator[str]:
    rules = rules_of(solution)
    if rules.discount is None:
        yield "Each move discounts what follows by a factor of its own."
    elif rules.discount != 1:
        step = "choice, with any chance moves after it," if rules.discounts_periods else "move"
        yield f"Each {step} discounts what follows by {short_figure(rules.discount)}."


def _settings(solution: Solution) -> Iterator[str]:
    """Those that differ from their defaults, and the first few, which tend to define the game."""
    parameters = parameters_of(type(solution.rules)) if solution.parameters else {}
    for place, (field, value) in enumerate(solution.parameters.items()):
        name, form = field.strip("_").replace("_", " "), plain(value)
        default = plain(parameters[field].default) if field in parameters else None
        if form == default and (place >= _LEADING_SETTINGS or not _is_telling(value)):
            continue
        text = name if form is True else f"no {name}" if form is False else f"{name} {_setting_text(form)}"
        if form not in (None, "", [], {}) and len(text) <= _LONGEST_SETTING and " at 0x" not in text:
            yield text


def _is_telling(default: Any) -> bool:
    """A size, or a set of moves, is worth stating. A stake of 1, or one rate among many, is not."""
    return default > 1 if isinstance(default, int) else bool(default) and not isinstance(default, Number)


def _setting_text(form: Any, nested: bool = False) -> str:
    if isinstance(form, dict):
        return ", ".join(f"{key}: {_setting_text(each, True)}" for key, each in form.items())
    if not isinstance(form, list):
        return str(form)
    text = ", ".join(_setting_text(each, True) for each in form)
    return f"({text})" if nested else text

"""What a picture is of: its title, and the answer in a sentence."""

from collections.abc import Iterator
from numbers import Number
from pathlib import Path

from gamesolve.results.positions import rules_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import line_text
from gamesolve.rules.parameters import parameters_of
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.written_tree import title_of, written_nodes
from gamesolve.views.headline import headline
from gamesolve.views.json_form import plain
from gamesolve.views.words import capitalised, held_text, short_figure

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
    settings = "; ".join(filter(None, _settings(solution)))
    return f"{solution.game}: {settings}" if settings else solution.game


def circumstances(solution: Solution) -> Iterator[str]:
    """Sentences on where play is taken up, and on who is not free to choose."""
    if solution.history:
        yield f"{capitalised(line_text(solution.history))}."
    yield from (held_text(solution, seat) for seat in solution.fixed_policies)


def answer_text(solution: Solution) -> str:
    """The headline. It advises a move only if no other is as good, since the picture marks them all."""
    return headline(solution, advice=sum(move.rank == 0 for move in solution.moves or ()) == 1)


def field_text(field: str) -> str:
    return field.strip("_").replace("_", " ")


def setting_text(field: str, value: object) -> str:
    """Such as "steps 1, 2" or "no swap". Empty if it is too long, or would tell a reader nothing."""
    name, form = field_text(field), plain(value)
    text = name if form is True else f"no {name}" if form is False else f"{name} {_form_text(form)}"
    is_worth_saying = (
        form not in (None, "", [], {}) and len(text) <= _LONGEST_SETTING and " at 0x" not in text
    )
    return text if is_worth_saying else ""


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
        default = plain(parameters[field].default) if field in parameters else None
        if plain(value) != default or (place < _LEADING_SETTINGS and _is_telling(value)):
            yield setting_text(field, value)


def _is_telling(default: object) -> bool:
    """A size, or a set of moves, is worth stating. A stake of 1, or one rate among many, is not."""
    return default > 1 if isinstance(default, int) else bool(default) and not isinstance(default, Number)


def _form_text(form: object, nested: bool = False) -> str:
    if isinstance(form, dict):
        return ", ".join(f"{key}: {_form_text(each, True)}" for key, each in form.items())
    if not isinstance(form, list):
        return str(form)
    text = ", ".join(_form_text(each, True) for each in form)
    return f"({text})" if nested else text

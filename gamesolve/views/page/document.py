"""The page itself: its template, style, script and data, in one file."""

import html
import json
from hashlib import sha256
from importlib.resources import files
from string import Template

from gamesolve.errors import InputError
from gamesolve.results.positions import own_explanation, table_of
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.captions import circumstances, game_title
from gamesolve.views.headline import headline
from gamesolve.views.page.contents import contents_of, starts_unseen
from gamesolve.views.page.rules_text import rules_paragraphs
from gamesolve.views.page.size import MOST_BYTES, too_large
from gamesolve.views.terminal import printable
from gamesolve.views.words import capitalised, held_text, seat_name

# In this order, each finds what it needs as it loads.
_SCRIPTS = (
    *("fractions.js", "elements.js", "positions.js", "match.js", "address.js", "board.js"),
    *("words.js", "cards.js", "payoffs.js", "view.js", "keys.js", "controls.js"),
)


def page_html(solution: Solution, title: str | None = None, *, hints: bool = True) -> str:
    """`hints` says whether the page opens with the answers showing."""
    _check_is_whole(solution)
    contents = contents_of(solution)
    # With no "<" in it, nothing in the data can end its script element.
    data = json.dumps(contents, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    if len(data.encode()) > MOST_BYTES:
        raise too_large(f"{MOST_BYTES // 10**6} MB")
    own_title = game_title(solution)
    if starts_unseen(solution):
        about, answer, notes = [held_text(solution, seat) for seat in solution.fixed_policies], "", []
    else:
        # A solver explains a partizan game in Conway's notation.
        reasons = solution.explanation if solution.game_value is None else own_explanation(solution)
        about, notes = list(circumstances(solution)), [*reasons, *solution.notes]
        answer = _text(f"From the start: {_answer(solution)}")
    settings = [f"{own_title}."] if title and title != own_title and solution.parameters else []
    return Template(_asset("page.html")).substitute(
        title=_text(title or own_title),
        about=_text(" ".join([*settings, *about])),
        rules="".join(map(_paragraph, rules_paragraphs(solution))),
        answer=answer,
        answer_without_script=answer * hints,
        notes="".join(map(_paragraph, notes)),
        checked=" checked" * hints,
        digest=sha256(data.encode()).hexdigest()[:10],
        style=_asset("page.css") + _asset("moves.css"),
        script="\n".join(map(_asset, _SCRIPTS)),
        data=data,
    )


def _check_is_whole(solution: Solution) -> None:
    settings = table_of(solution).problem.settings
    if settings.winner_only or settings.within is not None:
        flag = "--winner-only" if settings.winner_only else "--within"
        raise InputError(f"A page needs the whole solution, for the computer to play by. Leave out {flag}.")


def _answer(solution: Solution) -> str:
    """Of Conway's values, only a number means something to a pupil."""
    value, winner = solution.game_value, solution.winner
    if value is None or value.number is not None or winner is None:
        return headline(solution)
    return f"{capitalised(seat_name(solution, winner))} wins."


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _paragraph(text: str) -> str:
    """Several lines may be a table, so they keep their alignment."""
    return f'<pre class="board">{_text(text)}</pre>' if "\n" in text else f"<p>{_text(text)}</p>"


def _text(text: str) -> str:
    return html.escape(printable(text))

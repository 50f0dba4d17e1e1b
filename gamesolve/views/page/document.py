"""The page itself: its template, style, script and data, in one file."""

import html
import json
from importlib.resources import files
from string import Template

from gamesolve.results.solution import Solution
from gamesolve.views.diagram.captions import circumstances, game_title
from gamesolve.views.headline import headline
from gamesolve.views.page.contents import contents_of
from gamesolve.views.page.size import MOST_BYTES, too_large
from gamesolve.views.terminal import printable


def page_html(solution: Solution, title: str | None = None, *, hints: bool = True) -> str:
    """`hints` says whether the page opens with the answers showing."""
    if solution.information_sets is None:
        contents, scripts = contents_of(solution), ["match.js", "page.js"]
    else:
        from gamesolve.views.page.tree_contents import tree_contents

        contents, scripts = tree_contents(solution), ["tree_page.js"]
    # With no "<" in it, nothing in the data can end its script element.
    data = json.dumps(contents, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    if len(data.encode()) > MOST_BYTES:
        raise too_large(f"{MOST_BYTES // 10**6} MB")
    return Template(_asset("page.html")).substitute(
        title=_text(title or game_title(solution)),
        about=_text(" ".join(circumstances(solution))),
        answer=_text(headline(solution)),
        notes="".join(map(_paragraph, (*solution.explanation, *solution.notes))),
        checked=" checked" * hints,
        body_class="" if hints else "no-hints",
        style=_asset("page.css"),
        script="\n".join(map(_asset, ("fractions.js", "controls.js", *scripts))),
        data=data,
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _paragraph(text: str) -> str:
    """Several lines may be a table, so they keep their alignment."""
    return f'<pre class="board">{_text(text)}</pre>' if "\n" in text else f"<p>{_text(text)}</p>"


def _text(text: str) -> str:
    return html.escape(printable(text))

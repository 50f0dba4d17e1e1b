"""A solution as it shows itself in Jupyter."""

import html
import re
from collections.abc import Iterator
from typing import Final
from uuid import uuid4

from gamesolve.errors import GameSolveError
from gamesolve.results.positions import tree_node
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.pictures import solution_picture
from gamesolve.views.diagram.rendering import picture_of
from gamesolve.views.html_table import MOST_SHOWN, output_html, table_html, text_html
from gamesolve.views.tables import TextTable
from gamesolve.views.tree_text import StrategyRows, strategy_tables, tree_text
from gamesolve.views.words import counted

# In CSS pixels, and in pixels to a point of the diagram.
_TALLEST, _USUAL_WIDTH = 480, 900
_LEAST_SCALE, _FULL_SCALE = 0.85, 4 / 3
_FEWER_NODES: Final = (30, 15, 8)


def notebook_html(solution: Solution) -> str:
    """The answer in a sentence, the reasons for it, and the diagram."""
    answer, _, rest = str(solution).partition("\n\n")
    headline = f"<p><strong>{html.escape(answer)}</strong></p>"
    return output_html([headline, *_reasons(solution, rest), _picture(solution)])


def _reasons(solution: Solution, text: str) -> Iterator[str]:
    """The text, with tables in place of the strategies where a tree has one pair of them."""
    if (node := tree_node(solution)) and solution.equilibria is None:
        # The strategies are followed by one paragraph, which says that they were checked.
        strategies, _, _ = tree_text(solution, node).rpartition("\n\n")
        if strategies and strategies in text:
            before, _, text = text.partition(strategies)
            tables = "".join(map(_strategy_html, strategy_tables(solution, node, 0, MOST_SHOWN)))
            yield f'{text_html(before)}<div style="display: flex; flex-wrap: wrap; gap: 0 2em">{tables}</div>'
    yield text_html(text)


def _strategy_html(strategy: StrategyRows) -> str:
    seat, caption, rows, rest = strategy
    notes = [f"And {counted(rest, 'more set')}. behaviour[{seat}] has them all."] * bool(rest)
    return f"<div>{table_html(TextTable([('information set', 'plays'), *rows], caption, notes))}</div>"


def _picture(solution: Solution) -> str:
    """It shrinks to fit while it stays legible, and then scrolls. It is on white, whatever the theme."""
    try:
        svg, width, height = _narrow_enough(solution)
    except GameSolveError as error:
        return text_html(f"There is no diagram. {error}")
    scale = max(_LEAST_SCALE, min(_FULL_SCALE, _TALLEST / height))
    size = f"width: 100%; height: auto; min-width: {width * _LEAST_SCALE:.0f}px; max-width: none"
    frame = (
        f"width: {width * scale + 20:.0f}px; max-width: 100%; max-height: {_TALLEST + 20}px; overflow: auto"
    )
    svg = _with_own_ids(svg).replace("<svg", f'<svg style="display: block; background: white; {size}"', 1)
    hint = "Scroll the picture to see the rest, or use draw() for all of it at once."
    return f'<div style="{frame}">{svg}</div>' + text_html(hint * (height * _LEAST_SCALE > _TALLEST))


def _narrow_enough(solution: Solution) -> tuple[str, float, float]:
    """A picture that scrolled sideways would open on an empty corner, so it is drawn with fewer nodes."""
    for framing in (Framing(), *(Framing(max_nodes=nodes) for nodes in _FEWER_NODES)):
        diagram = solution_picture(solution, framing).diagram
        diagram.graph_attr.pop("size", None)
        svg = picture_of(diagram, "svg").decode()
        width, height = map(float, re.findall(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)[0])
        if width * _LEAST_SCALE <= _USUAL_WIDTH:
            break
    return svg[svg.index("<svg") :], width, height


def _with_own_ids(svg: str) -> str:
    """Graphviz numbers every picture's parts alike, and all the pictures of a notebook share one page."""
    prefix = f"g{uuid4().hex[:8]}-"
    names = re.compile(r' id="|="url\(#|href="#')
    return re.sub(r"<[^>]*>", lambda tag: names.sub(rf"\g<0>{prefix}", tag[0]), svg)

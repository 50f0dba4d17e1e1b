"""Diagrams as pictures, whether or not Graphviz is installed."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final

import graphviz

from gamesolve.errors import GameSolveError, InputError, LimitError
from gamesolve.views.output import check_writable, write_file

if TYPE_CHECKING:
    from pygraphviz import AGraph

SOURCE_SUFFIXES: Final = (".dot", ".gv")
PICTURE_SUFFIXES: Final = (".svg", ".png", ".pdf")
LONGEST_LAYOUT: Final = 120
"""In seconds."""

LABELS_ON_EDGES: Final = {"labels": "on_edges"}
"""Marks a graph whose labels are to be moved onto their edges, once it is laid out."""

# Sharp in print, and at most 8,000 pixels each way.
_BITMAP, _BITMAP_OF_A_PAGE = {"dpi": "200", "size": "40,40"}, {"dpi": "300"}

# Run in a process of its own, because a layout in this one could not be interrupted.
_BUNDLED_GRAPHVIZ = """
import sys
import pygraphviz
engine, format = sys.argv[1:]
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=format, prog=engine))
"""


class Diagram(graphviz.Digraph):  # type: ignore[misc]
    """A `Digraph` that falls back on the Graphviz inside pygraphviz when `dot` is not on the PATH."""

    def pipe(
        self,
        format: str | None = None,
        *arguments: Any,
        engine: str | None = None,
        encoding: str | None = None,
        **keywords: Any,
    ) -> Any:
        engine = engine or self.engine
        source = self.settled(engine)
        try:
            return graphviz.Source(source, engine=engine, format=self.format).pipe(
                format, *arguments, encoding=encoding, **keywords
            )
        except graphviz.ExecutableNotFound:
            picture = _by_bundled(source, engine, format or self.format)
            return picture.decode(encoding) if encoding else picture

    def settled(self, engine: str, seconds: float | None = None) -> str:
        """Its source. If it is marked for it, that of the same graph with everything in its final place."""
        settings = self.graph_attr
        if engine != "dot" or "layout" in settings or not LABELS_ON_EDGES.items() <= settings.items():
            return str(self.source)
        graph = laid_out(self.source, seconds)
        graph.graph_attr["layout"] = "nop2"
        return str(graph.to_string())

    def _render(self, engine: str, format: str, filepath: str, **keywords: Any) -> str:
        """The step of `render` that runs Graphviz on the saved source."""
        source = self.settled(engine)
        with suppress(graphviz.ExecutableNotFound):
            if source == self.source:
                return str(graphviz.render(engine, format, filepath, **keywords))
        outfile = os.fspath(keywords.get("outfile") or f"{filepath}.{format}")
        write_file(outfile, _drawn(source, engine, format))
        return outfile


def check_picture_path(path: str | os.PathLike[str], *more_suffixes: str) -> str:
    """The path's suffix, in lower case. A path that will not do is refused before any work is done for it."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (*SOURCE_SUFFIXES, *PICTURE_SUFFIXES, *more_suffixes) and not os.path.isdir(path):
        *known, last = ".dot", *PICTURE_SUFFIXES, *more_suffixes[:2]
        raise InputError(
            f"Cannot tell what to write to {os.fspath(path)}. End the name in {', '.join(known)} or {last}."
        )
    check_writable(path)
    return suffix


def picture_of(diagram: Diagram, format: str) -> bytes:
    if format == "png":
        diagram = diagram.copy()
        diagram.graph_attr = (
            _BITMAP_OF_A_PAGE if "size" in diagram.graph_attr else _BITMAP
        ) | diagram.graph_attr
    return _drawn(diagram.settled(diagram.engine, LONGEST_LAYOUT), diagram.engine, format, LONGEST_LAYOUT)


def laid_out(source: str, seconds: float | None = LONGEST_LAYOUT) -> "AGraph":
    """A graph with the place of each part, and with its labels on their edges."""
    from pygraphviz import AGraph

    from gamesolve.views.diagram.edge_labels import settle_labels

    placed = _drawn(source, "dot", "dot", seconds)
    if not placed.startswith(b"digraph"):
        placed = _by_bundled(source, "dot", "dot", seconds)
    graph = AGraph(string=placed.decode())
    settle_labels(graph)
    return graph


def _drawn(source: str, engine: str, format: str, seconds: float | None = None) -> bytes:
    try:
        return _run(["dot", f"-K{engine}", f"-T{format}"], source, seconds)
    except (OSError, _GraphvizError):
        # An installed `dot` may be too old for the diagram, or lack the format.
        return _by_bundled(source, engine, format, seconds)


class _GraphvizError(GameSolveError):
    pass


def _by_bundled(source: str, engine: str, format: str, seconds: float | None = None) -> bytes:
    # -P keeps a user's own random.py, say, from being imported in place of the standard one.
    return _run([sys.executable, "-P", "-c", _BUNDLED_GRAPHVIZ, engine, format], source, seconds)


def _run(command: list[str], source: str, seconds: float | None) -> bytes:
    try:
        done = subprocess.run(command, input=source.encode(), capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise LimitError(
            f"Graphviz had not laid the diagram out after {seconds} seconds, which is the limit. Lower "
            "--max-nodes or --depth, or write a .dot file."
        ) from None
    if done.returncode or not done.stdout:
        *_, reason = (
            f"exit code {done.returncode}",
            *done.stderr.decode(errors="replace").strip().splitlines(),
        )
        raise _GraphvizError(
            f"Graphviz could not draw the diagram ({reason}). Try fewer nodes, or write a .dot file."
        )
    return done.stdout
